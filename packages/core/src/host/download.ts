// Turns the bytes of a device array into what `read()` gives.
import type { DType } from "../dtype/dtype.ts";
import { codecOf } from "./codec.ts";
import { halfValue } from "./half.ts";
import type { HostArray, TypedArray } from "./types.ts";

const constructors = {
  u8: Uint8Array,
  u16: Uint16Array,
  u32: Uint32Array,
  u64: BigUint64Array,
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
  f32: Float32Array,
  f64: Float64Array,
  bool: Uint8Array,
};

/** Decodes packed items. A typed array shares `bytes`, except for the 16-bit floats, which widen. */
export function decodeItems<D extends DType>(dtype: D, bytes: ArrayBuffer): HostArray<D>;
export function decodeItems(dtype: DType, bytes: ArrayBuffer): TypedArray | unknown[] {
  if (dtype.kind === "record") {
    const view = new DataView(bytes);
    const codec = codecOf(dtype);
    return Array.from({ length: bytes.byteLength / dtype.bytes }, (_, index) => codec.read(view, index * dtype.bytes));
  }
  if (dtype.name !== "f16" && dtype.name !== "bf16") return new constructors[dtype.name](bytes);
  return new Float32Array(new Uint16Array(bytes)).map((bits) => halfValue(bits, dtype.fractionBits));
}
