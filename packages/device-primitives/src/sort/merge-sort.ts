// Stable merge sort: tiles are sorted, then each pass through memory doubles the sorted runs.
import { range, reader, readOne, type Reader, type Relate } from "@upsweep/collective";
import { itemAt, regionsOverlap, u32, wordCount, type Call } from "@upsweep/core";
import { defineParameter, storageWords, type Parameter } from "@upsweep/kernel";
import { mergeTiles } from "../merge/pass.ts";
import { clearPlan, planMerges, planScratch } from "../merge/plan.ts";
import { mergeSortTuning } from "../tuning/merge.ts";
import { sortGrouped } from "./grouped.ts";
import { halfOf, isGrouped, keyTypeOf, lineSourcesOf, resultOf, sparesFor, targetsOf } from "./job.ts";
import type { LineJob, Payload, SortJob, Spares } from "./job.ts";
import { passMerges } from "./merge-ranges.ts";
import { sortSeriallyKernel, sortTilesKernel } from "./merge-tiles.ts";
import { permute } from "./radix.ts";
import { wholeLine, type LongLines } from "./tiled-ranges.ts";

/** The buffers that one kernel binds beside the job's arrays: the count and the plan, or the serial sort's spares. */
export const MERGE_SORT_BUFFERS = 3;

/** A larger key stays where it is until the end, though each comparison must then fetch it. */
const MOST_KEY_WORDS = 8;
/** A larger value is moved once at the end, and its index in each pass. */
const MOST_VALUE_WORDS = 4;

const hasLargeKeys = ({ keys }: SortJob): boolean => wordCount(keys.dtype) > MOST_KEY_WORDS;
const hasLargeValues = ({ values }: SortJob): boolean =>
  values !== undefined && wordCount(values.target.dtype) > MOST_VALUE_WORDS;

/** Whether a merge sort can write its results where they are: on their own, or exactly over an input. */
export function mergeSortsInPlace(job: SortJob): boolean {
  const { keys, sortedKeys, values } = job;
  const regionsOf = (...arrays: (Payload | undefined)[]) =>
    arrays.flatMap((array) => (array === undefined || array === "indices" ? [] : array.regions()));
  const written = regionsOf(sortedKeys, values?.target);
  const isShifted = regionsOf(keys, values?.source).some((read) =>
    written.some((region) => regionsOverlap(read, region) && (read.begin !== region.begin || read.end !== region.end)),
  );
  return !isShifted && !hasLargeKeys(job) && !hasLargeValues(job);
}

const byIndex = defineParameter(
  (_, { keys, before }: { keys: Reader; before: Relate }): Relate =>
    (a, b) =>
      before(readOne(keys, itemAt(a, 0)), readOne(keys, itemAt(b, 0))),
);

/** Sorts stably. The result must not overlap the input unless {@link mergeSortsInPlace} holds. */
export function mergeSort(call: Call, job: SortJob, before: Parameter<Relate>): void {
  const { extent, keys } = job;
  if (extent.length === 0) return;
  if (!hasLargeKeys(job) && !hasLargeValues(job)) return mergeSortDirectly(call, job, before);
  const order = call.scratch(u32, extent.length);
  if (hasLargeKeys(job)) {
    const indices = { ...job, keys: "indices", sortedKeys: order, values: undefined } as const;
    mergeSortDirectly(call, indices, byIndex({ keys: reader(keys), before }));
    permute(call, job, order);
  } else {
    mergeSortDirectly(call, { ...job, values: { source: "indices", target: order } }, before);
    permute(call, { ...job, sortedKeys: undefined }, order);
  }
}

/** Carries the items themselves through every pass. The array must not be empty. The result may be the input. */
export function mergeSortDirectly(call: Call, job: LineJob, before: Parameter<Relate>, spares?: Spares): void {
  const { grouping } = job;
  if (!isGrouped(grouping)) return sortByMerges(call, job, before, wholeLine(call, job.extent), spares);
  const sortLong = (part: LineJob, lines: LongLines, own?: Spares): void =>
    sortByMerges(call, part, before, lines, own);
  sortGrouped(call, job, grouping, { order: { before }, endsInInput: true, sortLong }, spares);
}

function sortByMerges(call: Call, job: LineJob, before: Parameter<Relate>, lines: LongLines, spares?: Spares): void {
  const { sortedKeys, values } = job;
  const tuning = mergeSortTuning(
    call,
    wordCount(keyTypeOf(job)),
    values === undefined ? 0 : wordCount(values.target.dtype),
  );
  const { items, threads, sortThreads } = tuning;
  const [firstWidth, size] = [sortThreads * items, threads * items];
  const passes = Math.ceil(Math.log2(Math.ceil(lines.longest / firstWidth)));

  const firstCut = lines.cut(firstWidth);
  const { groups, repeats } = firstCut;
  const grid = { groups, threads: sortThreads, residentGroups: tuning.sortResidentGroups };
  const first = { sources: lineSourcesOf(job), before, tiles: firstCut.ranges, repeats };
  if (passes === 0 && sortThreads > 1)
    return sortTilesKernel(call, grid, { ...first, targets: targetsOf(sortedKeys, values?.target), items });

  const [result, spare] = [halfOf(resultOf(call, job)), halfOf(spares ?? sparesFor(call, job))];
  let [from, to] = passes % 2 === 0 ? [result, spare] : [spare, result];
  if (sortThreads > 1) sortTilesKernel(call, grid, { ...first, targets: from.targets, items });
  else sortSeriallyKernel(call, grid, { ...first, result: from, spare: to });
  if (passes === 0) return;

  const cut = size === firstWidth ? firstCut : lines.cut(size);
  const plan = planScratch(call, cut.tiles.length);
  clearPlan(call, plan);
  for (const pass of range(passes)) {
    const { sources } = from;
    planMerges(call, plan, {
      keys: sources.keys,
      before,
      merges: passMerges(cut.ranges, firstWidth, pass, passes),
      size,
    });
    mergeTiles(call, tuning, cut, {
      sources,
      targets: to.targets,
      before,
      plan: storageWords(plan, "read"),
      sorted: cut.ranges,
    });
    [from, to] = [to, from];
  }
}
