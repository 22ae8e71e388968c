// Inputs on which every item matters to a reduction, and an operator whose operands cannot be swapped.
import { range, type Combine, type StockOperator } from "@upsweep/collective";
import { record, u32, type DType, type HostItem, type ScalarType } from "@upsweep/core";
import { generate, Items, leavesOf, randomItems, type Leaf } from "../harness/index.ts";
import { greatestExponent } from "../reference/scalar-formats.ts";

/** Items that neither saturate the operator early nor make float results depend on the grouping. */
export function operandsFor<D extends DType>(operator: StockOperator, dtype: D, length: number): Items<D> {
  const items = generate(dtype, length);
  const small = generate(dtype, length, "small");
  for (const leaf of leavesOf(dtype)) {
    for (const index of range(length)) {
      const isRare = index % Math.ceil(length / 4) === length >> 3;
      items.setBits(index, leaf, operandBits(operator, leaf, items.bits(index, leaf), small.bits(index, leaf), isRare));
    }
  }
  return items;
}

function operandBits({ name }: StockOperator, { dtype }: Leaf, random: bigint, small: bigint, isRare: boolean): bigint {
  const sign = 1n << BigInt(8 * dtype.bytes - 1);
  const isFloat = dtype.kind === "float";
  if (name === "all") return isRare ? 0n : random | 1n;
  if (name === "any") return isRare ? random : isFloat ? random & sign : 0n;
  if (name === "and" || name === "or") return isRare ? random : name === "or" ? 0n : dtype.kind === "bool" ? 1n : -1n;
  if (name === "product") return isFloat ? oneOf(dtype) | (random & sign) : random | 1n;
  if (!isFloat) return random;
  // Without the exponent's top bit there is no NaN.
  return name === "sum" ? small : random & ~(sign >> 1n);
}

const oneOf = (dtype: ScalarType): bigint => BigInt(greatestExponent(dtype)) << BigInt(dtype.fractionBits);

/** The map x => scale * x + shift, modulo 2^32. */
export const Affine = record({ scale: u32, shift: u32 });
type AffineMap = HostItem<typeof Affine>;

/** One map and then another, on the device. */
export const compose: Combine<typeof Affine> = (a, b) => ({
  scale: a.scale.mul(b.scale),
  shift: a.shift.mul(b.scale).add(b.shift),
});

/** One map and then another, on the host. */
export function composeOnHost(a: AffineMap, b: AffineMap): AffineMap {
  return { scale: Math.imul(a.scale, b.scale) >>> 0, shift: (Math.imul(a.shift, b.scale) + b.shift) >>> 0 };
}

/** Maps with odd scales, so that none hides those before it. */
export function affineMaps(length: number): Items<typeof Affine> {
  const maps = randomItems(Affine, length, length);
  return new Items(
    Affine,
    maps.bytes.map((byte, at) => (at % Affine.bytes === 0 ? byte | 1 : byte)),
  );
}
