// Seeded test data of any dtype.
import { range } from "@upsweep/collective";
import { itemAt, scalarTypes, type DType, type ScalarType } from "@upsweep/core";
import { Items, leavesOf } from "../reference/items.ts";
import { sortedIndices } from "../reference/order.ts";
import { greatestExponent } from "../reference/scalar-formats.ts";
import { Chance } from "../simulator/chance.ts";

/**
 * - `random`: any bits, undeclared bytes included. One scalar in eight is a zero, subnormal, extreme or NaN.
 * - `few`: only those special scalars, so there are many ties, some between different bits.
 * - `equal`: one item, repeated.
 * - `sorted` and `reversed`: `random` in order.
 * - `small`: whole numbers from 0 to 3, whose float sums are exact in any order.
 */
export type Distribution = "random" | "few" | "equal" | "sorted" | "reversed" | "small";

/** The distributions that matter to ordering. */
export const DISTRIBUTIONS: readonly Distribution[] = ["random", "few", "equal", "sorted", "reversed"];

/** The twelve number types and `bool`. */
export const SCALAR_TYPES: readonly ScalarType[] = Object.values(scalarTypes);

function specialBits({ kind, bytes, fractionBits }: ScalarType): bigint[] {
  const sign = 1n << BigInt(8 * bytes - 1);
  if (kind === "bool") return [0n, 1n];
  if (kind !== "float") return [0n, 1n, 2n, sign - 1n, sign, -1n];
  const normal = 1n << BigInt(fractionBits);
  const infinity = sign - normal;
  const magnitudes = [0n, 1n, 2n, normal, infinity - 1n, infinity, infinity + 1n, infinity + normal / 2n, sign - 1n];
  return magnitudes.flatMap((bits) => [bits, bits | sign]);
}

function smallBits(dtype: ScalarType): bigint[] {
  if (dtype.kind !== "float") return dtype.kind === "bool" ? [0n, 1n] : [0n, 1n, 2n, 3n];
  const normal = 1n << BigInt(dtype.fractionBits);
  const one = BigInt(greatestExponent(dtype)) * normal;
  return [0n, one, one + normal, one + normal + normal / 2n];
}

/** Uniformly random bytes, quick enough for tens of millions of items. */
export function randomItems<D extends DType>(dtype: D, length: number, seed = 1): Items<D> {
  const words = new Int32Array(Math.ceil((length * dtype.bytes) / 4));
  new Chance(seed).soil(words);
  return new Items(dtype, new Uint8Array(words.buffer, 0, length * dtype.bytes));
}

/** The same arguments always give the same items. */
export function generate<D extends DType>(
  dtype: D,
  length: number,
  distribution: Distribution = "random",
  seed = 1,
): Items<D> {
  if (distribution === "equal") return generate(dtype, 1, "random", seed).gather(range(length).fill(0));
  if (distribution === "sorted" || distribution === "reversed") {
    const items = generate(dtype, length, "random", seed);
    return items.gather(sortedIndices(items, { descending: distribution === "reversed" }));
  }
  const items = randomItems(dtype, length, seed + length);
  const chance = new Chance(seed + length + 1);
  for (const leaf of leavesOf(dtype)) {
    const choices = distribution === "small" ? smallBits(leaf.dtype) : specialBits(leaf.dtype);
    const always = distribution !== "random" || leaf.dtype.kind === "bool";
    for (let index = 0; index < length; index++) {
      if (always || chance.below(8) === 0) items.setBits(index, leaf, itemAt(choices, chance.below(choices.length)));
    }
  }
  return items;
}
