// Copies items between arrays of any layout.
import { blockLoad, blockStore, striped } from "@upsweep/block-primitives";
import { lengthOf, range, reader, readOne, writer, type Extent, type Reader, type Writer } from "@upsweep/collective";
import type { Call, DeviceArray } from "@upsweep/core";
import { defineKernel, word, type Parameter, type U32 } from "@upsweep/kernel";
import { streamTuning } from "../tuning/stream.ts";
import { forEachSpan, forEachTile, partOf, shareSpans, spanCount, wholeRange } from "./tile-loop.ts";
import { fitTiling, spanOf, type Tiling, type Workload } from "./tiling.ts";

interface CopyParameters {
  source: Reader;
  target: Writer;
  length: U32;
  tiling: Tiling;
  repeats: boolean;
}

/** A thread reads only the runs that it writes, so the target may be what the source reads item by item. */
const copyKernel = defineKernel("copy", (k, { source, target, length, tiling, repeats }: CopyParameters) => {
  const layout = striped(k, tiling.items, tiling.run);
  const span = spanOf(tiling);
  forEachSpan(k, spanCount(length, span), repeats, (index) => {
    forEachTile(k, partOf(wholeRange(length), span, index), layout.size, ({ start, count }) => {
      const whole = { start, count: word(layout.size) };
      const end = start.add(count);
      const copyRun = (first: U32): void => {
        const items = range(layout.run).map((item) => readOne(source, first.add(item).min(end.sub(1))));
        target.writeRun(first, items, end);
      };
      k.if(
        count.eq(layout.size),
        () => blockStore(k, blockLoad(k, layout, source, whole), target, whole),
        () => k.for(start.add(layout.position(0)), end, copyRun, k.threads * layout.run),
      );
    });
  });
});

/** Writes what a reader gives. `arrays` are those whose alignment decides how wide the accesses are. */
export function transfer(
  call: Call,
  extent: Extent,
  source: Parameter<Reader>,
  target: Parameter<Writer>,
  arrays: readonly DeviceArray[],
  workload?: Workload,
): void {
  const tiling = fitTiling(call, streamTuning(call, "copy"), arrays, workload);
  const { groups, repeats } = shareSpans(call, extent, spanOf(tiling));
  copyKernel(call, { groups, threads: tiling.threads }, { source, target, length: lengthOf(extent), tiling, repeats });
}

/** Copies between arrays of one dtype that do not overlap and whose buffers can all be bound at once. */
export function copy(call: Call, extent: Extent, source: DeviceArray, target: DeviceArray): void {
  transfer(call, extent, reader(source), writer(target), [source, target]);
}
