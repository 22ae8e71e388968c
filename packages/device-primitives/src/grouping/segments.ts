// Checks the option `segments`: its form at the call, and its offsets on the device.
import { lengthOf, reader, type Extent } from "@upsweep/collective";
import { describeValue, DeviceArray, formatShape, u32, UpsweepError, type Call, type IndexArray } from "@upsweep/core";
import { argument, fault, storageWords, type Parameter, type Raise } from "@upsweep/kernel";
import { zeroWords } from "../engine/clear.ts";
import { commonExtent } from "../engine/extent.ts";
import { itemGrid } from "../engine/tile-loop.ts";
import { checkKernel, overlapKernel } from "./check.ts";
import type { Segments } from "./options.ts";
import { beginMarkWords } from "./overlap.ts";
import { TABLE, tableRanges, type Ranges } from "./ranges.ts";

/** Segments whose check has been launched. If it fails, so do the call's results, and kernels see no segments. */
export interface SegmentGrouping {
  readonly kind: "segments";
  /** How many segments there are: the extent of a result with one item for each. */
  readonly extent: Extent;
  /** Set for offsets: each segment starts where the one before ends, so the only gaps are at the array's ends. */
  readonly adjacent: boolean;
  /** Whether no two segments share an item, so that their lengths add up to at most the array's. */
  readonly disjoint: boolean;
  /** Binds {@link SEGMENT_BUFFERS} buffers, and none of the caller's. */
  readonly ranges: Parameter<Ranges>;
  /** Four words that start at zero, in the same buffer. In a kernel that writes them, `ranges` cannot guard barriers. */
  readonly counters: IndexArray;
}

/** The buffers that `ranges` binds. */
export const SEGMENT_BUFFERS = 1;

/** One workgroup checks this many offsets in the time that a launch to clear the table would take. */
const OFFSETS_FOR_ONE_GROUP = 1536;

function checkIndices(call: Call, role: string, array: DeviceArray): DeviceArray {
  call.check(role, array);
  if (array.dtype !== u32) {
    throw new UpsweepError("dtype", `${call.name}: ${role} must be u32, not ${array.dtype.name}. Pass a u32 array.`);
  }
  if (array.shape.length === 1) return array;
  throw new UpsweepError(
    "shape",
    `${call.name}: ${role} must have one axis, not the shape ${formatShape(array.shape)}. Use reshape.`,
  );
}

function arraysOf(call: Call, segments: Segments): { begins: DeviceArray; ends?: DeviceArray } {
  if (segments instanceof DeviceArray) {
    if (checkIndices(call, "segments", segments).length > 0) return { begins: segments };
    throw new UpsweepError(
      "shape",
      `${call.name}: segments has no offsets, but s segments need s + 1. For none, pass [0].`,
    );
  }
  const given: unknown = segments;
  if (typeof given !== "object" || given === null || !("begins" in given && "ends" in given)) {
    throw new UpsweepError(
      "argument",
      `${call.name}: segments must be a device array of offsets or { begins, ends }, not ${describeValue(given)}. Upload offsets with device.array().`,
    );
  }
  return {
    begins: checkIndices(call, "segments.begins", segments.begins),
    ends: checkIndices(call, "segments.ends", segments.ends),
  };
}

function refusal(call: Call, explain: (first: number, second: number) => string): Parameter<Raise> {
  return fault((first, second) => new UpsweepError("argument", `${call.name}: ${explain(first, second)}`));
}

/** `items` is the extent of the array that the segments split. */
export function resolveSegments(
  call: Call,
  items: Extent,
  segments: Segments,
  refuseOverlap: boolean,
): SegmentGrouping {
  const { begins, ends } = arraysOf(call, segments);
  const adjacent = ends === undefined;
  const entries = commonExtent(
    call,
    adjacent ? { segments: begins } : { "segments.begins": begins, "segments.ends": ends },
  );
  const resultCount = adjacent && entries.deviceCount !== undefined ? call.count() : undefined;
  const checksOverlap = refuseOverlap && !adjacent;

  const firstBegin = TABLE.header + (checksOverlap ? beginMarkWords(items.length) : 0);
  const firstEnd = firstBegin + (adjacent ? 1 : entries.length);
  const words = call.scratch(u32, firstEnd + entries.length + 1);
  const table = (access: "read" | "write") => ({
    words: storageWords(words, access),
    begins: argument(firstBegin),
    ends: argument(firstEnd),
  });
  const grid = itemGrid(call, Math.max(entries.length, 1));
  const clears = !checksOverlap && (entries.length <= OFFSETS_FOR_ONE_GROUP || grid.groups === 1);
  if (!clears) zeroWords(call, words, firstBegin);

  const overlapping = refusal(
    call,
    (begin, end) =>
      `the range [${begin}, ${end}) of segments overlaps another. Pass begins and ends that share no items.`,
  );
  const overlap = checksOverlap ? { capacity: argument(items.length), overlapping } : undefined;
  checkKernel(call, clears ? { ...grid, groups: 1 } : grid, {
    begins: reader(begins),
    ends: ends && reader(ends),
    entries: lengthOf(entries),
    length: lengthOf(items),
    table: table("write"),
    resultCount: resultCount && storageWords(resultCount.cell, "write"),
    clears,
    descending: refusal(
      call,
      (begin, end) => `the offsets of segments descend from ${begin} to ${end}. No segment may end before it begins.`,
    ),
    pastEnd: refusal(
      call,
      (offset, length) =>
        `the offset ${offset} of segments is past the array's ${length} items. Pass offsets from 0 to ${length}.`,
    ),
    overlap,
  });
  if (overlap !== undefined) overlapKernel(call, grid, { table: table("write"), overlap });
  return {
    kind: "segments",
    extent: { length: entries.length - (adjacent ? 1 : 0), deviceCount: resultCount ?? entries.deviceCount },
    adjacent,
    disjoint: adjacent || refuseOverlap,
    ranges: tableRanges(table("read")),
    counters: words.slice(TABLE.counters, TABLE.header),
  };
}
