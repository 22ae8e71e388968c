import {
  resolveReduction,
  sum,
  type Accumulation,
  type Accumulator,
  type Combine,
  type CustomOperator,
  type Equality,
  type StockOperator,
} from "@upsweep/collective";
import { checkOptions, runCall, type DeviceArray, type DType } from "@upsweep/core";
import { canBind, compact, COMPACT_BUFFERS } from "../compact/compact.ts";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { checkOneAxis, commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { withoutSegments } from "../grouping/options.ts";
import { initialOf, REDUCE_OPTIONS, type ReduceOptions } from "../reduce/options.ts";
import type { Pairs } from "../sort/sort.ts";
import { linesOfValues, reduceRunsAlong } from "./along-axis.ts";
import { byRuns } from "./run-starts.ts";
import { reduceSegments } from "./segmented-reduce.ts";

/** `K` is the keys' type and `A` the accumulator's. `initial` comes before the first value of every run. */
export interface ReduceByKeyOptions<K extends DType, A extends DType> extends Omit<
  ReduceOptions<A>,
  "out" | "segments"
> {
  /**
   * The axis of the values that the keys lie along: by default the last. Values of several axes keep their shape,
   * with `keys.count` totals at the start of each line, and zeros after.
   */
  readonly axis?: number | undefined;
  /** Whether a key continues the run of the one before it. By default keys are equal as they are for `sort`. */
  readonly equal?: Equality<NoInfer<K>> | undefined;
  /** Where to write the result: arrays as long as the input, which they may be. */
  readonly out?: Outs<Pairs<NoInfer<K>, NoInfer<A>>> | undefined;
}

/** The first key and the combined values of each run of equal neighbouring keys. The count stays on the device. */
export function reduceByKey<
  K extends DType,
  V extends DType,
  How extends Accumulation = "widened",
  A extends DType = Accumulator<V, How>,
>(
  keys: DeviceArray<K>,
  values: DeviceArray<V>,
  operator?: StockOperator<How>,
  options?: ReduceByKeyOptions<K, A>,
): Pairs<K, A>;
export function reduceByKey<K extends DType, V extends DType, A extends DType = V>(
  keys: DeviceArray<K>,
  values: DeviceArray<V>,
  operator: Combine<NoInfer<A>> | CustomOperator<NoInfer<A>>,
  options?: ReduceByKeyOptions<K, A>,
): Pairs<K, A>;
export function reduceByKey(
  keys: DeviceArray,
  values: DeviceArray,
  operator: unknown = sum,
  options: ReduceByKeyOptions<DType, DType> = {},
): Pairs<DType, DType> {
  checkOptions("reduceByKey", options, { ...withoutSegments(REDUCE_OPTIONS), equal: "function", out: "object" });
  return runCall("reduceByKey", { keys, values }, (call) => {
    checkOuts(call, options.out, ["keys", "values"]);
    checkOneAxis(call, keys);
    const runs = byRuns(call, keys.dtype, options.equal);
    const reduction = resolveReduction(call, operator, values.dtype, options);
    const initial = initialOf(call, reduction, options.initial);
    const lines = linesOfValues(call, keys, values, options.axis);
    const extent = commonExtent(call, lines === undefined ? { keys, values } : { keys });
    const count = call.count();
    const [shape, valueCount] = lines === undefined ? [[keys.length], count] : [values.shape, undefined];
    const outputs = {
      keys: destination(call, "out.keys", options.out?.keys, keys.dtype, [keys.length], count),
      values: destination(call, "out.values", options.out?.values, reduction.dtype, shape, valueCount),
    };
    const otherBuffers = COMPACT_BUFFERS + runs.bufferCount + reduction.bufferCount + initial.bufferCount;
    if (lines !== undefined) {
      const inputs = { keys, extent, runs, values, lines, reduction, initial: initial.item };
      reduceRunsAlong(call, inputs, { ...outputs, count }, otherBuffers);
      return outputs;
    }
    staged(call, { inputs: { keys, values }, extent, outputs, otherBuffers }, (from, to) => {
      const starts = runs.of(from.keys);
      const pass = { extent, starts, values: from.values, reduction, initial: initial.item, output: to.values };
      if (canBind(call, [from.keys, from.values, to.keys, to.values], otherBuffers)) {
        return reduceSegments(call, pass, { target: to.keys, count });
      }
      // Callbacks that read arrays can leave no binding for the keys, which then take a pass of their own.
      compact(call, extent, { ...starts, columns: ["marked"], parts: [{ targets: [to.keys], count }] });
      reduceSegments(call, pass);
    });
    return outputs;
  });
}
