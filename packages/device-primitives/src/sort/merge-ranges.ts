// Which range of the array each tile of a merge sort belongs to. The kernels know of no other way to find out.
import type { TileRange } from "@upsweep/block-primitives";
import { lengthOf, type Extent } from "@upsweep/collective";
import { argument, defineParameter, select, type Parameter, type U32 } from "@upsweep/kernel";
import { partOf, spanCount, wholeRange } from "../engine/tile-loop.ts";
import type { Merge, Merges } from "../merge/plan.ts";

/** The tiles that are each sorted by one workgroup before any merge. */
export interface SortTiles {
  readonly count: U32;
  rangeOf(tile: U32): TileRange;
}

export const sortTiles = defineParameter((_, { length, size }: { length: U32; size: number }): SortTiles => ({
  count: spanCount(length, size),
  rangeOf: (tile) => partOf(wholeRange(length), size, tile),
}));

/** The merge of the two runs of `width` items from `start` on, as far as they lie before `end`. */
export function neighbouringRuns(start: U32, width: U32, end: U32): Merge {
  const left = { start, count: end.sub(start).min(width) };
  const middle = start.add(left.count);
  return { left, right: { start: middle, count: end.sub(middle).min(width) }, output: start };
}

const pairsOfRuns = defineParameter(
  (_, { length, size, width, neededAbove }: { length: U32; size: number; width: U32; neededAbove: U32 }): Merges => ({
    tiles: select(length.gt(neededAbove), spanCount(length, size), 0),
    locate(tile) {
      const start = tile.mul(size);
      const diagonal = start.rem(width.shl(1));
      return { ...neighbouringRuns(start.sub(diagonal), width, length), diagonal };
    },
  }),
);

/**
 * The merges of one of a sort's passes, over runs of `firstWidth` items at first, in tiles of `size`. Where a count
 * on the device leaves passes nothing to merge, an even number of them have no tiles, so the result keeps its buffer.
 */
export function passMerges(
  extent: Extent,
  size: number,
  firstWidth: number,
  pass: number,
  passes: number,
): Parameter<Merges> {
  const width = firstWidth * 2 ** pass;
  const mayHaveToCopy = (passes - pass) % 2 === 1;
  const neededAbove = !mayHaveToCopy ? width : pass === 0 ? 0 : width / 2;
  return pairsOfRuns({ length: lengthOf(extent), size, width: argument(width), neededAbove: argument(neededAbove) });
}
