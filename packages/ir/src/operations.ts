// The operations of the IR and the one meaning that each has on every backend.

/** `u32` is any 32 bits: signed integers and f32 values travel in it. `f64` needs the `float64` capability. */
export type Type = "u32" | "bool" | "f64";

/** The operand types and the result type of an operation. */
export interface Signature {
  readonly args: readonly Type[];
  readonly result: Type;
}

const builtin = { args: [], result: "u32" } as const;
const unary = { args: ["u32"], result: "u32" } as const;
const binary = { args: ["u32", "u32"], result: "u32" } as const;
const comparison = { args: ["u32", "u32"], result: "bool" } as const;
const logical = { args: ["bool", "bool"], result: "bool" } as const;
const unaryF64 = { args: ["f64"], result: "f64" } as const;
const binaryF64 = { args: ["f64", "f64"], result: "f64" } as const;
const toF64 = { args: ["u32"], result: "f64" } as const;
const fromF64 = { args: ["f64"], result: "u32" } as const;

/** Operations that every backend has. Integers wrap. */
export const baseOperations = {
  /** The thread's index in its workgroup. */
  localIndex: builtin,
  groupIndex: builtin,
  groupCount: builtin,

  add: binary,
  sub: binary,
  mul: binary,
  /** The high word of the unsigned product. */
  mulHigh: binary,
  /** Unsigned. The divisor of `div` and `rem` is never zero. */
  div: binary,
  rem: binary,
  min: binary,
  max: binary,
  and: binary,
  or: binary,
  xor: binary,
  /** Shift counts are taken modulo 32. A constant count is below 32. */
  shl: binary,
  shr: binary,
  shrSigned: binary,
  popcount: unary,
  /** 32 for zero. */
  leadingZeros: unary,

  eq: comparison,
  ne: comparison,
  lt: comparison,
  le: comparison,
  ltSigned: comparison,
  leSigned: comparison,

  both: logical,
  either: logical,
  not: { args: ["bool"], result: "bool" },
  /** Condition, then, otherwise. */
  select: { args: ["bool", "u32", "u32"], result: "u32" },

  /** f32 operations take and give bits. A constant operand may be the bits of NaN or infinity. */
  addF32: binary,
  subF32: binary,
  mulF32: binary,
  divF32: binary,
  sqrtF32: unary,
  expF32: unary,
  logF32: unary,
  floorF32: unary,
  f32FromU32: unary,
  f32FromI32: unary,
  /** Truncates. An operand that the integer cannot hold gives any result. */
  u32FromF32: unary,
} as const satisfies Record<string, Signature>;

/** Operations behind the `float64` capability, rounded to nearest even and never fused. */
export const float64Operations = {
  /** Low word, high word. */
  f64FromBits: { args: ["u32", "u32"], result: "f64" },
  lowBits: fromF64,
  highBits: fromF64,
  addF64: binaryF64,
  subF64: binaryF64,
  mulF64: binaryF64,
  divF64: binaryF64,
  sqrtF64: unaryF64,
  expF64: unaryF64,
  logF64: unaryF64,
  f64FromF32: toF64,
  f32FromF64: fromF64,
} as const satisfies Record<string, Signature>;

/**
 * Operations behind the `subgroups` capability. They appear only in kernels whose thread count is a
 * multiple of the widest subgroup, so every subgroup is full. All lanes of a subgroup reach a shuffle or
 * a ballot together. Lanes have no defined relation to `localIndex`.
 */
export const subgroupOperations = {
  subgroupIndex: builtin,
  subgroupWidth: builtin,
  lane: builtin,
  /** Value, source lane. The lane is below the subgroup's width. */
  shuffle: binary,
  /** The votes of the aligned span of 32 lanes that holds the caller: lane l is bit l % 32. */
  ballot: { args: ["bool"], result: "u32" },
} as const satisfies Record<string, Signature>;

/** An operation that every backend has. */
export type BaseOperation = keyof typeof baseOperations;
/** An operation that needs the `float64` capability. */
export type Float64Operation = keyof typeof float64Operations;
/** An operation that needs the `subgroups` capability. */
export type SubgroupOperation = keyof typeof subgroupOperations;
/** The name of any operation. */
export type Operation = BaseOperation | Float64Operation | SubgroupOperation;

/** The signature of an operation. */
export function signatureOf(operation: Operation): Signature {
  return signatures[operation];
}

const signatures: Record<Operation, Signature> = {
  ...baseOperations,
  ...float64Operations,
  ...subgroupOperations,
};

/** Relaxed atomics on one word. All but `store` give the word's previous value; `min` and `max` are unsigned. */
export type AtomicOperation = "load" | "store" | "add" | "min" | "max" | "and" | "or" | "xor" | "exchange";
