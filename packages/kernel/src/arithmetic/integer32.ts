// Integers of 8, 16 and 32 bits: computed in one word, then wrapped to their own size.
import { bool, u32 } from "@upsweep/core";
import type { Operation } from "@upsweep/ir";
import { constant, type U32, type Value } from "../value.ts";
import type { Arithmetic } from "./arithmetic.ts";
import { apply, fromBits, isSigned, magnitudeOf } from "./bits.ts";
import { divide } from "./division.ts";

function wrapping(operation: Operation, a: Value, b: Value | number): Value {
  return fromBits(a.dtype, [apply(u32, operation, a, b)]);
}

function shiftCount({ dtype }: Value, count: U32): U32 {
  return dtype.bytes === 4 ? count : count.and(8 * dtype.bytes - 1);
}

export const integer32: Arithmetic = {
  add: (a, b) => wrapping("add", a, b),
  sub: (a, b) => wrapping("sub", a, b),
  mul: (a, b) => wrapping("mul", a, b),
  div: (a, b) => divide("div", a, b),
  rem: (a, b) => divide("rem", a, b),
  and: (a, b) => apply(a.dtype, "and", a, b),
  or: (a, b) => apply(a.dtype, "or", a, b),
  xor: (a, b) => apply(a.dtype, "xor", a, b),
  not: (a) => wrapping("xor", a, 0xffffffff),
  neg: (a) => constant(a.dtype, 0).sub(a),
  abs: (a) => magnitudeOf(a).cast(a.dtype),
  shl: (a, count) => wrapping("shl", a, shiftCount(a, count)),
  shr: (a, count) => apply(a.dtype, isSigned(a) ? "shrSigned" : "shr", a, shiftCount(a, count)),
  eq: (a, b) => apply(bool, "eq", a, b),
  lt: (a, b) => apply(bool, isSigned(a) ? "ltSigned" : "lt", a, b),
  le: (a, b) => apply(bool, isSigned(a) ? "leSigned" : "le", a, b),
};
