// The scalar types. Each is packed at its natural size, little-endian.

/** The name of a dtype that is not a record. */
export type ScalarName =
  | "u8"
  | "u16"
  | "u32"
  | "u64"
  | "i8"
  | "i16"
  | "i32"
  | "i64"
  | "f16"
  | "bf16"
  | "f32"
  | "f64"
  | "bool";

/** A number type, or `bool`, which is one byte that is true unless it is 0. */
export interface ScalarType<Name extends ScalarName = ScalarName> {
  readonly kind: "unsigned" | "signed" | "float" | "bool";
  readonly name: Name;
  readonly bytes: 1 | 2 | 4 | 8;
  /** The stored bits of a float's significand; 0 for the other kinds. */
  readonly fractionBits: number;
}

/** Unsigned 8-bit integer. */
export const u8: ScalarType<"u8"> = { kind: "unsigned", name: "u8", bytes: 1, fractionBits: 0 };
/** Unsigned 16-bit integer. */
export const u16: ScalarType<"u16"> = { kind: "unsigned", name: "u16", bytes: 2, fractionBits: 0 };
/** Unsigned 32-bit integer. */
export const u32: ScalarType<"u32"> = { kind: "unsigned", name: "u32", bytes: 4, fractionBits: 0 };
/** Unsigned 64-bit integer; a `bigint` on the host. */
export const u64: ScalarType<"u64"> = { kind: "unsigned", name: "u64", bytes: 8, fractionBits: 0 };
/** Signed 8-bit integer. */
export const i8: ScalarType<"i8"> = { kind: "signed", name: "i8", bytes: 1, fractionBits: 0 };
/** Signed 16-bit integer. */
export const i16: ScalarType<"i16"> = { kind: "signed", name: "i16", bytes: 2, fractionBits: 0 };
/** Signed 32-bit integer. */
export const i32: ScalarType<"i32"> = { kind: "signed", name: "i32", bytes: 4, fractionBits: 0 };
/** Signed 64-bit integer; a `bigint` on the host. */
export const i64: ScalarType<"i64"> = { kind: "signed", name: "i64", bytes: 8, fractionBits: 0 };
/** IEEE half-precision float; read back as a `Float32Array`. */
export const f16: ScalarType<"f16"> = { kind: "float", name: "f16", bytes: 2, fractionBits: 10 };
/** The high half of an f32; read back as a `Float32Array`. */
export const bf16: ScalarType<"bf16"> = { kind: "float", name: "bf16", bytes: 2, fractionBits: 7 };
/** IEEE single-precision float. */
export const f32: ScalarType<"f32"> = { kind: "float", name: "f32", bytes: 4, fractionBits: 23 };
/** IEEE double-precision float: JavaScript's own number. */
export const f64: ScalarType<"f64"> = { kind: "float", name: "f64", bytes: 8, fractionBits: 52 };
/** One byte that is true unless it is 0; an array of them is read back as a `Uint8Array`. */
export const bool: ScalarType<"bool"> = { kind: "bool", name: "bool", bytes: 1, fractionBits: 0 };

/** Every scalar type by name. */
export const scalarTypes: { readonly [Name in ScalarName]: ScalarType<Name> } = {
  u8,
  u16,
  u32,
  u64,
  i8,
  i16,
  i32,
  i64,
  f16,
  bf16,
  f32,
  f64,
  bool,
};

/** The least and the greatest value of an integer type. */
export function integerRange({ kind, bytes }: ScalarType): readonly [bigint, bigint] {
  const values = 1n << BigInt(8 * bytes);
  return kind === "signed" ? [-values / 2n, values / 2n - 1n] : [0n, values - 1n];
}
