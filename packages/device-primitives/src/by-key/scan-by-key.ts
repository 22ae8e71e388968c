import {
  reader,
  resolveReduction,
  sum,
  type Accumulation,
  type Accumulator,
  type Combine,
  type CustomOperator,
  type Equality,
  type StockOperator,
} from "@upsweep/collective";
import { checkOptions, runCall, UpsweepError, type DeviceArray, type DType } from "@upsweep/core";
import { CHAIN_BUFFERS } from "../engine/chain-plan.ts";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { resolveGrouping } from "../grouping/grouping.ts";
import { withoutSegments } from "../grouping/options.ts";
import { scanLines } from "../scan/lines.ts";
import { SCAN_OPTIONS, scanStart, type ScanOptions } from "../scan/options.ts";
import { byHeads, byRuns } from "./run-starts.ts";
import { backwards, scanSegments } from "./segmented-scan.ts";

/** `K` is the keys' type and `A` the accumulator's. The options of `scan` apply to each run, which `reverse` keeps. */
export interface ScanByKeyOptions<K extends DType, A extends DType> extends Omit<ScanOptions<A>, "segments"> {
  /** Whether a key continues the run of the one before it. By default keys are equal as they are for `sort`. */
  readonly equal?: Equality<NoInfer<K>> | undefined;
  /** Takes the keys as flags: each that is not zero starts a run. */
  readonly heads?: boolean | undefined;
}

/** Each value combined with those before it in its run of equal neighbouring keys. */
export function scanByKey<
  K extends DType,
  V extends DType,
  How extends Accumulation = "widened",
  A extends DType = Accumulator<V, How>,
>(
  keys: DeviceArray<K>,
  values: DeviceArray<V>,
  operator?: StockOperator<How>,
  options?: ScanByKeyOptions<K, A>,
): DeviceArray<A>;
export function scanByKey<K extends DType, V extends DType, A extends DType = V>(
  keys: DeviceArray<K>,
  values: DeviceArray<V>,
  operator: Combine<NoInfer<A>> | CustomOperator<NoInfer<A>>,
  options?: ScanByKeyOptions<K, A>,
): DeviceArray<A>;
export function scanByKey(
  keys: DeviceArray,
  values: DeviceArray,
  operator: unknown = sum,
  options: ScanByKeyOptions<DType, DType> = {},
): DeviceArray {
  checkOptions("scanByKey", options, { ...withoutSegments(SCAN_OPTIONS), equal: "function", heads: "boolean" });
  const [exclusive, reverse, heads] = [options.exclusive === true, options.reverse === true, options.heads === true];
  if (heads && options.equal !== undefined) {
    throw new UpsweepError("argument", "scanByKey: head flags are not compared. Pass either heads or equal.");
  }
  return runCall("scanByKey", { keys, values }, (call) => {
    const runs = heads ? byHeads(call, keys.dtype, reverse) : byRuns(call, keys.dtype, options.equal, reverse);
    const reduction = resolveReduction(call, operator, values.dtype, options);
    const initial = scanStart(call, reduction, options);
    const extent = commonExtent(call, { keys, values });
    const grouping = resolveGrouping(call, values.shape, extent, options, {
      byDefault: "last axis",
      overlap: "refused",
    });
    const out = destination(call, "out", options.out, reduction.dtype, values.shape, extent.deviceCount);
    const otherBuffers = CHAIN_BUFFERS + runs.bufferCount + reduction.bufferCount + initial.bufferCount;
    staged(call, { inputs: { keys, values }, extent, outputs: { output: out }, otherBuffers }, (from, { output }) => {
      // Seen from the end, a run starts one item after each head flag.
      const starts = runs.of(from.keys, reverse ? backwards(from.keys, extent, heads ? 1 : 0) : undefined);
      const pass = { extent, starts, values: from.values, reduction, initial: initial.item, output };
      if (grouping.kind !== "lines") return scanSegments(call, pass, { exclusive, reverse });
      const inOrder = reverse ? backwards(from.keys, extent) : reader(from.keys);
      scanLines(call, grouping, pass, { exclusive, reverse }, { starts, keys: inOrder, continues: runs.continues });
    });
    return out;
  });
}
