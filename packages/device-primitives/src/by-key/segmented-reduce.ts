// One total for each segment, side by side. A segment's total is stored by the tile in which the next one starts.
import { blockStoreFlagged, mapTile } from "@upsweep/block-primitives";
import { pack, reader, writeOne, writer, type Writer } from "@upsweep/collective";
import { itemAt, u32, type Call, type DeviceArray, type DeviceCount } from "@upsweep/core";
import { defineKernel, select, storageWords, type Builder, type Words } from "@upsweep/kernel";
import { atLeastOneGroup, isLastTile, zeroCountsIfEmpty } from "../compact/counting.ts";
import { markedItems } from "../compact/marker.ts";
import { planSegments, runSegments, type SegmentedPass, type SegmentedTile, type Segments } from "./segmented-chain.ts";

interface ReduceParameters {
  segments: Segments;
  totals: Writer;
  keys: { target: Writer; count: Words } | undefined;
}

const reduceKernel = defineKernel("reduceSegments", (k, { segments, totals, keys }: ReduceParameters) => {
  if (keys !== undefined) zeroCountsIfEmpty(k, segments.chain, [keys.count]);
  runSegments(k, segments, { dtype: totals.dtype, countsStarts: true }, (tile) => {
    const { range, marks, scanned, open, earlierStarts, complete } = tile;
    if (keys !== undefined) blockStoreFlagged(k, markedItems(marks), scanned.heads, keys.target, earlierStarts);
    k.if(isLastTile(segments.chain, range), () => storeLast(k, tile, totals, keys?.count));
    const ended = mapTile(scanned.previous(open), ({ value }) => pack(totals.dtype, complete(value)));
    // No segment ends before the array's first head.
    blockStoreFlagged(k, ended, scanned.heads, totals, earlierStarts.sub(1), range.start.eq(0).cast(u32));
  });
});

/** No head follows the last segment, so the thread that holds the array's last item stores its total. */
function storeLast(k: Builder, tile: SegmentedTile, totals: Writer, count: Words | undefined): void {
  const { range, scanned, open, earlierStarts, complete } = tile;
  const { layout, items } = scanned.inclusive(open);
  const lastOffset = range.count.sub(1).sub(layout.position(0));
  const isLast = items.map((_, slot) => lastOffset.eq(layout.offset(slot)));
  const total = items.reduce((chosen, item, slot) => select(itemAt(isLast, slot), item, chosen));
  const holdsLast = isLast.reduce((a, b) => a.or(b));
  k.if(holdsLast, () => {
    const segments = earlierStarts.add(scanned.heads.count);
    writeOne(totals, segments.sub(1), pack(totals.dtype, complete(total)));
    count?.store(0, segments);
  });
}

/** With `keys`, also keeps the item that the marker loaded at each start, and writes the number of segments. */
export function reduceSegments(
  call: Call,
  pass: SegmentedPass,
  keys?: { readonly target: DeviceArray; readonly count: DeviceCount },
): void {
  const { starts, values, reduction, initial, output } = pass;
  for (const { grid, chain } of planSegments(call, pass, keys === undefined ? [output] : [output, keys.target])) {
    reduceKernel(call, atLeastOneGroup(grid), {
      segments: { values: reader(values), starts: starts.marker, reducer: reduction.reducer, initial, chain },
      totals: writer(output),
      keys: keys && { target: writer(keys.target), count: storageWords(keys.count.cell, "write") },
    });
  }
}
