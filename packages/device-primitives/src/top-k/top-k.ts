// The public selections.
import { lengthOf, resolveRadixKey, type Extent, type OrderOptions } from "@upsweep/collective";
import {
  checkOptions,
  runCall,
  shapeLength,
  u32,
  UpsweepError,
  type Call,
  type DeviceArray,
  type DeviceCount,
  type DType,
  type OptionTypes,
  type Shape,
} from "@upsweep/core";
import { defineKernel, storageWords, type U32, type Words } from "@upsweep/kernel";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { checkWholeNumber } from "../engine/whole-number.ts";
import type { Selection } from "../reduce/arg-extreme.ts";
import type { Pairs } from "../sort/sort.ts";
import type { Targets } from "./job.ts";
import { equalLines } from "./lines.ts";
import { SELECT_BUFFERS, selectBest } from "./select.ts";

/** `K` is the keys' type, and `Result` the form of the result. */
export interface TopKOptions<K extends DType, Result> extends Pick<OrderOptions<K>, "nans" | "by"> {
  /** Takes the least items instead of the greatest. */
  readonly smallest?: boolean | undefined;
  /** Set to false to get the same items in input order. */
  readonly sorted?: boolean | undefined;
  /** Where to write the result. */
  readonly out?: Outs<Result> | undefined;
}

const TOP_K_OPTIONS: OptionTypes<TopKOptions<DType, unknown>> = {
  smallest: "boolean",
  sorted: "boolean",
  nans: "any",
  by: "function",
  out: "object",
};

const countKernel = defineKernel("countChosen", (_, { length, count }: { length: U32; count: Words }) =>
  count.store(0, length),
);

/** The shape of the result, and its count where the input's is on the device. */
function resultOf(call: Call, shape: Shape, extent: Extent, k: number): [Shape, DeviceCount | undefined] {
  checkWholeNumber(call, "k", k);
  const length = shape.at(-1);
  if (length === undefined)
    throw new UpsweepError("shape", `${call.name}: the array has no axis. Use reshape([1]) first.`);
  if (k >= length) return [shape, extent.deviceCount];
  const count = extent.deviceCount && call.count();
  if (count !== undefined) {
    const parameters = { length: lengthOf({ ...extent, length: k }), count: storageWords(count.cell, "write") };
    countKernel(call, { groups: 1, threads: 1 }, parameters);
  }
  return [[...shape.slice(0, -1), k], count];
}

function runTopK<K extends DType>(
  call: Call,
  inputs: { keys: DeviceArray; values: DeviceArray | undefined },
  extent: Extent,
  { keys, values }: Targets,
  { smallest = false, sorted = true, nans, by }: Omit<TopKOptions<K, unknown>, "out">,
): void {
  const key = resolveRadixKey(call, inputs.keys.dtype, { descending: !smallest, nans, by });
  if (keys.length === 0) return;
  const lines = equalLines(shapeLength(keys.shape.slice(0, -1)), extent, keys);
  staged(
    call,
    { inputs, extent, outputs: { keys, values }, otherBuffers: SELECT_BUFFERS + key.bufferCount },
    (from, targets) => selectBest(call, { ...from, lines, key, targets, sorted }),
  );
}

/**
 * The `k` greatest items along the last axis and their indices in it, best first. Of equal items the earliest
 * wins, and NaN is the greatest value. `k` is clamped to the length.
 */
export function topK<D extends DType>(
  x: DeviceArray<D>,
  k: number,
  options: TopKOptions<D, Selection<D>> = {},
): Selection<D> {
  checkOptions("topK", options, TOP_K_OPTIONS);
  return runCall("topK", { x }, (call) => {
    checkOuts(call, options.out, ["values", "indices"]);
    const extent = commonExtent(call, { x });
    const result = resultOf(call, x.shape, extent, k);
    const values = destination(call, "out.values", options.out?.values, x.dtype, ...result);
    const indices = destination(call, "out.indices", options.out?.indices, u32, ...result);
    runTopK(call, { keys: x, values: undefined }, extent, { keys: values, values: indices }, options);
    return { values, indices };
  });
}

/** The keys that {@link topK} would choose, each with its value. */
export function topKByKey<K extends DType, V extends DType>(
  keys: DeviceArray<K>,
  values: DeviceArray<V>,
  k: number,
  options: TopKOptions<K, Pairs<K, V>> = {},
): Pairs<K, V> {
  checkOptions("topKByKey", options, TOP_K_OPTIONS);
  return runCall("topKByKey", { keys, values }, (call) => {
    checkOuts(call, options.out, ["keys", "values"]);
    const extent = commonExtent(call, { keys, values });
    const result = resultOf(call, keys.shape, extent, k);
    const chosen = {
      keys: destination(call, "out.keys", options.out?.keys, keys.dtype, ...result),
      values: destination(call, "out.values", options.out?.values, values.dtype, ...result),
    };
    runTopK(call, { keys, values }, extent, chosen, options);
    return chosen;
  });
}
