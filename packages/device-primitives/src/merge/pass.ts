// One trip through memory that does every tile of a plan.
import { mapTile } from "@upsweep/block-primitives";
import type { Relate } from "@upsweep/collective";
import type { Call } from "@upsweep/core";
import { defineKernel, type PassedFields, type U32, type Words } from "@upsweep/kernel";
import { fillingGroups, forEachSpan, type Sharing } from "../engine/tile-loop.ts";
import type { TiledRanges } from "../sort/tiled-ranges.ts";
import type { MergeTuning } from "../tuning/merge.ts";
import { losslessTile, plannedTile, plannedTiles, type Merge } from "./plan.ts";
import { indexIn, loadRuns, mergeSerially, mergeTile, storePairs, type Sources, type Targets } from "./tile.ts";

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
  /** Has a workgroup that repeats load each tile's keys while it merges the tile before. */
  loadsAhead: boolean;
}

const mergeKernel = defineKernel("merge", (k, parameters: MergeParameters) => {
  const { sources, targets, before, plan, sorted, items, repeats, loadsAhead } = parameters;
  const tiles = repeats ? plannedTiles(plan) : k.groupCount;
  const mergeOf = (tile: U32): Merge =>
    sorted === undefined ? plannedTile(plan, tile) : losslessTile(plan, tile, sorted.locate(tile).firstTile);
  const load = (merge: Merge) => ({ merge, keys: loadRuns(k, sources.keys, merge, items) });
  const finish = ({ merge, keys }: ReturnType<typeof load>): void => {
    const range = { start: merge.output, count: merge.left.count.add(merge.right.count) };
    const pairs = mapTile(mergeTile(k, keys, before, merge), ({ item, source }) => ({
      key: item,
      value: sources.values === undefined ? [] : [indexIn(merge, source.min(range.count.sub(1)))],
    }));
    storePairs(k, pairs, sources.values, targets, range, false);
  };
  if (k.threads === 1)
    return forEachSpan(k, tiles, repeats, (tile) => mergeSerially(k, sources, targets, before, mergeOf(tile)));
  if (!loadsAhead) return forEachSpan(k, tiles, repeats, (tile) => finish(load(mergeOf(tile))));

  k.if(k.group.lt(tiles), () => {
    const after = (tile: U32): U32 => tile.add(k.groupCount);
    const ahead = k.variable(load(mergeOf(k.group)));
    const planned = k.variable(mergeOf(after(k.group).min(tiles.sub(1))));
    forEachSpan(k, tiles, true, (tile) => {
      const own = ahead.get();
      k.if(after(tile).lt(tiles), () => ahead.set(load(planned.get())));
      planned.set(mergeOf(after(after(tile)).min(tiles.sub(1))));
      finish(own);
    });
  });
});

/** Launches the tiles of a plan. */
export function mergeTiles(
  call: Call,
  { threads, items, residentGroups, rounds = 1 }: MergeTuning,
  sharing: Sharing,
  parameters: Omit<PassedFields<MergeParameters>, "items" | "repeats" | "loadsAhead">,
): void {
  const groups = Math.max(Math.ceil(sharing.groups / rounds), Math.min(sharing.groups, fillingGroups(call)));
  const loadsAhead = rounds > 1;
  mergeKernel(
    call,
    { groups, threads, residentGroups },
    { ...parameters, items, repeats: sharing.repeats || loadsAhead, loadsAhead },
  );
}
