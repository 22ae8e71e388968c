// Which runs each tile of a merge sort's passes merges.
import { argument, defineParameter, select, type Parameter, type U32 } from "@upsweep/kernel";
import type { Merge, Merges } from "../merge/plan.ts";
import type { TiledRanges } from "./tiled-ranges.ts";

/** The merge of the two runs of `width` items from `start` on, as far as they lie before `end`. */
export function neighbouringRuns(start: U32, width: U32, end: U32): Merge {
  const left = { start, count: end.sub(start).min(width) };
  const middle = start.add(left.count);
  return { left, right: { start: middle, count: end.sub(middle).min(width) }, output: start };
}

const pairsOfRuns = defineParameter(
  (_, { ranges, width, neededAbove }: { ranges: TiledRanges; width: U32; neededAbove: U32 }): Merges => ({
    tiles: select(ranges.longest.gt(neededAbove), ranges.count, 0),
    locate(tile) {
      const { range, line, firstTile } = ranges.locate(tile);
      const diagonal = range.start.sub(line.start).rem(width.shl(1));
      return { ...neighbouringRuns(range.start.sub(diagonal), width, line.start.add(line.count)), diagonal, firstTile };
    },
  }),
);

/**
 * The merges of one of a sort's passes, over runs of `firstWidth` items at first. Where the lengths
 * on the device leave passes nothing to merge, an even number of them have no tiles, so the result keeps its buffer.
 */
export function passMerges(
  ranges: Parameter<TiledRanges>,
  firstWidth: number,
  pass: number,
  passes: number,
): Parameter<Merges> {
  const width = firstWidth * 2 ** pass;
  const mayHaveToCopy = (passes - pass) % 2 === 1;
  const neededAbove = !mayHaveToCopy ? width : pass === 0 ? 0 : width / 2;
  return pairsOfRuns({ ranges, width: argument(width), neededAbove: argument(neededAbove) });
}
