// Sorts each line along an axis, or each segment, in the way that suits its length.
import { reader } from "@upsweep/collective";
import { wordCount, type Call } from "@upsweep/core";
import type { LineGrouping } from "../grouping/grouping.ts";
import type { SegmentGrouping } from "../grouping/segments.ts";
import { lineSortTuning, type LineSortTuning } from "../tuning/line-sort.ts";
import { binOf, binSegments } from "./bins.ts";
import { copyGaps } from "./gaps.ts";
import { keyTypeOf, payloadReader, resultOf, sparesFor, type LineJob, type Spares } from "./job.ts";
import { axisBatch, binBatches, classesOf, ladderOf, sortByTeams, sortSerially } from "./short-lines.ts";
import type { Batch, LineOrder } from "./short-lines.ts";
import { longListed, longRows, type LongLines } from "./tiled-ranges.ts";
import { transpose } from "./transpose.ts";

/** What radix sort and merge sort each bring. */
export interface LineSorter {
  readonly order: LineOrder;
  /** Whether `sortLong` may have the input as its result. Otherwise it may have it as its spares. */
  readonly endsInInput: boolean;
  sortLong(job: LineJob, lines: LongLines, spares: Spares | undefined): void;
}

/** Carries the items themselves. The array must not be empty. A result is its own input or overlaps none. */
export function sortGrouped(
  call: Call,
  job: LineJob,
  grouping: LineGrouping | SegmentGrouping,
  sorter: LineSorter,
  spares?: Spares,
): void {
  const valueWords = job.values === undefined ? 0 : wordCount(job.values.target.dtype);
  const tuning = lineSortTuning(call, wordCount(keyTypeOf(job)), valueWords, "before" in sorter.order);
  if (grouping.kind === "lines") return sortAlongAxis(call, job, grouping, sorter, tuning, spares);

  const items = job.extent.length;
  const ladder = ladderOf(tuning.shapes);
  const { bins, long } = binSegments(
    call,
    grouping,
    items,
    ladder.map(({ limit }) => limit),
  );
  copyGaps(call, job, bins);
  const batches = binBatches(call, bins, ladder, grouping.extent.length, items);
  const list = binOf({ bins, sizeClass: ladder.length });
  sortLines(call, job, sorter, batches, long.length === 0 ? undefined : longListed(call, list, long, items), spares);
}

function sortLines(
  call: Call,
  job: LineJob,
  sorter: LineSorter,
  batches: readonly Batch[],
  long: LongLines | undefined,
  given: Spares | undefined,
): void {
  const serial = batches.some(({ shape }) => shape.threads === 1)
    ? { result: resultOf(call, job), spare: given ?? sparesFor(call, job) }
    : undefined;
  for (const batch of batches) {
    if (serial === undefined || batch.shape.threads > 1) sortByTeams(call, job, sorter.order, batch);
    else sortSerially(call, job, sorter.order, batch, serial.result, serial.spare);
  }
  if (long === undefined) return;
  sorter.sortLong({ ...job, sortedKeys: serial?.result.keys ?? job.sortedKeys }, long, serial?.spare ?? given);
}

function sortAlongAxis(
  call: Call,
  job: LineJob,
  lines: LineGrouping,
  sorter: LineSorter,
  tuning: LineSortTuning,
  spares: Spares | undefined,
): void {
  const { outer, length, inner } = lines;
  const neighbours = Math.min(inner, tuning.columns);
  const fitting = tuning.shapes
    .flatMap(classesOf)
    .find(({ shape, laneBits, limit }) => limit >= length && shape.threads >> laneBits >= neighbours);
  if (fitting !== undefined) return sortLines(call, job, sorter, [axisBatch(call, lines, fitting)], undefined, spares);
  if (inner === 1) return sortLines(call, job, sorter, [], longRows(call, outer, length), spares);

  // The columns become rows that end up sorted in the spares, and meanwhile the result serves as their spares.
  const [sorted, result] = [spares ?? sparesFor(call, job), resultOf(call, job)];
  const rows = sorter.endsInInput ? sorted : result;
  const { keys, sortedKeys, values } = job;
  const isMoved = values !== undefined && values.relative !== true;
  transpose(call, payloadReader(keys), rows.keys, [outer, length, inner]);
  if (isMoved && rows.values !== undefined)
    transpose(call, payloadReader(values.source), rows.values, [outer, length, inner]);
  const rowJob: LineJob = {
    extent: job.extent,
    keys: rows.keys,
    sortedKeys: sorted.keys,
    values: values &&
      sorted.values && { ...values, source: (isMoved ? rows.values : undefined) ?? "indices", target: sorted.values },
  };
  sortAlongAxis(call, rowJob, { ...lines, outer: outer * inner, inner: 1 }, sorter, tuning, result);
  if (sortedKeys !== undefined) transpose(call, reader(sorted.keys), sortedKeys, [outer, inner, length]);
  if (values !== undefined && sorted.values !== undefined)
    transpose(call, reader(sorted.values), values.target, [outer, inner, length]);
}
