// Numbers a scalar type's values in ascending order, so that integer comparisons alone place an item among edges.
// A float's -0 comes just before +0, and its NaNs lie beyond the infinities.
import { integerRange, itemAt, u32, u64, type ScalarType } from "@upsweep/core";
import { fromBits, orderKey, toBits, type Value } from "@upsweep/kernel";

/** An end of a range or a bin, as the caller gives it. */
export type Bound = number | bigint;

/** Exactly `mantissa * 2^exponent`. */
export interface Exact {
  readonly mantissa: bigint;
  readonly exponent: number;
}

/** The type that holds a type's ordinals on the device. */
export function ordinalType({ bytes }: ScalarType): ScalarType {
  return bytes === 8 ? u64 : u32;
}

/** A device value's ordinal. */
export function ordinalOf(value: Value): Value {
  const { dtype } = value;
  if (dtype.kind !== "float") return fromBits(ordinalType(dtype), toBits(orderKey(value)));
  const words = toBits(value);
  const [top, signPlace] = [itemAt(words, words.length - 1), Math.min(8 * dtype.bytes, 32) - 1];
  const flips = top.shr(signPlace).neg();
  const topFlips = flips.and(2 ** signPlace - 1).or(2 ** signPlace);
  return fromBits(ordinalType(dtype), [...words.slice(0, -1).map((bits) => bits.xor(flips)), top.xor(topFlips)]);
}

/** The ordinals of -0 and +0, which are the same for integers. */
export function zerosOf(dtype: ScalarType): { negative: bigint; positive: bigint } {
  const positive = dtype.kind === "float" || dtype.kind === "signed" ? 1n << BigInt(8 * dtype.bytes - 1) : 0n;
  return { negative: dtype.kind === "float" ? positive - 1n : positive, positive };
}

export function greatestOrdinal(dtype: ScalarType): bigint {
  const [least, greatest] = integerRange(dtype);
  return dtype.kind === "bool" ? 1n : greatest - least;
}

/** The least positive value of a type is 2 to this power. */
export function leastExponent({ kind, bytes, fractionBits }: ScalarType): number {
  return kind === "float" ? 2 - 2 ** (8 * bytes - fractionBits - 2) - fractionBits : 0;
}

export function bitLength(magnitude: bigint): number {
  return magnitude === 0n ? 0 : magnitude.toString(2).length;
}

/** A finite bound, with an exponent of 0 or less. */
export function exactly(bound: Bound): Exact {
  if (typeof bound === "bigint") return { mantissa: bound, exponent: 0 };
  let [whole, exponent] = [bound, 0];
  for (; !Number.isInteger(whole); exponent--) whole *= 2;
  return { mantissa: BigInt(whole), exponent };
}

/** How many times 2^unit goes into a number, rounded down. */
export function inUnits({ mantissa, exponent }: Exact, unit: number): bigint {
  return mantissa << BigInt(exponent - unit);
}

/** The ordinal of the least value that is not below a bound, or one past the greatest ordinal if there is none. */
export function firstOrdinalFrom(dtype: ScalarType, bound: Bound): bigint {
  const zeros = zerosOf(dtype);
  const [fractionBits, end] = [BigInt(dtype.fractionBits), greatestOrdinal(dtype) + 1n];
  const infinity = dtype.kind === "float" ? zeros.positive - (1n << fractionBits) : undefined;
  if (bound === Infinity) return infinity === undefined ? end : zeros.positive + infinity;
  if (bound === -Infinity) return infinity === undefined ? 0n : zeros.negative - infinity;

  const { mantissa, exponent } = exactly(bound);
  const roundedUp = (unit: number): bigint => -inUnits({ mantissa: -mantissa, exponent }, unit);
  if (infinity === undefined) return clamp(zeros.positive + roundedUp(0), end);
  if (mantissa === 0n) return zeros.negative;
  const magnitudeBits = bitLength(mantissa < 0n ? -mantissa : mantissa) + exponent;
  const unit = Math.max(magnitudeBits - dtype.fractionBits - 1, leastExponent(dtype));
  const binade = BigInt(unit - leastExponent(dtype)) << fractionBits;
  return mantissa > 0n
    ? zeros.positive + clamp(binade + roundedUp(unit), infinity)
    : zeros.negative - clamp(binade - roundedUp(unit), infinity - 1n);
}

const clamp = (value: bigint, most: bigint): bigint => (value < 0n ? 0n : value > most ? most : value);

/** The finite value that has an ordinal. */
export function valueAt(dtype: ScalarType, ordinal: bigint): Exact {
  const zeros = zerosOf(dtype);
  if (dtype.kind !== "float") return { mantissa: ordinal - zeros.positive, exponent: 0 };
  const isNegative = ordinal <= zeros.negative;
  const bits = isNegative ? zeros.negative - ordinal : ordinal - zeros.positive;
  const binade = Math.max(Number(bits >> BigInt(dtype.fractionBits)) - 1, 0);
  const magnitude = bits - (BigInt(binade) << BigInt(dtype.fractionBits));
  return { mantissa: isNegative ? -magnitude : magnitude, exponent: leastExponent(dtype) + binade };
}
