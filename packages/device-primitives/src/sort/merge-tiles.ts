// The first step of merge sort: each workgroup sorts a tile. A target may be the source itself.
import {
  blocked,
  blockExchange,
  blockLoad,
  blockMergeSort,
  blockStore,
  mapTile,
  striped,
  threadSort,
  type TileRange,
} from "@upsweep/block-primitives";
import type { Relate } from "@upsweep/collective";
import { defineKernel, word, type Builder, type U32 } from "@upsweep/kernel";
import { forEachSpan, forEachTile } from "../engine/tile-loop.ts";
import { mergeSerially, storePairs, type Sources, type Targets } from "../merge/tile.ts";
import { sourcesOfLine, type LineSources } from "./job.ts";
import { neighbouringRuns } from "./merge-ranges.ts";
import type { TiledRanges } from "./tiled-ranges.ts";

interface TileParameters {
  sources: LineSources;
  before: Relate;
  tiles: Omit<TiledRanges, "longest">;
  repeats: boolean;
}

export const sortTilesKernel = defineKernel(
  "mergeSortTiles",
  (k, { sources, targets, before, tiles, items, repeats }: TileParameters & { targets: Targets; items: number }) => {
    const layout = blocked(k, items);
    forEachSpan(k, tiles.count, repeats, (tile) => {
      const { range, line } = tiles.locate(tile);
      const { values } = sourcesOfLine(sources, line.start);
      const last = range.count.sub(1);
      const keys = blockExchange(k, blockLoad(k, striped(k, items), sources.keys, range), layout);
      // Only each value's index takes part, so the values move once.
      const pairs = mapTile(keys, (key, slot) => ({
        key,
        value: values === undefined ? [] : [range.start.add(layout.position(slot).min(last))],
      }));
      storePairs(k, blockMergeSort(k, pairs, { before, count: range.count }), values, targets, range, true);
    });
  },
);

/** One of the two sets of buffers that a sort moves its items between. */
export interface Half {
  readonly sources: Sources;
  readonly targets: Targets;
}

/** The items that one thread sorts in registers before it starts to merge. */
const FIRST_RUN = 4;

/** With one thread a workgroup, the classic bottom-up merge sort of a long tile. */
export const sortSeriallyKernel = defineKernel(
  "mergeSortSerially",
  (k, { sources, result, spare, before, tiles, repeats }: TileParameters & { result: Half; spare: Half }) => {
    forEachSpan(k, tiles.count, repeats, (tile) => {
      const { range, line } = tiles.locate(tile);
      const end = range.start.add(range.count);
      const mergeAll = (from: Half, to: Half, width: U32): void =>
        k.for(
          range.start,
          end,
          (start) => mergeSerially(k, from.sources, to.targets, before, neighbouringRuns(start, width, end)),
          width.shl(1),
        );
      forEachTile(k, range, FIRST_RUN, (run) =>
        sortRun(k, sourcesOfLine(sources, line.start), result.targets, before, run),
      );
      const runWidth = k.variable(word(FIRST_RUN));
      k.loop(() => {
        const width = runWidth.get();
        k.breakIf(width.ge(range.count));
        const doubled = width.shl(1).min(range.count);
        mergeAll(result, spare, width);
        mergeAll(spare, result, doubled);
        runWidth.set(doubled.shl(1));
      });
    });
  },
);

function sortRun(k: Builder, sources: Sources, targets: Targets, before: Relate, run: TileRange): void {
  const layout = striped(k, FIRST_RUN);
  const values = sources.values && blockLoad(k, layout, sources.values, run).items;
  const pairs = blockLoad(k, layout, sources.keys, run).items.map((key, slot) => ({
    key,
    value: values?.[slot] ?? [],
  }));
  const sorted = { layout, items: threadSort(k, pairs, before, run.count) };
  if (targets.keys !== undefined)
    blockStore(
      k,
      mapTile(sorted, ({ key }) => key),
      targets.keys,
      run,
    );
  if (targets.values !== undefined)
    blockStore(
      k,
      mapTile(sorted, ({ value }) => value),
      targets.values,
      run,
    );
}
