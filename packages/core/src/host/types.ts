// How dtypes appear to JavaScript.
import type { DType, RecordType } from "../dtype/dtype.ts";
import type { ScalarName, ScalarType } from "../dtype/scalar.ts";

interface TypedArrays {
  u8: Uint8Array<ArrayBuffer>;
  u16: Uint16Array<ArrayBuffer>;
  u32: Uint32Array<ArrayBuffer>;
  u64: BigUint64Array<ArrayBuffer>;
  i8: Int8Array<ArrayBuffer>;
  i16: Int16Array<ArrayBuffer>;
  i32: Int32Array<ArrayBuffer>;
  i64: BigInt64Array<ArrayBuffer>;
  f16: Float32Array<ArrayBuffer>;
  bf16: Float32Array<ArrayBuffer>;
  f32: Float32Array<ArrayBuffer>;
  f64: Float64Array<ArrayBuffer>;
  bool: Uint8Array<ArrayBuffer>;
}

/** Any typed array that a read gives. */
export type TypedArray = TypedArrays[ScalarName];

type HostScalar<Name> = Name extends "bool" ? boolean : Name extends "u64" | "i64" ? bigint : number;

/** One item as a read gives it. */
export type HostItem<D extends DType> =
  D extends RecordType<infer F> ? { -readonly [Name in keyof F]: HostItem<F[Name]> } : HostScalar<D["name"]>;

/** One item as a caller may give it: a 64-bit integer may also be a safe `number`. */
export type HostInput<D extends DType> =
  D extends RecordType<infer F> ? { readonly [Name in keyof F]: HostInput<F[Name]> } : HostScalar<D["name"]> | number;

/** What `read()` gives: a typed array for scalars, plain objects for records. */
export type HostArray<D extends DType> = D extends ScalarType<infer Name> ? TypedArrays[Name] : HostItem<D>[];

/** What can be uploaded as items of type `D`. An `ArrayBuffer` or a `DataView` is raw bytes. */
export type HostData<D extends DType> = readonly HostInput<D>[] | ArrayBufferView | ArrayBufferLike;

/** Data whose dtype can be told without the `dtype` option. */
export type InferableData = ArrayBufferView | readonly number[] | readonly bigint[] | readonly boolean[];

interface NamesByTag {
  Uint8Array: "u8";
  Uint8ClampedArray: "u8";
  Uint16Array: "u16";
  Uint32Array: "u32";
  BigUint64Array: "u64";
  Int8Array: "i8";
  Int16Array: "i16";
  Int32Array: "i32";
  BigInt64Array: "i64";
  Float16Array: "f16";
  Float32Array: "f32";
  Float64Array: "f64";
}

/** The dtype that data has when none is asked for. */
export type InferredDType<Data> = Data extends { readonly [Symbol.toStringTag]: infer Tag extends keyof NamesByTag }
  ? ScalarType<NamesByTag[Tag]>
  : Data extends readonly number[]
    ? ScalarType<"f64">
    : Data extends readonly bigint[]
      ? ScalarType<"i64">
      : Data extends readonly boolean[]
        ? ScalarType<"bool">
        : never;
