// Arrays over buffers that the application also holds. For backends, which know what a native buffer is.
import { checkArray, DeviceArray } from "../device-array.ts";
import type { Device } from "../device.ts";
import { checkDType, type DType } from "../dtype/dtype.ts";
import { roundUp } from "../dtype/record.ts";
import { describeValue, itemAt, UpsweepError } from "../errors.ts";
import { checkOptions } from "../options.ts";
import type { Runtime } from "../runtime.ts";
import { checkShape, shapeLength, type Shape } from "../shape.ts";
import { Storage, type Region } from "./storage.ts";

/** Which items of a buffer make an array. */
export interface WrapOptions<D extends DType> {
  readonly dtype: D;
  /** The items before the array's first. 0 by default. */
  readonly offset?: number;
  /** A length or a shape. By default, as many items as the rest of the buffer holds. */
  readonly shape?: Shape | number;
}

/** A buffer of the application's. */
export interface ForeignBuffer {
  /** The same whenever the memory is the same. */
  readonly identity: unknown;
  readonly bytes: number;
  /** Makes the backend's buffer, of which kernels use the first `bytes`. Freeing it must destroy nothing. */
  adopt(bytes: number): unknown;
}

/** An array over a foreign buffer. All arrays over one buffer share a storage, so their overlaps are seen. */
export function borrowArray<D extends DType>(
  caller: string,
  device: Device,
  buffer: ForeignBuffer,
  options: WrapOptions<D>,
): DeviceArray<D> {
  checkOptions(caller, options, { dtype: "any", offset: "any", shape: "any" });
  const { dtype, offset = 0 } = options;
  checkDType(dtype, `${caller}: the option dtype`);
  if (!Number.isSafeInteger(offset) || offset < 0)
    throw new UpsweepError("argument", `${caller}: the offset is a number of items, not ${describeValue(offset)}.`);
  const wanted = options.shape ?? Math.max(0, Math.floor(buffer.bytes / dtype.bytes) - offset);
  const shape = checkShape(typeof wanted === "number" ? [wanted] : wanted);
  const { runtime } = device;
  const end = offset + shapeLength(shape);
  // Kernels reach memory in whole words, and no binding may be empty.
  const needed = Math.max(4, roundUp(end * dtype.bytes, 4));
  const needs = `${caller}: ${shapeLength(shape)} ${dtype.name} items at offset ${offset} need ${needed} bytes`;
  if (needed > buffer.bytes)
    throw new UpsweepError("shape", `${needs}, but the buffer's size is ${buffer.bytes}. Make it larger.`);
  if (needed > runtime.pool.maxBytes) {
    throw new UpsweepError(
      "limit",
      `${needs}, but a kernel reaches only the first ${runtime.pool.maxBytes} of a buffer. Split the data, or raise the device's limit (maxStorageBufferBindingSize in WebGPU).`,
    );
  }
  runtime.checkFits(dtype, end);
  const storage = runtime.shared.get(buffer.identity)?.deref()?.retain() ?? borrowStorage(runtime, buffer);
  return new DeviceArray(device, dtype, shape, { kind: "buffer", storage, offset }, undefined, [storage]);
}

/** The bytes of an array, whose buffer from now on is never pooled, nor freed by being forgotten. */
export function lendArray(caller: string, array: DeviceArray, identify: (buffer: unknown) => unknown): Region {
  checkArray(caller, "the argument", array);
  if (array.source.kind !== "buffer")
    throw new UpsweepError("argument", `${caller}: a zip or a lazy array has no buffer. Pass a column or a copy.`);
  const region = itemAt(array.regions(), 0);
  const { storage } = region;
  const identity = identify(storage.buffer);
  if (!storage.shared) share(array.device.runtime, storage, identity, { deref: () => storage });
  return region;
}

function borrowStorage(runtime: Runtime, foreign: ForeignBuffer): Storage {
  const { pool } = runtime;
  const bytes = Math.min(foreign.bytes - (foreign.bytes % 4), pool.maxBytes);
  // The memory is not ours, so it counts for nothing in `device.memory()`.
  const acquire = () => ({ buffer: foreign.adopt(bytes), bytes: 0, generation: 0 });
  const storage = new Storage({ acquire, release: (allocation) => pool.release(allocation) }, bytes);
  storage.ragged = bytes % 16 !== 0;
  runtime.watch(storage);
  share(runtime, storage, foreign.identity, new WeakRef(storage));
  return storage;
}

function share({ shared }: Runtime, storage: Storage, identity: unknown, entry: Pick<WeakRef<Storage>, "deref">): void {
  shared.set(identity, entry);
  storage.share(() => {
    // A buffer whose storage was collected may have been wrapped again since.
    if (shared.get(identity) === entry) shared.delete(identity);
  });
}
