// One backend's use of a GPUDevice: what it made there, and the failures that WebGPU reports late.
import { Status, UpsweepError, type Verdict } from "@upsweep/core";

/** A WebGPU object. It can be used at once, but may turn out to be invalid. */
export interface Resource<Handle> {
  readonly id: number;
  readonly handle: Handle;
  readonly status: Status;
  /** Set where the application holds the object too, and so may have destroyed it. */
  shared?: boolean;
  /** How much of a borrowed buffer is bound. */
  readonly boundBytes?: number;
}

/** Turns WebGPU's message into the error that callers see. */
export type Explain = (message: string) => UpsweepError;

interface Destroyable {
  destroy(): void;
}

const VALIDATION: readonly GPUErrorFilter[] = ["validation"];
const ERROR_FILTERS: readonly GPUErrorFilter[] = ["validation", "out-of-memory", "internal"];

export class Context {
  readonly device: GPUDevice;
  /** Kept because Node makes a new wrapper on each read of `device.queue`. */
  readonly queue: GPUQueue;
  readonly #owned = new Set<Destroyable>();
  #closed: UpsweepError | undefined;
  #nextId = 0;

  constructor(device: GPUDevice) {
    this.device = device;
    this.queue = device.queue;
    void device.lost.then(({ reason, message }) => (this.#closed ??= deviceLost(message || reason)));
  }

  /** Throws once the device is lost or the backend is disposed. */
  checkOpen(): void {
    if (this.#closed !== undefined) throw this.#closed;
  }

  /** Makes an object, and keeps its errors from the device's owner. */
  create<Handle>(make: () => Handle, explain: Explain): Resource<Handle> {
    this.checkOpen();
    const { result, verdict } = this.#capture(make, explain);
    return { id: this.#nextId++, handle: result, status: new Status(verdict) };
  }

  /** Makes an object that holds memory until `destroy` or `close`. */
  allocate<Handle extends Destroyable>(what: string, make: () => Handle): Resource<Handle> {
    const resource = this.create(make, (message) => outOfMemory(what, message));
    this.#owned.add(resource.handle);
    return resource;
  }

  createBuffer(size: number, usage: number, mappedAtCreation = false): Resource<GPUBuffer> {
    return this.allocate(`${size} bytes`, () => this.device.createBuffer({ size, usage, mappedAtCreation }));
  }

  /** A buffer of the application's, which is never destroyed here. */
  borrow(handle: GPUBuffer, boundBytes: number): Resource<GPUBuffer> {
    return { id: this.#nextId++, handle, status: new Status(Promise.resolve()), shared: true, boundBytes };
  }

  /** Takes an object that is known to be valid. */
  adopt<Handle>(handle: Handle): Resource<Handle> {
    return { id: this.#nextId++, handle, status: new Status(Promise.resolve()) };
  }

  /** WebGPU lets submitted work on the object complete. */
  destroy({ handle }: Resource<Destroyable>): void {
    if (this.#owned.delete(handle)) handle.destroy();
  }

  /** Makes WebGPU calls that use `resources`. Costs no error scope or promise once they are all ours alone and known to be valid. */
  use(resources: readonly Resource<unknown>[], calls: () => void): Verdict {
    this.checkOpen();
    if (resources.every(({ status }) => status.succeeded)) {
      if (resources.some(({ shared }) => shared === true)) return this.#capture(calls, refused, VALIDATION).verdict;
      calls();
      return undefined;
    }
    const { verdict } = this.#capture(calls, refused);
    return Status.check([...resources.map(({ status }) => status), new Status(verdict)]);
  }

  /** Waits for the device. After a loss some waits succeed and others fail without a reason. */
  async wait(work: Promise<unknown>): Promise<void> {
    try {
      await work;
    } catch (error) {
      this.checkOpen();
      throw error instanceof UpsweepError ? error : deviceLost(String(error));
    }
    this.checkOpen();
  }

  /** Destroys what is left, which also ends pending reads. */
  close(): void {
    this.#closed ??= new UpsweepError("disposed", "The WebGPU backend was disposed. Open another one.");
    for (const handle of this.#owned) handle.destroy();
    this.#owned.clear();
  }

  /** Scopes are one stack for the whole device, so they open and close with no wait between. */
  #capture<Result>(
    calls: () => Result,
    explain: Explain,
    filters = ERROR_FILTERS,
  ): { result: Result; verdict: Promise<void> } {
    for (const filter of filters) this.device.pushErrorScope(filter);
    let result: Result;
    let reports: Promise<PromiseSettledResult<GPUError | null>[]>;
    try {
      result = calls();
    } finally {
      reports = Promise.allSettled(filters.map(() => this.device.popErrorScope()));
    }
    const verdict = reports.then((settled) => {
      for (const report of settled) {
        if (report.status === "rejected") throw this.#closed ?? deviceLost(String(report.reason));
        if (report.value !== null) throw explain(report.value.message.trim());
      }
    });
    return { result, verdict };
  }
}

/** The buffer of a WebGPU device's storage, which core knows only as `unknown`. */
export function resourceOf(buffer: unknown): Resource<GPUBuffer>;
export function resourceOf(buffer: unknown): unknown {
  return buffer;
}

/** The error for an allocation that failed. */
export function outOfMemory(what: string, reason: string): UpsweepError {
  return new UpsweepError(
    "out-of-memory",
    `WebGPU could not allocate ${what}. Dispose arrays that are no longer needed, or split the data. ${reason}`,
  );
}

function deviceLost(reason: string): UpsweepError {
  return new UpsweepError("device-lost", `The WebGPU device was lost (${reason}). Open another one.`);
}

function refused(message: string): UpsweepError {
  return new UpsweepError("argument", `WebGPU refused the work: ${message}`);
}
