// Turns host data, as callers have it, into the bytes of a device array.
import { checkDType, type DType } from "../dtype/dtype.ts";
import { bool, f16, f32, f64, i16, i32, i64, i8, u16, u32, u64, u8, type ScalarType } from "../dtype/scalar.ts";
import { describeValue, UpsweepError } from "../errors.ts";
import { codecOf, misfitError } from "./codec.ts";

/** Host data whose type and length are known. `bytes()` converts, so limits can be checked first. */
export interface Upload {
  readonly dtype: DType;
  readonly length: number;
  bytes(): Uint8Array;
}

// By tag rather than by instanceof, so that arrays of another realm work.
const typedArrayTypes: Readonly<Record<string, ScalarType>> = {
  Uint8Array: u8,
  Uint8ClampedArray: u8,
  Uint16Array: u16,
  Uint32Array: u32,
  BigUint64Array: u64,
  Int8Array: i8,
  Int16Array: i16,
  Int32Array: i32,
  BigInt64Array: i64,
  Float16Array: f16,
  Float32Array: f32,
  Float64Array: f64,
};

const tagOf = (data: unknown): string => Object.prototype.toString.call(data).slice(8, -1);
const isBuffer = (data: unknown): data is ArrayBufferLike => /^(Shared)?ArrayBuffer$/.test(tagOf(data));
const isTypedArray = (data: ArrayBufferView): data is ArrayBufferView & ArrayLike<unknown> => "length" in data;

export function prepareUpload(caller: string, data: unknown, dtype: DType | undefined): Upload {
  if (dtype !== undefined) checkDType(dtype, `${caller}: the option dtype`);
  if (Array.isArray(data)) return fromValues(caller, data, dtype ?? plainArrayType(data));
  if (isBuffer(data)) return fromBytes(caller, bytesOf(caller, data), dtype);
  if (!ArrayBuffer.isView(data)) {
    throw new UpsweepError(
      "argument",
      `${caller}: the data must be a typed array, a plain array, an ArrayBuffer or a DataView, not ${describeValue(data)}.`,
    );
  }
  const own = typedArrayTypes[tagOf(data)];
  if (dtype === undefined || dtype === own) return fromBytes(caller, bytesOf(caller, data), own);
  if (!isTypedArray(data) || dtype.kind === "record") return fromBytes(caller, bytesOf(caller, data), dtype);
  if (own === u8 && dtype === bool) return fromBytes(caller, bytesOf(caller, data), dtype);
  if (own === u8 || (own === u16 && dtype.kind === "float" && dtype.bytes === 2)) {
    throw new UpsweepError(
      "dtype",
      `${caller}: a ${tagOf(data)} with dtype ${dtype.name} could be values or raw bytes. For raw bytes pass new DataView(data.buffer, data.byteOffset, data.byteLength); for values pass Array.from(data).`,
    );
  }
  return fromValues(caller, data, dtype);
}

function plainArrayType([first]: readonly unknown[]): DType {
  if (typeof first === "bigint") return i64;
  if (typeof first === "boolean") return bool;
  if (typeof first !== "object" || first === null) return f64;
  const remedy = Array.isArray(first) ? "Flatten it and pass { shape }" : "Pass { dtype: record({ ... }) }";
  throw new UpsweepError(
    "dtype",
    `array: the dtype of an array that holds ${describeValue(first)} is not known. ${remedy}.`,
  );
}

function bytesOf(caller: string, data: ArrayBufferView | ArrayBufferLike): Uint8Array {
  try {
    return ArrayBuffer.isView(data)
      ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
      : new Uint8Array(data);
  } catch (cause) {
    throw new UpsweepError("argument", `${caller}: the data's buffer is detached. Upload it before you transfer it.`, {
      cause,
    });
  }
}

function fromBytes(caller: string, bytes: Uint8Array, dtype: DType | undefined): Upload {
  if (dtype === undefined) throw new UpsweepError("dtype", `${caller}: raw bytes have no type. Pass { dtype }.`);
  if (bytes.length % dtype.bytes !== 0) {
    throw new UpsweepError(
      "shape",
      `${caller}: ${bytes.length} bytes are not a whole number of ${dtype.name} items, which take ${dtype.bytes} bytes each. Check the dtype and the data's length.`,
    );
  }
  return { dtype, length: bytes.length / dtype.bytes, bytes: () => bytes };
}

function fromValues(caller: string, values: ArrayLike<unknown>, dtype: DType): Upload {
  const { length } = values;
  const bytes = (): Uint8Array => {
    const view = new DataView(new ArrayBuffer(length * dtype.bytes));
    const codec = codecOf(dtype);
    for (let index = 0; index < length; index++) {
      const problem = codec.write(view, index * dtype.bytes, values[index]);
      if (problem !== undefined) throw misfitError(`${caller}: data[${index}]`, problem);
    }
    return new Uint8Array(view.buffer);
  };
  return { dtype, length, bytes };
}
