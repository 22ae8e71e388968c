// Copies many ranges at once. Workgroups share their items as if they lay end to end, so lengths do not matter.
import { subgroupStriped } from "@upsweep/block-primitives";
import {
  lengthOf,
  reader,
  readOne,
  writeOne,
  writer,
  type Extent,
  type Reader,
  type Writer,
} from "@upsweep/collective";
import { u32, UpsweepError, type Call, type DeviceArray, type ScalarType } from "@upsweep/core";
import {
  defineKernel,
  fault,
  select,
  storageWords,
  type Builder,
  type Raise,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { forEachOutputSpan, runsOfItems, startOf, type Expansion, type Span } from "../compact/expand.ts";
import { planExpansion } from "../compact/plan-expansion.ts";
import { staged } from "../engine/staging.ts";
import { forEachItem, itemGrid } from "../engine/tile-loop.ts";
import type { IntegerArray } from "../engine/whole-number.ts";
import { wordOfIndex } from "./places.ts";

/** For each range, where it starts in the input, where it goes in `out`, and how many items it has. */
export interface Ranges {
  readonly from: IntegerArray;
  readonly to: IntegerArray;
  readonly lengths: IntegerArray;
}

/** One side of the copy. */
interface Side {
  starts: Reader;
  dtype: ScalarType;
  limit: U32;
  refuse: Raise;
  /** Receives the starts as words. */
  checked: Words;
}

interface CheckParameters {
  side: Side;
  lengths: Reader;
  lengthType: ScalarType;
  count: U32;
  /** Receives the lengths, or 0 for a range that does not fit. */
  fitting: Words;
}

const checkKernel = defineKernel("checkRanges", (k, { side, lengths, lengthType, count, fitting }: CheckParameters) => {
  forEachItem(k, count, (range) => {
    const start = wordOfIndex(side.dtype, readOne(side.starts, range));
    const length = wordOfIndex(lengthType, readOne(lengths, range));
    const fits = start.le(side.limit).and(length.le(side.limit.sub(start)));
    k.if(fits.not(), () => side.refuse(range, side.limit));
    side.checked.store(range, start);
    fitting.store(range, select(fits, length, 0));
  });
});

/** The starts as words, and the lengths with those of ranges that pass the array's end set to 0. */
export function checkRanges(
  call: Call,
  extent: Extent,
  role: string,
  array: Extent,
  starts: IntegerArray,
  lengths: IntegerArray,
) {
  const [checked, fitting] = [call.scratch(u32, extent.length), call.scratch(u32, extent.length)];
  const refuse = fault(
    (range, limit) =>
      new UpsweepError(
        "argument",
        `copy: range ${range} does not lie within the ${limit} items of ${role}. Check its start and its length.`,
      ),
  );
  staged(call, { inputs: { starts, lengths }, extent, outputs: {}, otherBuffers: 5 }, (from) =>
    checkKernel(call, itemGrid(call, extent.length), {
      side: {
        starts: reader(from.starts),
        dtype: starts.dtype,
        limit: lengthOf(array),
        refuse,
        checked: storageWords(checked, "write"),
      },
      lengths: reader(from.lengths),
      lengthType: lengths.dtype,
      count: lengthOf(extent),
      fitting: storageWords(fitting, "write"),
    }),
  );
  return { starts: checked, lengths: fitting };
}

interface CopyParameters extends Expansion {
  from: Words;
  to: Words;
  source: Reader;
  target: Writer;
}

const copyRangesKernel = defineKernel("copyRanges", (k, parameters: CopyParameters) => {
  forEachOutputSpan(k, parameters, (span) => (k.threads === 1 ? copySerially : copyTile)(k, parameters, span));
});

function copySerially(k: Builder, { from, to, ends, source, target }: CopyParameters, span: Span): void {
  k.for(span.first, span.last.add(1), (range) => {
    const start = startOf(ends, range);
    const [read, written] = [from.load(range).sub(start), to.load(range).sub(start)];
    k.for(start.max(span.start), ends.load(range).min(span.start.add(span.count)), (index) =>
      writeOne(target, written.add(index), readOne(source, read.add(index))),
    );
  });
}

function copyTile(k: Builder, { from, to, ends, source, target, tiling }: CopyParameters, span: Span): void {
  const layout = subgroupStriped(k, tiling.items);
  const moves = runsOfItems(k, layout, ends, span).items.map((range, slot) => {
    const place = span.start.add(layout.position(slot).min(span.count.sub(1))).sub(startOf(ends, range));
    return { item: readOne(source, from.load(range).add(place)), index: to.load(range).add(place) };
  });
  moves.forEach(({ item, index }, slot) =>
    k.if(layout.position(slot).lt(span.count), () => writeOne(target, index, item)),
  );
}

/** The buffers that {@link copyRanges} binds beside its source and target. */
export const RANGE_BUFFERS = 5;

/** Copies ranges that {@link checkRanges} has passed, between arrays that do not overlap. */
export function copyRanges(call: Call, extent: Extent, ranges: Ranges, source: DeviceArray, target: DeviceArray): void {
  const total = { length: target.length, deviceCount: call.count() };
  const { grid, expansion } = planExpansion(call, extent, ranges.lengths, total, [source, target]);
  const [from, to] = [storageWords(ranges.from, "read"), storageWords(ranges.to, "read")];
  copyRangesKernel(call, grid, { ...expansion, from, to, source: reader(source), target: writer(target) });
}
