// Computes the exact first ordinal of each even bin on the device, in fixed-point numbers of many words.
//
// Edge j is taken as `start + j * step`, which is below the true edge by less than 2^32 of the last place.
// No value of the type lies in that gap, so the bin starts at the least value above the sum.
import { range } from "@upsweep/collective";
import { itemAt, roundUp, u32, u64, type ScalarType } from "@upsweep/core";
import {
  argument,
  constant,
  defineParameter,
  fromBits,
  leadingZeros,
  mulHigh,
  select,
  word,
  type Parameter,
  type U32,
  type Value,
} from "@upsweep/kernel";
import { bitLength, leastExponent, ordinalType, zerosOf } from "./ordinals.ts";

/** A range as whole multiples of 2^unit, where the unit is 0 or less. */
export interface EvenBins {
  readonly low: bigint;
  readonly width: bigint;
  readonly unit: number;
  readonly bins: number;
}

/** An edge that is neither zero nor a value of the type is at least 2^-116 units from both. */
const GUARD_BITS = 160;

interface EdgeParts {
  dtype: ScalarType;
  start: readonly U32[];
  step: readonly U32[];
  /** The place of the type's least positive value, and how far that is below the last place instead. */
  leastPlace: U32;
  lift: U32;
}

function multiplyAdd(start: readonly U32[], step: readonly U32[], times: U32): U32[] {
  let carry = word(0);
  return step.map((bits, at) => {
    const product = fromBits(u64, [bits.mul(times), mulHigh(bits, times)]);
    const sum = product.add(itemAt(start, at).cast(u64)).add(carry.cast(u64));
    carry = sum.shr(32).cast(u32);
    return sum.cast(u32);
  });
}

/** The 64 bits from `place` up. */
function bitsFrom(words: readonly U32[], place: U32): Value<"u64"> {
  const wordAt = (index: U32): U32 => words.reduce((found, bits, at) => select(index.eq(at), bits, found), word(0));
  const three = range(3).map((at) => wordAt(place.shr(5).add(at)));
  const shifted = (at: number): U32 =>
    fromBits(u64, three.slice(at, at + 2))
      .shr(place.and(31))
      .cast(u32);
  return fromBits(u64, [shifted(0), shifted(1)]);
}

/** How many positive values of the type are no greater than a magnitude. One below 2^32 stands for zero. */
function valuesUpTo({ dtype, leastPlace, lift }: EdgeParts, magnitude: readonly U32[]): Value<"u64"> {
  if (dtype.kind !== "float") return bitsFrom(magnitude, leastPlace);
  const length = magnitude.reduce(
    (found, bits, at) => select(bits.eq(0), found, word(32 * at + 32).sub(leadingZeros(bits))),
    word(0),
  );
  const place = length.max(leastPlace.add(dtype.fractionBits + 1)).sub(dtype.fractionBits + 1);
  const binade = place.sub(leastPlace).add(lift).cast(u64).shl(dtype.fractionBits);
  return select(length.le(32), 0, binade.add(bitsFrom(magnitude, place)));
}

const edgeFormula = defineParameter((_, parts: EdgeParts) => (bin: U32): Value => {
  const sum = multiplyAdd(parts.start, parts.step, bin);
  const signs = itemAt(sum, sum.length - 1)
    .shr(31)
    .neg();
  const magnitude = sum.map((bits) => bits.xor(signs));
  const [passed, zeros] = [valuesUpTo(parts, magnitude), zerosOf(parts.dtype)];
  const ordinal = select(signs.eq(0), passed.add(zeros.positive + 1n), constant(u64, zeros.negative).sub(passed));
  return ordinal.cast(ordinalType(parts.dtype));
});

/** Gives the first ordinal of a bin, counted from `firstBin`. The type must have values on both sides of that edge. */
export function evenEdges(dtype: ScalarType, even: EvenBins, firstBin: number): Parameter<(bin: U32) => Value> {
  const { low, width, unit } = even;
  const [guard, bins] = [BigInt(GUARD_BITS), BigInt(even.bins)];
  // Few word counts make few kernels.
  const words = roundUp(Math.ceil((bitLength((low < 0n ? -low : low) + width) + GUARD_BITS + 2) / 32), 8);
  const split = (whole: bigint) => range(words).map((at) => argument(Number((whole >> BigInt(32 * at)) & 0xffffffffn)));
  const leastPlace = leastExponent(dtype) - unit + GUARD_BITS;
  return edgeFormula({
    dtype,
    start: split((low << guard) + ((BigInt(firstBin) * width) << guard) / bins - 1n),
    step: split((width << guard) / bins),
    leastPlace: argument(Math.max(leastPlace, 0)),
    lift: argument(Math.max(-leastPlace, 0)),
  });
}
