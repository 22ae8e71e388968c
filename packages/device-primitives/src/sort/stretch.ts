// Spreads a narrow range of keys over one word, so that its high bits tell the keys apart.
import { blockReduce, mapTile, type Tile } from "@upsweep/block-primitives";
import { precedes } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { leadingZeros, select, word, type Builder, type U32 } from "@upsweep/kernel";
import { bitsFrom } from "./digits.ts";

/** The number of bits up to the highest in which two many-word integers differ. */
export function differingBits(low: readonly U32[], high: readonly U32[]): U32 {
  return low.reduce((bits, own, at) => {
    const differences = own.xor(itemAt(high, at));
    return select(differences.eq(0), bits, word(32 * (at + 1)).sub(leadingZeros(differences)));
  }, word(0));
}

/** Stretches the keys from `low` to `high` over the range of u32, in order. Only keys of one word surely stay apart. */
export function stretching(low: readonly U32[], high: readonly U32[]): (key: readonly U32[]) => U32 {
  const distance = (key: readonly U32[], shift: U32): U32 => bitsFrom(key, shift).sub(bitsFrom(low, shift));
  const coarse = low.length === 1 ? word(0) : differingBits(low, high).max(32).sub(32);
  const shift = low.length === 1 ? coarse : coarse.sub(leadingZeros(distance(high, coarse)).min(coarse));
  const factor = word(2 ** 32 - 1).div(distance(high, shift).max(1));
  return (key) => distance(key, shift).mul(factor);
}

/** {@link stretching} from the least key of a tile to its greatest. Every thread must call it. */
export function stretchingOver(k: Builder, keys: Tile<readonly U32[]>): (key: readonly U32[]) => U32 {
  const { low, high } = blockReduce(
    k,
    mapTile(keys, (key) => ({ low: key, high: key })),
    {
      commutative: true,
      combine: (a, b) => ({
        low: select(precedes(b.low, a.low), b.low, a.low),
        high: select(precedes(a.high, b.high), b.high, a.high),
      }),
    },
  );
  return stretching(low, high);
}
