// Searches from the front. Workgroups draw their spans in order, and one that finds a match uses up the tickets.
import { flagAt, flagsBelow, subgroupStriped } from "@upsweep/block-primitives";
import { lengthOf, range } from "@upsweep/collective";
import { checkOptions, itemAt, runCall, u32, type DeviceArray, type DType, type IndexArray } from "@upsweep/core";
import { defineKernel, select, storageWords, word, type U32, type Words } from "@upsweep/kernel";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { fillingGroups, forEachSpanInOrder, forEachTile, partOf, spanCount, wholeRange } from "../engine/tile-loop.ts";
import { spanOf, type Tiling } from "../engine/tiling.ts";
import { streamTuning } from "../tuning/stream.ts";
import { fitFlaggedTiling } from "./flagged-tiling.ts";
import { byPredicates, type Marker, type Predicate } from "./marker.ts";

/** What {@link findIndex} gives if no item passes. */
export const NOT_FOUND = 0xffffffff;

/** Where `findIndex` writes its result. */
export interface FindIndexOptions {
  /** A one-item array to write the result to. */
  readonly out?: IndexArray | undefined;
}

interface Search {
  found: Words;
  tickets: Words;
}

interface FindParameters extends Search {
  /** It must need no other thread, since threads leave a span one by one. */
  marker: Marker;
  length: U32;
  tiling: Tiling;
}

const resetKernel = defineKernel("resetSearch", (_, { found, tickets }: Search) => {
  found.store(0, NOT_FOUND);
  tickets.store(0, 0);
});

const findKernel = defineKernel("findIndex", (k, { marker, length, tiling, found, tickets }: FindParameters) => {
  const layout = subgroupStriped(k, tiling.items, tiling.run);
  const span = spanOf(tiling);
  const spans = spanCount(length, span);
  // The workgroup's own copy keeps all but a few threads off the words that the whole device shares.
  const known = k.shared("known", 1);
  k.if(k.thread.eq(0), () => known.atomicStore(0, NOT_FOUND));
  forEachSpanInOrder(k, spans, true, tickets, (index) => {
    forEachTile(k, partOf(wholeRange(length), span, index), layout.size, (tile) => {
      const passed = itemAt(marker(k, layout, tile).flags, 0).and(flagsBelow(k, layout, tile.count));
      k.if(passed.ne(0), () => {
        const offset = range(layout.items).reduceRight(
          (later, slot) => select(flagAt(passed, slot), layout.offset(slot), later),
          word(0),
        );
        const first = tile.start.add(layout.position(0)).add(offset);
        k.if(first.lt(known.atomic("min", 0, first)), () => {
          found.atomic("min", 0, first);
          tickets.atomic("max", 0, spans);
        });
        k.break();
      });
    });
  });
});

/** The flat index of the first item that passes, or {@link NOT_FOUND}, as an array of shape `[]`. It stops early. */
export function findIndex<D extends DType>(
  x: DeviceArray<D>,
  predicate: Predicate<D>,
  options: FindIndexOptions = {},
): IndexArray {
  checkOptions("findIndex", options, { out: "object" });
  return runCall("findIndex", { x }, (call) => {
    const marking = byPredicates(call, x.dtype, [predicate]);
    const extent = commonExtent(call, { x });
    const out = destination(call, "out", options.out, u32, []);
    const otherBuffers = marking.bufferCount + 2;
    staged(call, { inputs: { input: x }, extent, outputs: { output: out }, otherBuffers }, ({ input }, { output }) => {
      const { marker, marked, cost } = marking.of(input);
      const arrays = { tiled: marked, held: marked, compacted: [] };
      const tiling = fitFlaggedTiling(call, streamTuning(call, "reduce"), arrays, { cost });
      const groups = Math.min(Math.ceil(extent.length / spanOf(tiling)), fillingGroups(call));
      const search = { found: storageWords(output, "write"), tickets: storageWords(call.scratch(u32, 1), "write") };
      resetKernel(call, { groups: 1, threads: 1 }, search);
      findKernel(call, { groups, threads: tiling.threads }, { marker, length: lengthOf(extent), tiling, ...search });
    });
    return out;
  });
}
