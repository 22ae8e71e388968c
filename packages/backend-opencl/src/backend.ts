// The Backend interface over one OpenCL device: owns the context, the buffers and the programs.
import { itemAt, UpsweepError, type Backend, type Capabilities, type Dispatch, type Verdict } from "@upsweep/core";
import type { Kernel } from "@upsweep/ir";
import { build, buildOffThread, type Builder } from "./build.ts";
import type { Handle, OpenCl } from "./driver/binding.ts";
import type { DeviceFacts } from "./driver/devices.ts";
import { check } from "./driver/errors.ts";
import { capabilitiesOf } from "./profile.ts";
import { Program, type DeviceBuffer } from "./program.ts";
import { CommandQueue } from "./queue/command-queue.ts";
import { Staging } from "./queue/staging.ts";
import { Timeline } from "./queue/timeline.ts";
import { Transfers } from "./queue/transfers.ts";

const CONTEXT_PLATFORM = 0x1084n;
const MEM_READ_WRITE = 1;
const MIGRATE_CONTENT_UNDEFINED = 2;
const PROFILING_COMMAND_START = 0x1282;
const PROFILING_COMMAND_END = 0x1283;

type Dispatches = readonly Dispatch<DeviceBuffer, Program>[];

/** An application's context, and maybe a queue of that context. */
export interface Borrowed {
  readonly context: Handle;
  readonly queue: Handle | undefined;
}

/** An open OpenCL device. */
export class OpenClBackend implements Backend<DeviceBuffer, Program> {
  readonly backend = "opencl";
  readonly name: string;
  readonly software: boolean;
  readonly capabilities: Capabilities;
  readonly #cl: OpenCl;
  readonly #device: DeviceFacts;
  readonly #context: Handle;
  readonly #builder: Builder;
  readonly #queue: CommandQueue;
  readonly #timeline: Timeline;
  readonly #staging: Staging;
  readonly #transfers: Transfers;
  readonly #owned = new Set<DeviceBuffer | Program>();
  /** Builds take turns, to leave libuv's other threads to the application. */
  #builds: Promise<unknown> = Promise.resolve();
  #freedSinceWait = false;
  #disposed = false;

  constructor(cl: OpenCl, device: DeviceFacts, wantsSubgroups: boolean, borrowed?: Borrowed) {
    this.name = device.name;
    this.software = !device.isGpu;
    this.capabilities = capabilitiesOf(device, wantsSubgroups);
    this.#cl = cl;
    this.#device = device;
    const properties = BigUint64Array.of(CONTEXT_PLATFORM, device.platform, 0n);
    if (borrowed !== undefined) check("clRetainContext", cl.retainContext(borrowed.context));
    this.#context = borrowed?.context ?? cl.createContext(properties, 1, [device.handle], null, null);
    this.#builder = { cl, context: this.#context, device };
    let queue: CommandQueue | undefined;
    try {
      this.#queue = queue = new CommandQueue(cl, this.#context, device.handle, borrowed?.queue);
      this.#staging = new Staging(cl, this.#context, queue);
    } catch (error) {
      queue?.release();
      cl.releaseContext(this.#context);
      throw error;
    }
    this.#timeline = new Timeline(cl);
    this.#transfers = new Transfers(cl, queue, this.#timeline, this.#staging);
    if (borrowed?.queue !== undefined) this.#timeline.stopHolding();
  }

  /** The driver's objects. From now on, every call has enqueued all of its work when it returns. */
  share(): { cl: OpenCl; context: Handle; device: Handle; queue: Handle } {
    this.#timeline.stopHolding();
    return { cl: this.#cl, context: this.#context, device: this.#device.handle, queue: this.#queue.handle };
  }

  /** An application's buffer. Freeing it gives up only the reference that is taken here. */
  borrow(handle: Handle): DeviceBuffer {
    check("clRetainMemObject", this.#cl.retainMemObject(handle));
    return this.#own({ handle });
  }

  allocate(bytes: number): DeviceBuffer {
    try {
      return this.#createBuffer(bytes);
    } catch (error) {
      if (!this.#freedSinceWait || !(error instanceof UpsweepError && error.code === "out-of-memory")) throw error;
      // A freed buffer keeps its memory until the work that uses it has ended.
      this.#timeline.enqueueHeld();
      this.#queue.finishBlocking();
      this.#freedSinceWait = false;
      return this.#createBuffer(bytes);
    }
  }

  #createBuffer(bytes: number): DeviceBuffer {
    const cl = this.#cl;
    const handle = cl.createBuffer(this.#context, MEM_READ_WRITE, bytes, null);
    // Drivers allocate on first use. This is one, so that failure comes while the pool can still make room.
    const status = cl.enqueueMigrateMemObjects(
      this.#queue.handle,
      1,
      [handle],
      MIGRATE_CONTENT_UNDEFINED,
      0,
      null,
      null,
    );
    if (status !== 0) cl.releaseMemObject(handle);
    check("clEnqueueMigrateMemObjects", status);
    return this.#own({ handle });
  }

  free(buffer: DeviceBuffer): void {
    this.#freedSinceWait = true;
    this.#releaseInTurn(buffer);
  }

  write(buffer: DeviceBuffer, byteOffset: number, data: Uint8Array): Verdict {
    return asVerdict(() => this.#transfers.write(buffer.handle, byteOffset, data));
  }

  async read(buffer: DeviceBuffer, byteOffset: number, bytes: number): Promise<ArrayBuffer> {
    return this.#transfers.read(buffer.handle, byteOffset, bytes);
  }

  compile(kernel: Kernel): Program {
    return itemAt(this.compileTogether([kernel]), 0);
  }

  compileTogether(kernels: readonly Kernel[]): Program[] {
    return build(this.#builder, kernels).map((program) => this.#own(program));
  }

  async compileAsync(kernel: Kernel): Promise<Program> {
    const built = this.#builds.then(async () => {
      if (this.#disposed) throw new UpsweepError("disposed", "The OpenCL backend was disposed. Open another one.");
      return this.#own(await buildOffThread(this.#builder, kernel));
    });
    this.#builds = built.catch(() => {});
    return built;
  }

  release(program: Program): void {
    this.#releaseInTurn(program);
  }

  submit(dispatches: Dispatches): Verdict {
    return asVerdict(() =>
      this.#launchInTurn(dispatches, (batch) => {
        for (const dispatch of batch) dispatch.program.launch(this.#queue.handle, dispatch, null);
      }),
    );
  }

  async time(dispatches: Dispatches): Promise<number> {
    if (dispatches.length === 0) return 0;
    const queue = this.#queue;
    return new Promise((resolve, reject) => {
      let start = 0n;
      this.#launchInTurn(dispatches, (batch) => {
        queue.profile(() => {
          for (const [index, dispatch] of batch.entries()) {
            const isFirst = index === 0;
            const isLast = index === batch.length - 1;
            dispatch.program.launch(queue.handle, dispatch, isFirst || isLast ? queue.eventSlot : null);
            if (!isFirst && !isLast) continue;
            const event = queue.lastEvent;
            const done = (): void => {
              if (isFirst) start = this.#nanoseconds(event, PROFILING_COMMAND_START);
              if (isLast) resolve(Number(this.#nanoseconds(event, PROFILING_COMMAND_END) - start) / 1e6);
            };
            this.#timeline.track({ event, done, reject });
          }
        });
      })?.catch(reject);
    });
  }

  async finish(): Promise<void> {
    return new Promise((resolve, reject) => {
      const step = (): boolean => {
        this.#timeline.track({ event: this.#queue.mark(), done: resolve, reject });
        this.#queue.flush();
        return true;
      };
      this.#timeline.schedule(step).catch(reject);
    });
  }

  /** Queued work ends first, since some drivers block on the release of anything that is in use. */
  dispose(): void {
    const releaseAll = (): void => {
      for (const resource of this.#owned) this.#releaseNow(resource);
      this.#staging.release();
      this.#queue.release();
      this.#cl.releaseContext(this.#context);
    };
    this.#disposed = true;
    void Promise.allSettled([this.finish(), this.#builds]).then(releaseAll);
  }

  #launchInTurn(dispatches: Dispatches, launch: (batch: Dispatches) => void): Verdict {
    let batch = dispatches;
    const step = (): boolean => {
      launch(batch);
      this.#queue.flush();
      return true;
    };
    if (this.#timeline.attempt(step)) return undefined;
    batch = dispatches.map((dispatch) => ({ ...dispatch, buffers: [...dispatch.buffers], args: [...dispatch.args] }));
    return this.#timeline.hold(step);
  }

  #nanoseconds(event: Handle, moment: number): bigint {
    const time = new BigUint64Array(1);
    check("clGetEventProfilingInfo", this.#cl.getEventProfilingInfo(event, moment, 8, time, null));
    return itemAt(time, 0);
  }

  #own<Resource extends DeviceBuffer | Program>(resource: Resource): Resource {
    this.#owned.add(resource);
    return resource;
  }

  /** The driver keeps what its queued commands use, but knows nothing of the work that is held back. */
  #releaseInTurn(resource: DeviceBuffer | Program): void {
    const step = (): boolean => {
      this.#releaseNow(resource);
      return true;
    };
    this.#timeline.schedule(step).catch(step);
  }

  #releaseNow(resource: DeviceBuffer | Program): void {
    if (!this.#owned.delete(resource)) return;
    if (resource instanceof Program) resource.release();
    else this.#cl.releaseMemObject(resource.handle);
  }
}

/** Part of the work may have been queued. A rejection, unlike a throw, marks all that it was to write as failed. */
function asVerdict(enqueue: () => Verdict): Verdict {
  try {
    return enqueue();
  } catch (error) {
    return Promise.reject(error);
  }
}
