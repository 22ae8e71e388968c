// Settles on the device how many items each segment gives, and where they go.
import { lengthOf, reader, readOne, type Reader } from "@upsweep/collective";
import { itemAt, u32, unequalCounts, UpsweepError, type Call, type DeviceArray, type IndexArray } from "@upsweep/core";
import {
  argument,
  defineKernel,
  defineParameter,
  fault,
  select,
  storageWords,
  word,
  type Parameter,
  type Raise,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { runEnds } from "../../compact/run-ends.ts";
import { commonExtent } from "../../engine/extent.ts";
import { forEachItem, itemGrid } from "../../engine/tile-loop.ts";
import type { Ranges } from "../../grouping/ranges.ts";
import type { LineList } from "../lines.ts";
import type { RaggedRequest } from "./request.ts";

interface ClampParameters {
  ranges: Ranges;
  k: U32 | undefined;
  ks: Reader | undefined;
  counted: { length: U32; unequal: Raise } | undefined;
  /** Zero, then each segment's k. */
  wanted: Words;
  entries: U32;
}

const clampKernel = defineKernel("clampK", (k, { ranges, ks, counted, wanted, entries, ...given }: ClampParameters) => {
  forEachItem(k, entries, (entry) => {
    const segment = entry.sub(1);
    const kOf = (): U32 => (ks === undefined ? word(given.k ?? 0) : itemAt(readOne(ks, segment), 0));
    const asked = k.choose(segment.lt(ranges.count), kOf, () => word(0));
    wanted.store(entry, asked.min(ranges.at(segment).count));
    if (counted)
      k.if(entry.eq(0).and(counted.length.ne(ranges.count)), () => counted.unequal(ranges.count, counted.length));
  });
});

interface Placed {
  ranges: Ranges;
  starts: Words;
  capacity: U32;
}

/** There are none where the results would not fit. */
const placedLines = defineParameter((_, { ranges, starts, capacity }: Placed): LineList => ({
  count: select(starts.load(ranges.count).le(capacity), ranges.count, 0),
  at(index) {
    const [{ start, count }, output] = [ranges.at(index), starts.load(index)];
    return { index, start, length: count, stride: word(1), wanted: starts.load(index.add(1)).sub(output), output };
  },
}));

interface PublishParameters extends Placed {
  offsets: Words;
  total: Words;
  offsetCount: Words | undefined;
  overflow: Raise;
}

const publishKernel = defineKernel("publishOffsets", (k, parameters: PublishParameters) => {
  const { ranges, starts, capacity, offsets, total, offsetCount, overflow } = parameters;
  const needed = starts.load(ranges.count);
  forEachItem(k, ranges.count.add(1), (index) => offsets.store(index, starts.load(index)));
  k.if(k.group.or(k.thread).eq(0), () => {
    total.store(0, select(needed.le(capacity), needed, 0));
    offsetCount?.store(0, ranges.count.add(1));
    k.if(needed.gt(capacity), () => overflow(needed, capacity));
  });
});

/** The segments once their results have places. */
export interface Placement {
  /** They bind two buffers. */
  readonly lines: Parameter<LineList>;
  /** The result's offsets, with empty segments past a count on the device. */
  readonly starts: IndexArray;
}

/** Writes the result's offsets and counts. */
export function placeResults(call: Call, request: RaggedRequest, offsets: DeviceArray): Placement {
  const { segments, k, output } = request;
  const { ranges } = segments;
  const [wanted, grid] = [call.scratch(u32, offsets.length), itemGrid(call, offsets.length)];
  const [one, ks] = typeof k === "number" ? [argument(k), undefined] : [undefined, k];
  clampKernel(call, grid, {
    ranges,
    k: one,
    ks: ks && reader(ks),
    counted: ks?.deviceCount && {
      length: lengthOf(commonExtent(call, { k: ks })),
      unequal: fault((first, second) => unequalCounts(call.name, first, second)),
    },
    wanted: storageWords(wanted, "write"),
    entries: argument(wanted.length),
  });
  const starts = runEnds(call, wanted, wanted);
  const placed = { ranges, starts: storageWords(starts, "read"), capacity: argument(output.length) };
  publishKernel(call, grid, {
    ...placed,
    offsets: storageWords(offsets, "write"),
    total: storageWords(output.deviceCount.cell, "write"),
    offsetCount: request.offsets.deviceCount && storageWords(request.offsets.deviceCount.cell, "write"),
    overflow: fault(
      (needed, capacity) =>
        new UpsweepError(
          "argument",
          `${call.name}: the segments give at least ${needed} items, and the result has room for ${capacity}. Pass a larger capacity or out.`,
        ),
    ),
  });
  return { lines: placedLines(placed), starts };
}
