// Stable merge sort: tiles are sorted, then each pass through memory doubles the sorted runs.
import { lengthOf, range, reader, readOne, writer, type Reader, type Relate } from "@upsweep/collective";
import { itemAt, regionsOverlap, u32, wordCount, type Call, type DeviceArray } from "@upsweep/core";
import { defineParameter, storageWords, type Parameter } from "@upsweep/kernel";
import { shareSpans } from "../engine/tile-loop.ts";
import { mergeKernel } from "../merge/pass.ts";
import { clearPlan, planMerges, planScratch } from "../merge/plan.ts";
import { mergeTuning } from "../tuning.ts";
import { payloadReader, type Payload, type SortJob } from "./job.ts";
import { passMerges, sortTiles } from "./merge-ranges.ts";
import { sortSeriallyKernel, sortTilesKernel } from "./merge-tiles.ts";
import type { Spares } from "./passes.ts";
import { permute } from "./radix.ts";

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
    const indices = { extent, keys: "indices", sortedKeys: order, values: undefined } as const;
    mergeSortDirectly(call, indices, byIndex({ keys: reader(keys), before }));
    permute(call, job, order);
  } else {
    mergeSortDirectly(call, { ...job, values: { source: "indices", target: order } }, before);
    permute(call, { ...job, sortedKeys: undefined }, order);
  }
}

type Job = Omit<SortJob, "keys"> & { readonly keys: Payload };

const sourcesOf = (keys: Payload, values: Payload | undefined) => ({
  keys: payloadReader(keys),
  values: values === undefined ? undefined : payloadReader(values),
});
const targetsOf = (keys: DeviceArray | undefined, values: DeviceArray | undefined) => ({
  keys: keys && writer(keys),
  values: values && writer(values),
});
const halfOf = ({ keys, values }: Spares) => ({ sources: sourcesOf(keys, values), targets: targetsOf(keys, values) });

/** Carries the items themselves through every pass. The array must not be empty. The result may be the input. */
export function mergeSortDirectly(call: Call, job: Job, before: Parameter<Relate>, spares?: Spares): void {
  const { extent, keys, sortedKeys, values } = job;
  const keyType = keys === "indices" ? u32 : keys.dtype;
  const tuning = mergeTuning(call, wordCount(keyType), values === undefined ? 0 : wordCount(values.target.dtype));
  const { items, threads, sortThreads, residentGroups } = tuning;
  const [firstWidth, size] = [sortThreads * items, threads * items];
  const passes = Math.ceil(Math.log2(Math.ceil(extent.length / firstWidth)));

  const { groups, repeats } = shareSpans(call, extent, firstWidth);
  const grid = { groups, threads: sortThreads, residentGroups: tuning.sortResidentGroups };
  const tiles = sortTiles({ length: lengthOf(extent), size: firstWidth });
  const first = { sources: sourcesOf(keys, values?.source), before, tiles, repeats };
  if (passes === 0 && sortThreads > 1)
    return sortTilesKernel(call, grid, { ...first, targets: targetsOf(sortedKeys, values?.target), items });

  const result = halfOf({ keys: sortedKeys ?? call.scratch(keyType, extent.length), values: values?.target });
  const spare = halfOf(
    spares ?? {
      keys: call.scratch(keyType, extent.length),
      values: values && call.scratch(values.target.dtype, extent.length),
    },
  );
  let [from, to] = passes % 2 === 0 ? [result, spare] : [spare, result];
  if (sortThreads > 1) sortTilesKernel(call, grid, { ...first, targets: from.targets, items });
  else sortSeriallyKernel(call, grid, { ...first, result: from, spare: to });
  if (passes === 0) return;

  const plan = planScratch(call, Math.ceil(extent.length / size));
  clearPlan(call, plan);
  const sharing = shareSpans(call, extent, size);
  for (const pass of range(passes)) {
    const { sources } = from;
    planMerges(call, plan, {
      keys: sources.keys,
      before,
      merges: passMerges(extent, size, firstWidth, pass, passes),
      size,
    });
    mergeKernel(
      call,
      { groups: sharing.groups, threads, residentGroups },
      {
        sources,
        targets: to.targets,
        before,
        plan: storageWords(plan, "read"),
        lossless: true,
        items,
        repeats: sharing.repeats,
      },
    );
    [from, to] = [to, from];
  }
}
