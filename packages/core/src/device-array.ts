import { checkCountCell, sealed, sliceCount, type DeviceCount } from "./count.ts";
import type { Device } from "./device.ts";
import type { DType } from "./dtype/dtype.ts";
import { u32, type ScalarType } from "./dtype/scalar.ts";
import { describeValue, UpsweepError } from "./errors.ts";
import { decodeItems } from "./host/download.ts";
import type { HostArray, HostData } from "./host/types.ts";
import type { Region, Storage } from "./memory/storage.ts";
import { readBytes } from "./read.ts";
import { checkShape, formatShape, shapeLength, type Shape } from "./shape.ts";
import { columnsOf, partsOf, recipesOf, type Source } from "./source.ts";
import { writeItems } from "./write.ts";

/** `@upsweep/collective` adds the types `index` and `item` of {@link DeviceArray.at} to this. */
export interface Tracing<D extends DType> {
  readonly dtype: D;
}

type Traced<D extends DType, Part extends string> = Tracing<D>[Part & keyof Tracing<D>];

/** An array of u32 values: indices, offsets or a count. */
export type IndexArray = DeviceArray<ScalarType<"u32">>;

/** Items in a device's memory. */
export class DeviceArray<D extends DType = DType> implements Disposable {
  /** The device that holds the items. */
  readonly device: Device;
  /** The type of the items. */
  readonly dtype: D;
  /** The extent of each axis, row-major. */
  readonly shape: Shape;
  /** The number of items; where the count lives on the device, the most that there can be. */
  readonly length: number;
  /** For the packages that implement primitives. */
  readonly source: Source;
  /** Set where the number of valid items lives on the device. */
  readonly deviceCount: DeviceCount | undefined;
  readonly #owned: Storage[];
  #hostCount: IndexArray | undefined;
  #disposed = false;

  /** Arrays come from `device.array` and from primitives. `owned` is released with the array. */
  constructor(
    device: Device,
    dtype: D,
    shape: Shape,
    source: Source,
    deviceCount?: DeviceCount,
    owned: Storage[] = [],
  ) {
    this.device = device;
    this.dtype = dtype;
    this.shape = shape;
    this.length = shapeLength(shape);
    this.source = source;
    this.deviceCount = deviceCount;
    this.#owned = owned;
    if (owned.length > 0) device.runtime.scope?.push(this);
  }

  /** An array that takes over a fresh storage, and shares the ownership of its count. */
  static owning<D extends DType>(
    device: Device,
    dtype: D,
    shape: Shape,
    storage: Storage,
    count?: DeviceCount,
  ): DeviceArray<D> {
    return new DeviceArray(device, dtype, shape, { kind: "buffer", storage, offset: 0 }, count, [
      storage,
      ...retainCount(count),
    ]);
  }

  /** Whether this array, the array that it is a view of, or its device was disposed. */
  get disposed(): boolean {
    const { source } = this;
    if (this.#disposed || this.device.runtime.disposed || this.deviceCount?.cell.disposed === true) return true;
    return source.kind === "buffer" ? source.storage.freed : partsOf(this).some((part) => part.disposed);
  }

  /** The most buffers that a kernel binds to reach the items. For implementing primitives. */
  get bufferCount(): number {
    const { source } = this;
    if (source.kind === "buffer") return 1;
    const own = source.kind === "lazy" ? source.recipe.bufferCount : 0;
    return source.columns.reduce((count, column) => count + column.bufferCount, own);
  }

  /** The number of valid items as a one-item array on the device, to read only. It lives as long as this array. */
  get count(): IndexArray {
    this.checkLive("count");
    const { deviceCount } = this;
    if (deviceCount !== undefined)
      return deviceCount.checked ? sealed(deviceCount.cell) : deviceCount.cell.reshape([1]);
    if (this.#hostCount === undefined || this.#hostCount.disposed) {
      this.#hostCount = this.device.array([this.length], { dtype: u32 });
    }
    return sealed(this.#hostCount);
  }

  /** Waits for the items: a typed array, or plain objects for records. */
  async read(): Promise<HostArray<D>> {
    return decodeItems(this.dtype, await readBytes(this));
  }

  /** Waits for the items as raw bytes, in the dtype's layout. */
  async readBytes(): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array(await readBytes(this));
  }

  /**
   * Replaces all `length` items, after the work queued so far. The data is converted as by `device.array` with
   * this array's dtype, and may be reused as soon as this returns.
   */
  write(data: HostData<D>): void {
    writeItems(this, data);
  }

  /** A view of part of the first axis. As for `Array.prototype.slice`, negative bounds count from the end. */
  slice(begin = 0, end?: number): DeviceArray<D> {
    this.checkLive("slice");
    const [extent, ...inner] = this.shape;
    if (extent === undefined) throw new UpsweepError("shape", "slice: the array has no axis. Use reshape([1]) first.");
    const clamp = (bound: number): number => {
      if (Number.isInteger(bound) && (bound >= 0 || this.deviceCount === undefined)) {
        return bound < 0 ? Math.max(extent + bound, 0) : Math.min(bound, extent);
      }
      const rule =
        this.deviceCount === undefined ? "whole numbers" : "whole numbers from 0 up where the count is on the device";
      throw new UpsweepError("argument", `slice: the bounds must be ${rule}, not ${describeValue(bound)}.`);
    };
    const first = clamp(begin);
    const rows = Math.max(clamp(end ?? extent) - first, 0);
    if (this.source.kind !== "buffer" && this.#hasOtherCount(this.deviceCount)) {
      // Each column keeps its own count, so that unequal ones are still found.
      const columns = this.source.columns.map((column) => column.slice(first, first + rows));
      const count = columns.find((column) => column.deviceCount !== undefined)?.deviceCount;
      const owned = columns.flatMap((column) => column.#owned.splice(0));
      return new DeviceArray(this.device, this.dtype, [rows], movedSource(this.source, first, columns), count, owned);
    }
    const view = this.#view([rows, ...inner], first * shapeLength(inner));
    return this.deviceCount === undefined ? view : sliceCount(this, this.deviceCount, first, view);
  }

  /** A view of the same items with another shape. */
  reshape(shape: Shape): DeviceArray<D> {
    this.checkLive("reshape");
    const checked = checkShape(shape, this.length);
    if (this.deviceCount !== undefined) checkOneAxis("reshape", checked);
    return new DeviceArray(this.device, this.dtype, checked, this.source, this.deviceCount);
  }

  /** A view whose first `count` items are valid. Each primitive reads the one-item array anew. */
  withCount(count: IndexArray): DeviceArray<D> {
    this.checkLive("withCount");
    checkOneAxis("withCount", this.shape);
    checkCountCell(this, count);
    const { source } = this.#view(this.shape, 0);
    return new DeviceArray(this.device, this.dtype, this.shape, source, { cell: count, checked: false });
  }

  /** A view that shares the ownership of a primitive's count, or has none. For implementing primitives. */
  counted(count: DeviceCount | undefined): DeviceArray<D> {
    if (count === this.deviceCount && !this.#hasOtherCount(count)) return this;
    const { source } = this.#view(this.shape, 0);
    return new DeviceArray(this.device, this.dtype, this.shape, source, count, retainCount(count));
  }

  /** Inside a callback, the item at a flat index as a device value. An index out of range rejects the read. */
  at(index: Traced<D, "index">): Traced<D, "item">;
  at(index: unknown): unknown {
    const { traceItem } = this.device.runtime;
    if (traceItem !== undefined) return traceItem(this, index);
    throw new UpsweepError(
      "device",
      "at() works only inside a callback that runs on the array's own device. To get items on the host, use read().",
    );
  }

  /** The bytes that hold the items, or that a lazy array computes them from. */
  regions(): Region[] {
    const { source, dtype } = this;
    if (source.kind !== "buffer") return partsOf(this).flatMap((part) => part.regions());
    const begin = source.offset * dtype.bytes;
    return [{ storage: source.storage, begin, end: begin + this.length * dtype.bytes }];
  }

  /** Throws `disposed` if the array cannot be used. */
  checkLive(caller: string): void {
    if (!this.disposed) return;
    this.device.runtime.checkOpen();
    throw new UpsweepError(
      "disposed",
      `${caller}: the array, or the one that it is a view of, was disposed. Dispose it after its last use.`,
    );
  }

  /** Refuses an array that cannot be used, or whose items do not all lie in memory. `role` names it. */
  checkWritable(caller: string, role: string): void {
    this.checkLive(caller);
    if (recipesOf(this).length === 0) return;
    throw new UpsweepError(
      "argument",
      `${caller}: ${role} is lazy, so it has no memory of its own. Pass an array that has, such as its copy().`,
    );
  }

  /** Frees the memory; queued work and pending reads still finish. Disposing a view frees no items. */
  dispose(): void {
    this.#disposed = true;
    this.#hostCount?.dispose();
    for (const storage of this.#owned.splice(0)) storage.release();
  }

  /** Disposes the array, but hands its count to the array in `heirs` that looks at it, and returns that. For scopes. */
  disposeLeavingCount(heirs: ReadonlyMap<Storage, DeviceArray>): DeviceArray[] {
    if (this.#hostCount?.regions().some(({ storage }) => heirs.has(storage)) === true) this.#hostCount = undefined;
    const owners: DeviceArray[] = [];
    for (const storage of this.#owned) {
      const heir = storage.hasOneOwner ? heirs.get(storage) : undefined;
      if (heir === undefined) continue;
      heir.#owned.push(storage.retain());
      owners.push(heir);
    }
    this.dispose();
    return owners;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #hasOtherCount(count: DeviceCount | undefined): boolean {
    const { deviceCount = count } = this;
    return deviceCount !== count || columnsOf(this).some((column) => column.#hasOtherCount(count));
  }

  /** A view with no count, in itself or in its columns. */
  #view(shape: Shape, skipped: number): DeviceArray<D> {
    const columns = columnsOf(this).map((column) => column.#view(shape, skipped));
    return new DeviceArray(this.device, this.dtype, shape, movedSource(this.source, skipped, columns));
  }
}

/** A source from `skipped` items on, given its columns from there. */
function movedSource(source: Source, skipped: number, columns: readonly DeviceArray[]): Source {
  if (source.kind === "zip") return { kind: "zip", columns };
  const offset = source.offset + skipped;
  return source.kind === "buffer" ? { ...source, offset } : { ...source, offset, columns };
}

function retainCount(count: DeviceCount | undefined): Storage[] {
  return count?.cell.regions().map(({ storage }) => storage.retain()) ?? [];
}

function checkOneAxis(caller: string, shape: Shape): void {
  if (shape.length === 1) return;
  throw new UpsweepError(
    "shape",
    `${caller}: an array whose count is on the device has one axis, not the shape ${formatShape(shape)}.`,
  );
}

/** Refuses anything but a live array. `role` names the argument. */
export function checkArray(caller: string, role: string, array: unknown): asserts array is DeviceArray {
  if (array instanceof DeviceArray) return array.checkLive(caller);
  throw new UpsweepError(
    "argument",
    `${caller}: ${role} must be a device array, not ${describeValue(array)}. Upload data with device.array().`,
  );
}

/** Refuses an array of another device. */
export function checkDevice(caller: string, device: Device, array: DeviceArray): void {
  if (array.device === device) return;
  throw new UpsweepError(
    "device",
    `${caller}: the arrays are on two devices (${device.info.name} and ${array.device.info.name}). Read one and upload it to the other's device.`,
  );
}
