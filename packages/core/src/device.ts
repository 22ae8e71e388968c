import { checkBackend } from "./backend-check.ts";
import type { Backend, Capabilities } from "./backend.ts";
import { DeviceArray } from "./device-array.ts";
import { checkDType, type DType } from "./dtype/dtype.ts";
import type { UpsweepError } from "./errors.ts";
import type { HostData, InferableData, InferredDType } from "./host/types.ts";
import { prepareUpload } from "./host/upload.ts";
import { checkOptions } from "./options.ts";
import { compileAhead, Recording } from "./recording/recording.ts";
import { Runtime } from "./runtime.ts";
import { runScope } from "./scope.ts";
import { checkShape, shapeLength, type Shape } from "./shape.ts";
import { timeWork, type Timing, type TimingOptions } from "./timing.ts";

/** A backend or driver that was not chosen, and why. */
export interface PassedOver {
  readonly backend: string;
  readonly reason: string;
}

/** Which device was opened. */
export interface DeviceInfo {
  readonly backend: string;
  readonly name: string;
  readonly passedOver: readonly PassedOver[];
}

/** A GPU or CPU that holds arrays and runs primitives in the order of their calls. */
export class Device implements Disposable {
  /** The backend, the device's name, and what was passed over for it. */
  readonly info: DeviceInfo;
  /** The device's limits and features. */
  readonly capabilities: Capabilities;
  /** Receives failures that only the device could see, even if nothing waits for the result. */
  onError: ((error: UpsweepError) => void) | undefined;
  /** For the packages that implement primitives. */
  readonly runtime: Runtime;

  constructor(backend: Backend, passedOver: readonly PassedOver[]) {
    this.info = { backend: backend.backend, name: backend.name, passedOver };
    this.capabilities = backend.capabilities;
    this.runtime = new Runtime(backend, (error) => this.onError?.(error));
  }

  /**
   * Uploads data, which may be reused as soon as this returns. A typed array keeps its type, and plain numbers
   * become f64. With `dtype`, values are converted and must fit; an `ArrayBuffer` or a `DataView`, and any
   * typed array given for records, is taken as raw bytes.
   */
  array<D extends DType>(
    data: HostData<NoInfer<D>>,
    options: { readonly dtype: D; readonly shape?: Shape },
  ): DeviceArray<D>;
  array<Data extends InferableData>(data: Data, options?: { readonly shape?: Shape }): DeviceArray<InferredDType<Data>>;
  array(data: unknown, options: { readonly dtype?: DType; readonly shape?: Shape } = {}): DeviceArray {
    checkOptions("array", options, { dtype: "any", shape: "any" });
    const upload = prepareUpload("array", data, options.dtype);
    const shape = options.shape === undefined ? [upload.length] : checkShape(options.shape, upload.length);
    this.runtime.checkFits(upload.dtype, upload.length);
    const bytes = upload.bytes();
    const storage = this.runtime.allocate(upload.dtype, upload.length, true);
    const array = DeviceArray.owning(this, upload.dtype, shape, storage);
    try {
      this.runtime.upload(storage, bytes);
    } catch (error) {
      array.dispose();
      throw error;
    }
    return array;
  }

  /** An array with unspecified contents, to pass as `out`. */
  empty<D extends DType>(dtype: D, shape: Shape | number): DeviceArray<D> {
    checkDType(dtype, "empty: the first argument");
    const checked = checkShape(typeof shape === "number" ? [shape] : shape);
    return DeviceArray.owning(this, dtype, checked, this.runtime.allocate(dtype, shapeLength(checked), true));
  }

  /**
   * Runs `body` and disposes the arrays that it made, except those in its result. An async body's arrays are
   * disposed when it settles; those that it makes after its first `await` are outside the scope.
   */
  scope<Result>(body: () => Result): Result {
    return runScope(this.runtime, body);
  }

  /**
   * Takes down the calls that the synchronous `body` makes, to replay them later. Nothing runs yet. Arrays' contents,
   * counts on the device and uniforms may change between replays; all else is fixed now.
   */
  record<Result>(body: () => Result): Recording<Result> {
    return new Recording(this.runtime, body);
  }

  /** Compiles the kernels of the calls that the synchronous `body` makes, in the background. None of them runs. */
  compile(body: () => unknown): Promise<void> {
    return compileAhead(this.runtime, body);
  }

  /** Runs the synchronous `body` and gives the device time of each primitive that it called or replayed. */
  time(body: () => unknown, options: TimingOptions = {}): Promise<Timing[]> {
    return timeWork(this.runtime, body, options);
  }

  /** The bytes that arrays hold, and the bytes kept for reuse. */
  memory(): { liveBytes: number; pooledBytes: number } {
    const { liveBytes, pooledBytes } = this.runtime.pool;
    return { liveBytes, pooledBytes };
  }

  /** Returns the memory kept for reuse to the driver. */
  trim(): void {
    this.runtime.pool.trim();
  }

  /** Waits for all queued work. Rejects with the first failure since the last call. */
  idle(): Promise<void> {
    return this.runtime.idle();
  }

  /** Frees everything on the device. Pending reads reject. */
  dispose(): void {
    this.runtime.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Makes a device of a backend, and takes the backend over. `passedOver` appears in `device.info`. */
export function openDevice(backend: Backend, passedOver: readonly PassedOver[] = []): Device {
  checkBackend(backend);
  return new Device(backend, passedOver);
}
