// Presents the two inputs of a merge as two runs of one array, so that merges and merge sort share their kernels.
import { lengthOf, reader, readOne, computedReader, type Extent, type Reader, type Relate } from "@upsweep/collective";
import { MAX_LENGTH, sameDType, UpsweepError, type Call, type DeviceArray, type IndexArray } from "@upsweep/core";
import {
  argument,
  defineKernel,
  defineParameter,
  storageWords,
  word,
  type Parameter,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { copy } from "../engine/copy.ts";
import { checkOneAxis } from "../engine/extent.ts";
import { bufferCountOf, staged } from "../engine/staging.ts";
import { spanCount } from "../engine/tile-loop.ts";
import { planMerges, planScratch, type Merges } from "./plan.ts";

/** Something of each input. The left one goes first on ties. */
export type Sides<T> = readonly [left: T, right: T];

/** Refuses two arrays, named by their keys, whose items cannot be compared or lie in one result. */
export function checkSameType(call: Call, arrays: Readonly<Record<string, DeviceArray>>): void {
  const [first, second] = Object.entries(arrays);
  if (first === undefined || second === undefined || sameDType(first[1].dtype, second[1].dtype)) return;
  throw new UpsweepError(
    "dtype",
    `${call.name}: ${first[0]} is ${first[1].dtype.name} and ${second[0]} is ${second[1].dtype.name}. Convert one with map.`,
  );
}

/** Refuses two arrays, named by their keys, that cannot be merged. */
export function checkOperands(call: Call, arrays: Readonly<Record<string, DeviceArray>>): void {
  checkSameType(call, arrays);
  for (const array of Object.values(arrays)) checkOneAxis(call, array);
}

const addCountsKernel = defineKernel("addCounts", (_, { left, right, sum }: { left: U32; right: U32; sum: Words }) =>
  sum.store(0, left.add(right)),
);

/** The extent of both inputs together. */
export function totalExtent(call: Call, [left, right]: Sides<Extent>): Extent {
  const length = left.length + right.length;
  if (length > MAX_LENGTH) {
    throw new UpsweepError(
      "limit",
      `${call.name}: the arrays have ${length} items together, and the limit is ${MAX_LENGTH}. Work on slices of them.`,
    );
  }
  if (left.deviceCount === undefined && right.deviceCount === undefined) return { length, deviceCount: undefined };
  const deviceCount = call.count();
  const sum = storageWords(deviceCount.cell, "write");
  addCountsKernel(call, { groups: 1, threads: 1 }, { left: lengthOf(left), right: lengthOf(right), sum });
  return { length, deviceCount };
}

const concatenated = defineParameter((k, { left, right, boundary }: { left: Reader; right: Reader; boundary: U32 }) =>
  computedReader(left.dtype, (index) =>
    k.choose(
      index.lt(boundary),
      () => readOne(left, index),
      () => readOne(right, index.sub(boundary)),
    ),
  ),
);

/** Columns of input, each read as its left array's whole capacity and then its right array. */
export interface Joined {
  readonly readers: readonly Parameter<Reader>[];
  readonly bufferCount: number;
}

/** Where the columns take more than `freeBuffers`, each is copied to one buffer. */
export function joinOperands(
  call: Call,
  extents: Sides<Extent>,
  columns: readonly Sides<DeviceArray>[],
  freeBuffers: number,
): Joined {
  const arrays = columns.flat();
  const bufferCount = bufferCountOf(arrays);
  const boundary = extents[0].length;
  if (bufferCount <= freeBuffers) {
    // So that staging sees an output that overlaps them.
    for (const array of arrays) call.reads(array);
    const readers = columns.map(([left, right]) =>
      concatenated({ left: reader(left), right: reader(right), boundary: argument(boundary) }),
    );
    return { readers, bufferCount };
  }
  const readers = columns.map(([left, right]) => {
    const both = call.scratch(left.dtype, left.length + right.length);
    const place = (part: DeviceArray, extent: Extent, target: DeviceArray): void =>
      staged(call, { inputs: { part }, extent, outputs: {}, otherBuffers: 2 }, (from) =>
        copy(call, extent, from.part, target),
      );
    place(left, extents[0], both.slice(0, boundary));
    place(right, extents[1], both.slice(boundary));
    return reader(both);
  });
  return { readers, bufferCount: columns.length };
}

const oneMerge = defineParameter(
  (_, { left, right, boundary, size }: { left: U32; right: U32; boundary: U32; size: number }): Merges => ({
    tiles: spanCount(left.add(right), size),
    locate: (tile) => ({
      left: { start: word(0), count: left },
      right: { start: boundary, count: right },
      output: word(0),
      diagonal: tile.mul(size),
    }),
  }),
);

/** Plans the merge of joined keys in tiles of `size`. */
export function planJoined(
  call: Call,
  [left, right]: Sides<Extent>,
  keys: Parameter<Reader>,
  before: Parameter<Relate>,
  size: number,
): IndexArray {
  const plan = planScratch(call, Math.ceil((left.length + right.length) / size));
  const merges = oneMerge({ left: lengthOf(left), right: lengthOf(right), boundary: argument(left.length), size });
  planMerges(call, plan, { keys, before, merges, size });
  return plan;
}
