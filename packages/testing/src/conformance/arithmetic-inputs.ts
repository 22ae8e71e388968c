// Operands as bits: the edges of a type, and seeded random ones that favour ties, carries and cancellation.
import { range } from "@upsweep/collective";
import { itemAt, scalarTypes, type ScalarType } from "@upsweep/core";
import { greatestExponent } from "../reference/scalar-formats.ts";
import { Chance } from "../simulator/chance.ts";

/** The bits of two operands. */
export type Pair = readonly [bigint, bigint];

const power = (exponent: number): bigint => 1n << BigInt(exponent);
const around = (bits: bigint): bigint[] => [bits - 1n, bits, bits + 1n];
const floatTypes = (): ScalarType[] => Object.values(scalarTypes).filter(({ kind }) => kind === "float");

/** The bits of 2 to a power, within the range of a float type. */
function floatPower(dtype: ScalarType, exponent: number): bigint {
  const bias = greatestExponent(dtype);
  if (exponent > -bias) return BigInt(Math.min(exponent, bias + 1) + bias) << BigInt(dtype.fractionBits);
  return power(dtype.fractionBits) >> BigInt(1 - bias - exponent);
}

/** Values that are tried against each other, before they are given both signs. */
function edges(dtype: ScalarType): bigint[] {
  const width = 8 * dtype.bytes;
  if (dtype.kind !== "float") return [0n, 1n, 2n, 7n, 33n, ...around(power(width / 2)), ...around(power(width - 1))];
  const normal = power(dtype.fractionBits);
  const infinity = floatPower(dtype, Infinity);
  const one = floatPower(dtype, 0);
  return [0n, 1n, normal - 1n, normal, ...around(one), one + normal / 2n, ...around(infinity), infinity + normal / 2n];
}

/** Values at which some cast changes its mind: the ends of each type's range, and ties of each precision. */
function castEdges(dtype: ScalarType): bigint[] {
  const width = 8 * dtype.bytes;
  const ties = (leading: bigint, digits: number, { fractionBits }: ScalarType): bigint[] => {
    const half = power(digits) >> BigInt(fractionBits + 1);
    return [leading + half, leading + 3n * half, leading + power(digits) - half];
  };
  if (dtype.kind !== "float") {
    const tops = [15, 24, 53, width - 2, width - 1];
    return floatTypes().flatMap((to) => tops.flatMap((top) => ties(power(top), top, to)));
  }
  const ends = [-1, 7, 8, 15, 16, 31, 32, 63, 64, dtype.fractionBits].map((exponent) => floatPower(dtype, exponent));
  const ofFloats = floatTypes().flatMap((to) => {
    const top = greatestExponent(to);
    const tied = [-top, 0, top].flatMap((exponent) => ties(floatPower(dtype, exponent), dtype.fractionBits, to));
    return [floatPower(dtype, -top - to.fractionBits), ...tied];
  });
  return [...ends, ...ofFloats];
}

/** Random bits, often with a run of zeros or ones at either end. */
function randomBits(chance: Chance, width: number): bigint {
  const bits = BigInt.asUintN(width, (BigInt(chance.below(2 ** 32)) << 32n) | BigInt(chance.below(2 ** 32)));
  const run = power(chance.below(width)) - 1n;
  return BigInt.asUintN(width, itemAt([bits, bits, bits & run, bits | ~run, bits & ~run, bits | run], chance.below(6)));
}

/** `count` pairs. Floats are often of moderate size, or near each other. */
export function randomPairs(dtype: ScalarType, count: number, seed: number): Pair[] {
  const chance = new Chance(seed);
  const width = 8 * dtype.bytes;
  const sign = (): bigint => BigInt(chance.below(2)) * power(width - 1);
  const any = (): bigint => {
    if (dtype.kind !== "float" || chance.below(2) === 0) return randomBits(chance, width);
    const reach = Math.min(itemAt([4, 70, 160], chance.below(3)), greatestExponent(dtype));
    return sign() + floatPower(dtype, chance.below(2 * reach) - reach) + randomBits(chance, dtype.fractionBits);
  };
  return range(count).map(() => {
    const first = any();
    const nudge = randomBits(chance, 1 + chance.below(Math.min(dtype.fractionBits + 6, width)));
    return [first, dtype.kind === "float" && chance.below(3) === 0 ? first ^ nudge ^ sign() : any()];
  });
}

/** Every edge against every other, and each value that tests a cast against an edge. */
export function edgePairs(dtype: ScalarType): Pair[] {
  const width = 8 * dtype.bytes;
  const withSigns = (values: bigint[]): bigint[] => {
    const signed = values.flatMap((bits) => [bits, dtype.kind === "float" ? bits ^ power(width - 1) : -bits]);
    return [...new Set(signed.map((bits) => BigInt.asUintN(width, bits)))];
  };
  const crossed = withSigns(edges(dtype));
  return [
    ...crossed.flatMap((first) => crossed.map((second): Pair => [first, second])),
    ...withSigns(castEdges(dtype).flatMap(around)).map((bits, at): Pair => [
      bits,
      itemAt(crossed, at % crossed.length),
    ]),
  ];
}
