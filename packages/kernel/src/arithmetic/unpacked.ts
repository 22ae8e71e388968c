// Takes floats apart, and rounds them back together, in integer operations that no compiler may loosen.
import { bool, i32, u32, type ScalarType } from "@upsweep/core";
import { constant, word, type Bool, type U32, type Value } from "../value.ts";
import { carrierOf, fromBits, leadingZeros, selectValue, toBits, topWord } from "./bits.ts";
import { formatOf, mapTopWord, withSticky } from "./format.ts";
import { halves } from "./integer64.ts";

/** A finite magnitude. */
export interface Unpacked {
  /** A u32 or a u64. */
  readonly significand: Value;
  /** The significand's top bit stands for 2 to this power. */
  readonly exponent: Value<"i32">;
}

/** What a result is besides its magnitude. `invalid` makes it NaN, and counts only where it is not finite. */
export interface Traits {
  /** The sign bit, in its place in the top word. */
  readonly sign: U32;
  readonly nonFinite?: Bool;
  readonly invalid?: Bool;
}

/** The bits of a significand below those that the type stores. */
export const spareBits = (dtype: ScalarType): number => 8 * carrierOf(dtype).bytes - 1 - dtype.fractionBits;

/** A float's exponent field, which is 1 for subnormals too, and its significand with `headroom` zeros on top. */
export function fieldsOf(value: Value, headroom: number): { biased: U32; significand: Value } {
  const { unit, place } = formatOf(value.dtype);
  const bits = fromBits(carrierOf(value.dtype), toBits(value.abs()));
  // A subnormal is the smaller of the two, and so gets no leading one.
  const digits = mapTopWord(bits, (top) => top.min(top.and(unit - 1).or(unit)));
  return { biased: topWord(bits).shr(place).max(1), significand: digits.shl(spareBits(value.dtype) - headroom) };
}

export function unpack(value: Value): Unpacked {
  const { biased, significand } = fieldsOf(value, 0);
  return { significand, exponent: biased.cast(i32).sub(formatOf(value.dtype).bias) };
}

/** The zeros above the highest set bit of a u32 or a u64. */
export function zerosAbove(value: Value): U32 {
  if (value.dtype === u32) return leadingZeros(topWord(value));
  const [low, high] = halves(value);
  return selectValue(high.eq(0), leadingZeros(low).add(32), leadingZeros(high));
}

/** The same magnitude with its significand's top bit set, unless it is zero. */
export function normalize({ significand, exponent }: Unpacked): Unpacked {
  const zeros = zerosAbove(significand);
  return { significand: significand.shl(zeros), exponent: exponent.sub(zeros.cast(i32)) };
}

/** A significand in the width that `dtype` is rounded in. */
export function resize(significand: Value, dtype: ScalarType): Value {
  const carrier = carrierOf(dtype);
  if (significand.dtype === carrier) return significand;
  if (carrier !== u32) return fromBits(carrier, [word(0), topWord(significand)]);
  return withSticky(topWord(significand), significand.cast(u32));
}

/** Shifts right by any count, and leaves a sticky bit for what is lost. */
export function shiftSticky(value: Value, by: U32): Value {
  const count = by.min(8 * value.dtype.bytes - 1);
  const mask = word(1).shl(count).sub(1);
  const low = value.cast(u32);
  const near = low.and(mask);
  const lost = value.dtype === u32 ? near : selectValue(count.lt(32), near, low.or(topWord(value).and(mask)));
  return withSticky(value.shr(count), lost);
}

/**
 * Rounds to nearest, ties to even. The significand's top bit adds the last 1 to the exponent field `base`, and
 * may be clear only in a zero or where `base` is 0. A carry out of the fraction lands in the exponent by itself.
 */
export function round(dtype: ScalarType, base: U32, significand: Value, traits: Traits): Value {
  const { sign, nonFinite = constant(bool, false), invalid = constant(bool, false) } = traits;
  const { unit, place, infinity } = formatOf(dtype);
  const spare = spareBits(dtype);
  const kept = significand.shr(spare);
  const dropped = significand.cast(u32).and(2 ** spare - 1);
  const odd = kept.cast(u32).and(1);
  const carry = dropped.add(odd.add(2 ** (spare - 1) - 1)).shr(spare);
  const field = selectValue(topWord(significand).eq(0), word(0), base.shl(place));
  const finite = mapTopWord(kept.add(carry.cast(kept.dtype)), (top) => top.add(field));
  const special = mapTopWord(constant(kept.dtype, 0), () =>
    selectValue(invalid, word(infinity + unit / 2), word(infinity)),
  );
  const magnitude = selectValue(topWord(finite).ge(infinity).or(nonFinite), special, finite);
  return fromBits(dtype, toBits(mapTopWord(magnitude, (top) => top.or(sign))));
}

/** The float nearest to a normalized magnitude. `nearRange` promises that it is zero or normal, or not far above. */
export function pack(dtype: ScalarType, unpacked: Unpacked, traits: Traits, nearRange = false): Value {
  const { bias } = formatOf(dtype);
  const significand = resize(unpacked.significand, dtype);
  const base = unpacked.exponent.add(bias - 1);
  if (nearRange) return round(dtype, base.cast(u32), significand, traits);
  const raised = base.max(0);
  const subnormal = shiftSticky(significand, raised.sub(base).cast(u32));
  return round(dtype, raised.cast(u32).min(2 * bias), subnormal, traits);
}
