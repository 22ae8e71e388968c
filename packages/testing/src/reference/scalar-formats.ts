// The scalar types in plain JavaScript, written apart from the library's own codecs.
import { integerRange, type ScalarType } from "@upsweep/core";

/** A float is a number. An integer is a bigint, and so is a bool: 0n or 1n. */
export type Scalar = number | bigint;

/** The greatest exponent of a float type's finite values. */
export function greatestExponent({ bytes, fractionBits }: ScalarType): number {
  return 2 ** (8 * bytes - fractionBits - 2) - 1;
}

/** The integer of a type that is congruent to `value`. */
export function wrap({ kind, bytes }: ScalarType, value: bigint): bigint {
  return kind === "signed" ? BigInt.asIntN(8 * bytes, value) : BigInt.asUintN(8 * bytes, value);
}

/** What the bits of a type stand for. */
export function scalarOf(dtype: ScalarType, bits: bigint): Scalar {
  if (dtype.kind === "bool") return BigInt(bits !== 0n);
  if (dtype.kind !== "float") return wrap(dtype, bits);
  const { bytes, fractionBits } = dtype;
  const bias = greatestExponent(dtype);
  const sign = BigInt.asIntN(8 * bytes, bits) < 0n ? -1 : 1;
  const field = Number(BigInt.asUintN(8 * bytes - 1, bits) >> BigInt(fractionBits));
  const fraction = Number(BigInt.asUintN(fractionBits, bits)) / 2 ** fractionBits;
  if (field > 2 * bias) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (field === 0 ? fraction * 2 ** (1 - bias) : (1 + fraction) * 2 ** (field - bias));
}

/** The distance between a float type's values near a finite one that is not zero. */
export function spacing(dtype: ScalarType, value: number): number {
  const estimate = Math.floor(Math.log2(Math.abs(value)));
  const exponent = 2 ** estimate > Math.abs(value) ? estimate - 1 : estimate;
  return 2 ** (Math.max(exponent, 1 - greatestExponent(dtype)) - dtype.fractionBits);
}

/** The nearest value of a float type, ties to even. */
export function nearest(dtype: ScalarType, value: Scalar): number {
  if (dtype.bytes === 8) return Number(value);
  if (typeof value === "bigint") return value < 0n ? -nearest(dtype, -value) : nearest(dtype, roundToOdd(value));
  if (dtype.bytes === 4 || value === 0 || !Number.isFinite(value)) return Math.fround(value);
  const step = spacing(dtype, value);
  const steps = Math.abs(value) / step;
  const magnitude = (steps % 2 === 0.5 ? Math.floor(steps) : Math.round(steps)) * step;
  return Math.sign(value) * (magnitude < 2 ** (greatestExponent(dtype) + 1) ? magnitude : Infinity);
}

/** A number that every narrower float type rounds as it would the integer itself. */
function roundToOdd(magnitude: bigint): number {
  if (magnitude < 2n ** 53n) return Number(magnitude);
  return Number((magnitude >> 11n) | BigInt(magnitude % 2048n !== 0n)) * 2048;
}

/** A value of any type, converted as `cast` does. */
export function convert(value: Scalar, to: ScalarType): Scalar {
  if (to.kind === "bool") return BigInt(Number(value) !== 0);
  if (to.kind === "float") return nearest(to, value);
  if (typeof value === "bigint") return wrap(to, value);
  if (Number.isNaN(value)) return 0n;
  const [least, greatest] = integerRange(to);
  return value <= least ? least : value >= greatest ? greatest : BigInt(Math.trunc(value));
}
