// The state behind a Device: what primitives and arrays use, and applications do not.
import type { Backend, Dispatch, Verdict } from "./backend.ts";
import type { DeviceArray } from "./device-array.ts";
import type { DType } from "./dtype/dtype.ts";
import { roundUp } from "./dtype/record.ts";
import { asUpsweepError, UpsweepError } from "./errors.ts";
import { FaultLog } from "./fault-log.ts";
import { BufferPool, type Allocation } from "./memory/pool.ts";
import { Storage, type Region } from "./memory/storage.ts";
import { ProgramCache } from "./program-cache.ts";
import type { Player } from "./recording/player.ts";
import type { Tape } from "./recording/tape.ts";
import { MAX_LENGTH } from "./shape.ts";
import { Status } from "./status.ts";

/** A launch argument that comes from a uniform, and so is taken anew for each replay. */
export interface UniformArgument {
  readonly index: number;
  readonly current: () => number;
}

/** A dispatch with the name of its kernel. */
export interface Launch extends Dispatch {
  readonly name: string;
  readonly args: number[];
  readonly uniforms?: readonly UniformArgument[] | undefined;
}

/** Takes one primitive's launches. */
export type Sink = (primitive: string, launches: readonly Launch[]) => Verdict;

export class Runtime {
  readonly backend: Backend;
  readonly pool: BufferPool;
  readonly programs: ProgramCache;
  readonly faults = new FaultLog(this);
  /** The storages whose buffers the application holds, by the identity of those buffers. */
  readonly shared = new Map<unknown, Pick<WeakRef<Storage>, "deref">>();
  /** Each looks for failures in work that the application submits itself. `idle()` waits for them. */
  readonly inspections = new Set<() => Promise<unknown>>();
  readonly forgottenRecordings = new FinalizationRegistry<Player>((player) => player.close());
  readonly queue: Sink = (_, launches) => this.backend.submit(launches);
  /** Where launches go. Timing replaces it for a while. */
  sink = this.queue;
  /** Set while calls are recorded and not queued. */
  tape: Tape | undefined;
  /** Collects the arrays made inside the innermost `device.scope`. */
  scope: DeviceArray[] | undefined;
  /** Set while a kernel or callback is traced: gives the device value of `array.at(index)`. */
  traceItem: ((array: DeviceArray, index: unknown) => unknown) | undefined;
  disposed = false;
  readonly #collector = new FinalizationRegistry<Allocation>((allocation) => this.pool.release(allocation));
  readonly #unsettled = new Set<Promise<void>>();
  readonly #onError: (error: UpsweepError) => void;
  #firstError: UpsweepError | undefined;

  constructor(backend: Backend, onError: (error: UpsweepError) => void) {
    this.backend = backend;
    this.pool = new BufferPool(backend);
    this.programs = new ProgramCache(backend);
    this.#onError = onError;
  }

  checkOpen(): void {
    if (this.disposed) throw new UpsweepError("disposed", "The device was disposed. Open another one.");
  }

  checkNotRecording(caller: string): void {
    if (this.tape === undefined) return;
    throw new UpsweepError(
      "argument",
      `${caller} cannot be recorded. Call it outside the function that record() or compile() runs.`,
    );
  }

  /** Room for `length` items. With `lasting`, it is freed when forgotten. A call passes its `tape`. */
  allocate(dtype: DType, length: number, lasting: boolean, tape?: Tape): Storage {
    this.checkFits(dtype, length);
    const storage = tape?.allocate(length * dtype.bytes) ?? new Storage(this.pool, length * dtype.bytes);
    this.tape?.made.add(storage);
    if (lasting) this.watch(storage);
    return storage;
  }

  /** Frees a storage's buffer if the storage is forgotten. */
  watch(storage: Storage): void {
    storage.watch(this.#collector);
  }

  checkFits(dtype: DType, length: number): void {
    this.checkOpen();
    const most = Math.min(MAX_LENGTH, Math.floor(this.pool.maxBytes / dtype.bytes));
    if (length <= most) return;
    const remedy = most === MAX_LENGTH ? "" : `, or open a device whose buffers can exceed ${this.pool.maxBytes} bytes`;
    throw new UpsweepError(
      "limit",
      `An array of ${length} ${dtype.name} items is past this device's limit of ${most}. Split the data${remedy}.`,
    );
  }

  /** Fills a storage from the byte `begin`, a multiple of 4, and pads the last word with zeros. */
  upload(storage: Storage, bytes: Uint8Array, begin = 0): void {
    const whole = bytes.length - (bytes.length % 4);
    const verdicts: Verdict[] = [];
    if (whole > 0) verdicts.push(this.backend.write(storage.buffer, begin, bytes.subarray(0, whole)));
    if (whole < bytes.length) {
      const tail = new Uint8Array(4);
      tail.set(bytes.subarray(whole));
      verdicts.push(this.backend.write(storage.buffer, begin + whole, tail));
    }
    storage.written(
      { storage, begin, end: begin + bytes.length },
      Status.join(verdicts.flatMap((verdict) => this.follow(verdict))),
    );
  }

  /** The bytes of a region as they are at this point of the queue. Rejects if the work behind them failed. */
  async read(region: Region): Promise<ArrayBuffer> {
    this.checkOpen();
    const { storage, begin, end } = region;
    if (begin === end) return new ArrayBuffer(0);
    const skipped = begin % 4;
    const checked = Status.check(storage.statusesOf(region));
    const bytes = await this.#wait(checked, async () =>
      this.backend.read(storage.buffer, begin - skipped, roundUp(end, 4) - begin + skipped),
    );
    return bytes.byteLength === end - begin ? bytes : bytes.slice(skipped, skipped + end - begin);
  }

  /** Waits for all queued work, and rejects with the first failure since the last wait of this kind. */
  async idle(): Promise<void> {
    this.checkOpen();
    const inspected = Promise.all(Array.from(this.inspections, (inspect) => inspect()));
    await this.#wait(Promise.all([inspected, ...this.#unsettled]), async () => this.backend.finish());
    const error = this.#firstError;
    this.#firstError = undefined;
    if (error !== undefined) throw error;
  }

  /** The status of work whose acceptance the backend learns late. */
  follow(verdict: Verdict, launches: readonly Launch[] = []): Status[] {
    if (verdict === undefined) return [];
    const status = new Status(verdict);
    void status.outcome.then((error) => {
      if (error === undefined || this.disposed) return;
      this.pool.distrust();
      // The cause may pass, as a shortage of memory does.
      if (error.code === "compile") this.programs.drop(launches.map(({ program }) => program));
    });
    return [this.report(status)];
  }

  /** Brings a status's failure to `idle()` and `onError`. */
  report(status: Status): Status {
    const settled = status.outcome.then((error) => {
      this.#unsettled.delete(settled);
      if (error === undefined || this.disposed) return;
      this.#firstError ??= error;
      queueMicrotask(() => this.#onError(error));
    });
    this.#unsettled.add(settled);
    return status;
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.pool.close();
    this.programs.close();
    this.shared.clear();
    this.backend.dispose();
  }

  /** An earlier failure explains more than the failure of the wait that it causes. */
  async #wait<T>(earlier: Promise<unknown>, start: () => Promise<T>): Promise<T> {
    const [before, own] = await Promise.allSettled([earlier, start()]);
    this.checkOpen();
    if (before.status === "rejected") throw before.reason;
    if (own.status === "fulfilled") return own.value;
    const error = asUpsweepError(own.reason, "device-lost");
    // Makes room for another try.
    if (error.code === "out-of-memory") this.pool.distrust();
    throw error;
  }
}
