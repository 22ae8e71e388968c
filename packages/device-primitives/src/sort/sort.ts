// The public sorts.
import { resolveRadixKey, type OrderOptions } from "@upsweep/collective";
import {
  checkOptions,
  runCall,
  u32,
  type Call,
  type DeviceArray,
  type DType,
  type IndexArray,
  type OptionTypes,
} from "@upsweep/core";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { checkOneAxis, commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { wordsMoved, type SortJob } from "./job.ts";
import { PASS_BUFFERS } from "./passes.ts";
import { radixReadsFirst, radixSort } from "./radix.ts";

/** Keys with the value of each. */
export interface Pairs<K extends DType, V extends DType> {
  readonly keys: DeviceArray<K>;
  readonly values: DeviceArray<V>;
}

/** `K` is the keys' type, and `Out` the form of the result. */
export interface SortOptions<K extends DType, Out> extends OrderOptions<K> {
  /** Where to write the result. It may be the input. */
  readonly out?: Out | undefined;
}

const SORT_OPTIONS: OptionTypes<SortOptions<DType, unknown>> = {
  descending: "boolean",
  nans: "any",
  bits: "any",
  by: "function",
  out: "object",
};

function runSort<K extends DType>(call: Call, job: SortJob, options: SortOptions<K, unknown>): void {
  const { extent, keys, sortedKeys, values } = job;
  checkOneAxis(call, keys);
  const key = resolveRadixKey(call, keys.dtype, options);
  const inputs = { keys, values: values?.source === "indices" ? undefined : values?.source };
  const outputs = { keys: sortedKeys, values: values?.target };
  // Where the keys are not wanted, the passes still write them.
  const otherBuffers = PASS_BUFFERS + key.bufferCount + (sortedKeys === undefined ? 2 : 0);
  const readsFirst = radixReadsFirst(call, wordsMoved(job), key, extent.length);
  staged(call, { inputs, extent, outputs, otherBuffers, readsFirst }, (from, to) => {
    radixSort(
      call,
      {
        extent,
        keys: from.keys,
        sortedKeys: to.keys,
        values: to.values && { source: from.values ?? "indices", target: to.values },
      },
      key,
    );
  });
}

/** The items in ascending order. Equal items keep their order. */
export function sort<D extends DType>(x: DeviceArray<D>, options: SortOptions<D, DeviceArray<D>> = {}): DeviceArray<D> {
  checkOptions("sort", options, SORT_OPTIONS);
  return runCall("sort", { x }, (call) => {
    const extent = commonExtent(call, { x });
    const sortedKeys = destination(call, "out", options.out, x.dtype, x.shape, extent.deviceCount);
    runSort(call, { extent, keys: x, sortedKeys, values: undefined }, options);
    return sortedKeys;
  });
}

/** The indices that put the items in order. Those of equal items ascend. */
export function argsort<D extends DType>(x: DeviceArray<D>, options: SortOptions<D, IndexArray> = {}): IndexArray {
  checkOptions("argsort", options, SORT_OPTIONS);
  return runCall("argsort", { x }, (call) => {
    const extent = commonExtent(call, { x });
    const target = destination(call, "out", options.out, u32, x.shape, extent.deviceCount);
    runSort(call, { extent, keys: x, sortedKeys: undefined, values: { source: "indices", target } }, options);
    return target;
  });
}

/** The keys in order, each with its value. Equal keys keep their order. */
export function sortByKey<K extends DType, V extends DType>(
  keys: DeviceArray<K>,
  values: DeviceArray<V>,
  options: SortOptions<K, Outs<Pairs<K, V>>> = {},
): Pairs<K, V> {
  checkOptions("sortByKey", options, SORT_OPTIONS);
  return runCall("sortByKey", { keys, values }, (call) => {
    checkOuts(call, options.out, ["keys", "values"]);
    const extent = commonExtent(call, { keys, values });
    const sortedKeys = destination(call, "out.keys", options.out?.keys, keys.dtype, keys.shape, extent.deviceCount);
    const target = destination(call, "out.values", options.out?.values, values.dtype, values.shape, extent.deviceCount);
    runSort(call, { extent, keys, sortedKeys, values: { source: values, target } }, options);
    return { keys: sortedKeys, values: target };
  });
}
