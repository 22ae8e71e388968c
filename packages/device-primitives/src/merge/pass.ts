// One trip through memory that does every tile of a plan.
import { mapTile } from "@upsweep/block-primitives";
import type { Relate } from "@upsweep/collective";
import { defineKernel, type Words } from "@upsweep/kernel";
import { forEachSpan } from "../engine/tile-loop.ts";
import type { TiledRanges } from "../sort/tiled-ranges.ts";
import { losslessTile, plannedTile, plannedTiles } from "./plan.ts";
import { mergeSerially, mergeTile, storePairs, type Sources, type Targets } from "./tile.ts";

interface MergeParameters {
  sources: Sources;
  targets: Targets;
  before: Relate;
  plan: Words;
  /** The tiles of a sort, which must keep every item whatever its comparator does. */
  sorted?: TiledRanges | undefined;
  items: number;
  /** Unset where there is exactly one workgroup for each tile. */
  repeats: boolean;
}

export const mergeKernel = defineKernel(
  "merge",
  (k, { sources, targets, before, plan, sorted, items, repeats }: MergeParameters) => {
    forEachSpan(k, repeats ? plannedTiles(plan) : k.groupCount, repeats, (tile) => {
      const merge =
        sorted === undefined ? plannedTile(plan, tile) : losslessTile(plan, tile, sorted.locate(tile).firstTile);
      if (k.threads === 1) return mergeSerially(k, sources, targets, before, merge);
      const pairs = mapTile(mergeTile(k, sources.keys, before, merge, items), ({ item, source }) => ({
        key: item,
        value: sources.values === undefined ? [] : [source],
      }));
      const range = { start: merge.output, count: merge.left.count.add(merge.right.count) };
      storePairs(k, pairs, sources.values, targets, range, false);
    });
  },
);
