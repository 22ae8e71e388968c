// Integers of 64 bits, as pairs of words.
import { bool, itemAt, u32, u64 } from "@upsweep/core";
import { constant, word, type Bool, type U32, type Value } from "../value.ts";
import type { Arithmetic } from "./arithmetic.ts";
import { apply, fromBits, isSigned, knownWord, magnitudeOf, mulHigh, selectValue, toBits } from "./bits.ts";
import { divide } from "./division.ts";

/** The low and the high word. */
export function halves(value: Value): [U32, U32] {
  const words = toBits(value);
  return [itemAt(words, 0), itemAt(words, 1)];
}

/** Lifts an operation on words to one on pairs. */
function onHalves(operation: (lowA: U32, highA: U32, lowB: U32, highB: U32) => U32[]): (a: Value, b: Value) => Value {
  return (a, b) => fromBits(a.dtype, operation(...halves(a), ...halves(b)));
}

/** Settled while tracing against a zero, which is the low word of most constants. */
function isBelow(a: U32, b: U32): Bool {
  return knownWord(b) === 0 ? constant(bool, false) : a.lt(b);
}

function precedes(a: Value, b: Value, orEqual: boolean): Bool {
  const [[lowA, highA], [lowB, highB]] = [halves(a), halves(b)];
  const suffix = isSigned(a) ? "Signed" : "";
  if (knownWord(orEqual ? lowA : lowB) === 0) return apply(bool, `${orEqual ? "le" : "lt"}${suffix}`, highA, highB);
  const byLow = highA.eq(highB).and(orEqual ? lowA.le(lowB) : lowA.lt(lowB));
  return apply(bool, `lt${suffix}`, highA, highB).or(byLow);
}

/** The bits that a shift by `count` pushes out of a word, shifted the `opposite` way into its neighbour's place. */
function spill(bits: U32, opposite: "shl" | "shr", count: U32): U32 {
  const known = knownWord(count);
  // Two steps, because a shift by 32 would be a shift by 0.
  if (known === undefined) return bits[opposite](1)[opposite](count.not());
  return known % 32 === 0 ? word(0) : bits[opposite](32 - (known % 32));
}

export const integer64: Arithmetic = {
  add: onHalves((lowA, highA, lowB, highB) => {
    const low = lowA.add(lowB);
    return [low, highA.add(highB).add(isBelow(low, lowB).cast(u32))];
  }),
  sub: onHalves((lowA, highA, lowB, highB) => [lowA.sub(lowB), highA.sub(highB).sub(isBelow(lowA, lowB).cast(u32))]),
  mul: onHalves((lowA, highA, lowB, highB) => [
    lowA.mul(lowB),
    mulHigh(lowA, lowB).add(lowA.mul(highB)).add(highA.mul(lowB)),
  ]),
  div: (a, b) => divide("div", a, b),
  rem: (a, b) => divide("rem", a, b),
  and: onHalves((lowA, highA, lowB, highB) => [lowA.and(lowB), highA.and(highB)]),
  or: onHalves((lowA, highA, lowB, highB) => [lowA.or(lowB), highA.or(highB)]),
  xor: onHalves((lowA, highA, lowB, highB) => [lowA.xor(lowB), highA.xor(highB)]),
  not: (a) => a.xor(constant(u64, 2n ** 64n - 1n).cast(a.dtype)),
  neg: (a) => constant(a.dtype, 0).sub(a),
  abs: (a) => magnitudeOf(a).cast(a.dtype),
  shl(a, count) {
    const [low, high] = halves(a);
    const shifted = low.shl(count);
    const near = fromBits(a.dtype, [shifted, high.shl(count).or(spill(low, "shr", count))]);
    return selectValue(count.and(32).eq(0), near, fromBits(a.dtype, [word(0), shifted]));
  },
  shr(a, count) {
    const [low, high] = halves(a);
    const shifted = apply(u32, isSigned(a) ? "shrSigned" : "shr", high, count);
    const fill = isSigned(a) ? apply(u32, "shrSigned", high, 31) : word(0);
    const near = fromBits(a.dtype, [low.shr(count).or(spill(high, "shl", count)), shifted]);
    return selectValue(count.and(32).eq(0), near, fromBits(a.dtype, [shifted, fill]));
  },
  eq(a, b) {
    const [low, high] = halves(a.xor(b));
    return low.or(high).eq(0);
  },
  lt: (a, b) => precedes(a, b, false),
  le: (a, b) => precedes(a, b, true),
};
