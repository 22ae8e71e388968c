// The public sorts.
import { resolveRadixKey } from "@upsweep/collective";
import {
  checkOptions,
  regionsOverlap,
  runCall,
  u32,
  type Call,
  type DeviceArray,
  type DType,
  type IndexArray,
} from "@upsweep/core";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { resolveComparator, type Order } from "../merge/order.ts";
import { isGrouped, sameItems, type SortJob } from "./job.ts";
import { MERGE_SORT_BUFFERS, mergeSort, mergeSortsInPlace } from "./merge-sort.ts";
import { GROUPED_SORT_OPTIONS, sortGrouping, type GroupedSortOptions } from "./options.ts";
import { PASS_BUFFERS } from "./passes.ts";
import { radixReadsFirst, radixSort } from "./radix.ts";

/** Keys with the value of each. */
export type Pairs<K extends DType, V extends DType> = {
  readonly keys: DeviceArray<K>;
  readonly values: DeviceArray<V>;
};

/** One of the two algorithms, with its order resolved. */
interface Method {
  /** The buffers that its kernels bind beside the job's arrays. */
  readonly otherBuffers: number;
  readonly readsFirst: boolean;
  run(job: SortJob): void;
}

function methodFor<K extends DType>(call: Call, job: SortJob, order: Order<K>): Method {
  if (order.compare !== undefined) {
    const { bufferCount, relate } = resolveComparator(call, job.keys.dtype, order);
    return {
      otherBuffers: MERGE_SORT_BUFFERS + bufferCount,
      readsFirst: mergeSortsInPlace(job),
      run: (safe) => mergeSort(call, safe, relate),
    };
  }
  const key = resolveRadixKey(call, job.keys.dtype, order);
  return {
    otherBuffers: PASS_BUFFERS + Number(isGrouped(job.grouping)) + key.bufferCount,
    readsFirst: radixReadsFirst(call, job, key),
    run: (safe) => radixSort(call, safe, key),
  };
}

/** Whether each result is its own input or overlaps none, so that lines sorted early spoil no later one. */
function linesStayApart({ keys, sortedKeys, values }: SortJob): boolean {
  const read = [keys, values?.source].flatMap((array) => (typeof array === "object" ? array.regions() : []));
  const isApart = (target: DeviceArray): boolean =>
    !target.regions().some((region) => read.some((other) => regionsOverlap(region, other)));
  return (
    (sortedKeys === undefined || sameItems(keys, sortedKeys) || isApart(sortedKeys)) &&
    (values === undefined || sameItems(values.source, values.target) || isApart(values.target))
  );
}

/** Sorts a job whose arrays may overlap or be zips. This is the entry for other primitives too. */
export function runSort<K extends DType>(call: Call, job: SortJob, order: Order<K>): void {
  const { extent, grouping, keys, sortedKeys, values } = job;
  const method = methodFor(call, job, order);
  const inputs = { keys, values: values?.source === "indices" ? undefined : values?.source };
  const outputs = { keys: sortedKeys, values: values?.target };
  // Where the keys are not wanted, the passes still write them.
  const otherBuffers = method.otherBuffers + (sortedKeys === undefined ? 2 : 0);
  const readsFirst = method.readsFirst && (!isGrouped(grouping) || linesStayApart(job));
  staged(call, { inputs, extent, outputs, otherBuffers, readsFirst }, (from, to) =>
    method.run({
      extent,
      grouping,
      keys: from.keys,
      sortedKeys: to.keys,
      values: to.values && { ...values, source: from.values ?? "indices", target: to.values },
    }),
  );
}

/** The items in ascending order, along the last axis unless told otherwise. Equal items keep their order. */
export function sort<D extends DType>(
  x: DeviceArray<D>,
  options: GroupedSortOptions<D, DeviceArray<D>> = {},
): DeviceArray<D> {
  checkOptions("sort", options, GROUPED_SORT_OPTIONS);
  return runCall("sort", { x }, (call) => {
    const extent = commonExtent(call, { x });
    const sortedKeys = destination(call, "out", options.out, x.dtype, x.shape, extent.deviceCount);
    const grouping = sortGrouping(call, x.shape, extent, options);
    runSort(call, { extent, grouping, keys: x, sortedKeys, values: undefined }, options);
    return sortedKeys;
  });
}

/** The indices that put the items in order, counted within each line or segment. Those of equal items ascend. */
export function argsort<D extends DType>(
  x: DeviceArray<D>,
  options: GroupedSortOptions<D, IndexArray> = {},
): IndexArray {
  checkOptions("argsort", options, GROUPED_SORT_OPTIONS);
  return runCall("argsort", { x }, (call) => {
    const extent = commonExtent(call, { x });
    const target = destination(call, "out", options.out, u32, x.shape, extent.deviceCount);
    const grouping = sortGrouping(call, x.shape, extent, options);
    const values = { source: "indices", target, relative: isGrouped(grouping) } as const;
    runSort(call, { extent, grouping, keys: x, sortedKeys: undefined, values }, options);
    return target;
  });
}

/** The keys in order, each with its value. Equal keys keep their order. */
export function sortByKey<K extends DType, V extends DType>(
  keys: DeviceArray<K>,
  values: DeviceArray<V>,
  options: GroupedSortOptions<K, Outs<Pairs<K, V>>> = {},
): Pairs<K, V> {
  checkOptions("sortByKey", options, GROUPED_SORT_OPTIONS);
  return runCall("sortByKey", { keys, values }, (call) => {
    checkOuts(call, options.out, ["keys", "values"]);
    const extent = commonExtent(call, { keys, values });
    const sortedKeys = destination(call, "out.keys", options.out?.keys, keys.dtype, keys.shape, extent.deviceCount);
    const target = destination(call, "out.values", options.out?.values, values.dtype, values.shape, extent.deviceCount);
    const grouping = sortGrouping(call, keys.shape, extent, options);
    runSort(call, { extent, grouping, keys, sortedKeys, values: { source: values, target } }, options);
    return { keys: sortedKeys, values: target };
  });
}
