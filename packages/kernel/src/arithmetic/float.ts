// What every float type does exactly on its bits, and the arithmetic of 16 and 32 bits.
import { f32, u32 } from "@upsweep/core";
import { currentTrace } from "../trace.ts";
import { constant, Value, word } from "../value.ts";
import type { Arithmetic } from "./arithmetic.ts";
import { apply, selectValue, topWord, unsignedBits } from "./bits.ts";
import { iterate } from "./division.ts";
import { float64Operation, type RoundingName } from "./float64.ts";
import { classOf, formatOf, mapTopWord, signOf } from "./format.ts";
import { normalize, pack, unpack } from "./unpacked.ts";

function floor(value: Value): Value {
  const { dtype } = value;
  const { bias, place } = formatOf(dtype);
  const bits = unsignedBits(value);
  const negativeZero = unsignedBits(constant(dtype, -0));
  const negative = bits.gt(negativeZero);
  const biased = topWord(value.abs()).shr(place);
  const firstWhole = bias + dtype.fractionBits;
  const fraction = constant(bits.dtype, 1)
    .shl(word(firstWhole).sub(biased.min(firstWhole)))
    .sub(1);
  const whole = selectValue(negative, bits.add(fraction), bits).and(fraction.not());
  const belowOne = selectValue(negative, unsignedBits(constant(dtype, -1)), bits.and(negativeZero));
  return selectValue(biased.lt(bias), belowOne, whole).bitcast(dtype);
}

/** Takes one step for each power of two between the operands. */
function remainder(a: Value, b: Value): Value {
  const { infinity } = formatOf(a.dtype);
  const invalid = classOf(a).ge(infinity).or(classOf(b).eq(0)).or(b.isNaN());
  const unchanged = unsignedBits(a.abs()).lt(unsignedBits(b.abs())).and(invalid.not());
  const [dividend, divisor] = [normalize(unpack(a)), normalize(unpack(b))];
  const steps = selectValue(invalid.or(unchanged), word(0), dividend.exponent.sub(divisor.exponent).add(1).cast(u32));
  const modulus = divisor.significand.shr(1);
  const rem = iterate(steps, dividend.significand.shr(2), (rest) => {
    const doubled = rest.shl(1);
    // A difference that wraps around is the greater.
    return doubled.min(doubled.sub(modulus));
  });
  const rest = normalize({ significand: rem, exponent: divisor.exponent.add(1) });
  return selectValue(unchanged, a, pack(a.dtype, rest, { sign: signOf(a), nonFinite: invalid, invalid }));
}

/** An f32 has over twice the digits of a 16-bit float, so rounding the f32 result again rounds correctly. */
function rounding(name: RoundingName): (...args: Value[]) => Value {
  return (a, ...rest) =>
    a.dtype.bytes === 8
      ? float64Operation(name, a, ...rest)
      : apply(f32, `${name}F32`, ...[a, ...rest].map((arg) => arg.cast(f32))).cast(a.dtype);
}

/** `a.add(b)` in a sum whose grouping is free. A device may regroup such additions of f32, or round only their last. */
export function addLoosely(a: Value, b: Value): Value {
  if (a.dtype !== f32 || b.dtype !== f32) return a.add(b);
  const trace = currentTrace();
  const result = trace.register("u32");
  trace.emit({ kind: "compute", result, operation: "addF32", args: [a.operand, b.operand], loose: true });
  return new Value(f32, [result]);
}

export const float: Arithmetic = {
  add: rounding("add"),
  sub: rounding("sub"),
  mul: rounding("mul"),
  div: rounding("div"),
  sqrt: rounding("sqrt"),
  exp: rounding("exp"),
  log: rounding("log"),
  rem: remainder,
  neg: (a) => mapTopWord(a, (top) => top.xor(formatOf(a.dtype).sign)),
  abs: (a) => mapTopWord(a, (top) => top.and(formatOf(a.dtype).sign - 1)),
  floor: (a) => (a.dtype === f32 ? apply(f32, "floorF32", a) : floor(a)),
};
