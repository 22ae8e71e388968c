// Prefix sums under any associative operator.
import { resolveReduction, sum } from "@upsweep/collective";
import type { Accumulation, Accumulator, Combine, CustomOperator, StockOperator } from "@upsweep/collective";
import { checkOptions, runCall, type DeviceArray, type DType } from "@upsweep/core";
import { CHAIN_BUFFERS } from "../engine/chain-plan.ts";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { resolveGrouping } from "../grouping/grouping.ts";
import { scanFlat } from "./flat.ts";
import { scanLines } from "./lines.ts";
import { directionOf, scanStart, SCAN_OPTIONS, type ScanOptions } from "./options.ts";
import { RANGE_BUFFERS, scanRanges } from "./segments.ts";

/** Each item combined with all before it: a running sum, unless another operator is given. */
export function scan<D extends DType, How extends Accumulation = "widened", A extends DType = Accumulator<D, How>>(
  x: DeviceArray<D>,
  operator?: StockOperator<How>,
  options?: ScanOptions<A>,
): DeviceArray<A>;
export function scan<D extends DType, A extends DType = D>(
  x: DeviceArray<D>,
  operator: Combine<NoInfer<A>> | CustomOperator<NoInfer<A>>,
  options?: ScanOptions<A>,
): DeviceArray<A>;
export function scan(x: DeviceArray, operator: unknown = sum, options: ScanOptions<DType> = {}): DeviceArray {
  checkOptions("scan", options, SCAN_OPTIONS);
  return runCall("scan", { x }, (call) => {
    const reduction = resolveReduction(call, operator, x.dtype, options);
    const initial = scanStart(call, reduction, options);
    const extent = commonExtent(call, { x });
    const grouping = resolveGrouping(call, x.shape, extent, options, { byDefault: "last axis", overlap: "refused" });
    const out = destination(call, "out", options.out, reduction.dtype, x.shape, extent.deviceCount);
    const ownBuffers = CHAIN_BUFFERS + (grouping.kind === "segments" ? RANGE_BUFFERS : 0);
    const otherBuffers = ownBuffers + reduction.bufferCount + initial.bufferCount;
    staged(
      call,
      { inputs: { values: x }, extent, outputs: { output: out }, otherBuffers },
      ({ values }, { output }) => {
        const [pass, direction] = [{ extent, values, reduction, initial: initial.item, output }, directionOf(options)];
        if (grouping.kind === "flat") scanFlat(call, pass, direction);
        else if (grouping.kind === "lines") scanLines(call, grouping, pass, direction);
        else scanRanges(call, grouping, pass, direction);
      },
    );
    return out;
  });
}
