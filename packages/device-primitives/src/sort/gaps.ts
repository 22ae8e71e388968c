// Carries the items that are in no segment over to a sort's result.
import { blockLoad, blockStore, striped } from "@upsweep/block-primitives";
import { computedReader, lengthOf, type Reader } from "@upsweep/collective";
import { u32, wordCount, type Call, type DeviceArray } from "@upsweep/core";
import { defineKernel, word, type Parameter, type U32 } from "@upsweep/kernel";
import { forEachSpan, itemGrid, partOf, spanCount } from "../engine/tile-loop.ts";
import type { Targets } from "../merge/tile.ts";
import type { Bins } from "./bins.ts";
import { lineSourcesOf, sameItems, targetsOf, type LineJob, type LineSources, type Payload } from "./job.ts";

interface GapParameters {
  sources: LineSources;
  targets: Targets;
  bins: Bins;
  length: U32;
  items: number;
}

const gapKernel = defineKernel("copyGaps", (k, { sources, targets, bins, length, items }: GapParameters) => {
  const layout = striped(k, items);
  const { start, count } = bins.covered;
  const end = start.add(count);
  // An item in a gap is the first of a line of its own.
  const values: Reader | undefined = sources.relative ? computedReader(u32, () => [word(0)]) : sources.values;
  for (const gap of [
    { start: word(0), count: start },
    { start: end, count: length.sub(end) },
  ]) {
    forEachSpan(k, spanCount(gap.count, layout.size), true, (index) => {
      const tile = partOf(gap, layout.size, index);
      if (targets.keys !== undefined) blockStore(k, blockLoad(k, layout, sources.keys, tile), targets.keys, tile);
      if (targets.values !== undefined && values !== undefined)
        blockStore(k, blockLoad(k, layout, values, tile), targets.values, tile);
    });
  }
});

/** Where there are gaps between segments it copies every item, so it must come before the sort. */
export function copyGaps(call: Call, job: LineJob, bins: Parameter<Bins>): void {
  const apart = (source: Payload, target: DeviceArray | undefined) =>
    target === undefined || sameItems(source, target) ? undefined : target;
  const [keys, values] = [apart(job.keys, job.sortedKeys), job.values && apart(job.values.source, job.values.target)];
  if (keys === undefined && values === undefined) return;
  const items = [keys, values].every((array) => array === undefined || wordCount(array.dtype) <= 2) ? 4 : 1;
  gapKernel(call, itemGrid(call, Math.ceil(job.extent.length / items)), {
    sources: lineSourcesOf(job),
    targets: targetsOf(keys, values),
    bins,
    length: lengthOf(job.extent),
    items,
  });
}
