// What each method of a device value means, before its result is wrapped or rounded to the type.
import type { Scalar } from "./scalar-formats.ts";

/** Shift counts are taken modulo `bits`. */
export function integerOperations(bits: number) {
  const count = (given: bigint): bigint => given & BigInt(bits - 1);
  return {
    add: (a, b) => a + b,
    sub: (a, b) => a - b,
    mul: (a, b) => a * b,
    div: (a, b) => (b === 0n ? a : a / b),
    rem: (a, b) => (b === 0n ? 0n : a % b),
    and: (a, b) => a & b,
    or: (a, b) => a | b,
    xor: (a, b) => a ^ b,
    shl: (a, b) => a << count(b),
    shr: (a, b) => a >> count(b),
    not: (a) => ~a,
    neg: (a) => -a,
    abs: (a) => (a < 0n ? -a : a),
  } satisfies Record<string, (a: bigint, b: bigint) => bigint>;
}

/** The methods that compute a new float. */
export const floatOperations = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  rem: (a, b) => a % b,
  sqrt: (a) => Math.sqrt(a),
  floor: (a) => Math.floor(a),
  exp: (a) => Math.exp(a),
  log: (a) => Math.log(a),
} satisfies Record<string, (a: number, b: number) => number>;

/** The methods that give a bool. */
export const scalarRelations = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
  before: (a, b) => a < b || (Number.isNaN(b) && !Number.isNaN(a)),
  isNaN: (a) => Number.isNaN(a),
} satisfies Record<string, (a: Scalar, b: Scalar) => boolean>;

/** Whether `a.min(b)` or `a.max(b)` is `b`. */
export function picksSecond(name: "min" | "max", a: Scalar, b: Scalar): boolean {
  return (name === "min" ? b < a : b > a) || (Number.isNaN(b) && !Number.isNaN(a));
}
