import { checkOptions, runCall, UpsweepError, type DeviceArray, type DType } from "@upsweep/core";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { checkIntegers } from "../engine/whole-number.ts";
import { checkRanges, copyRanges, RANGE_BUFFERS, type Ranges } from "./copy-ranges.ts";
import { stored } from "./recipe.ts";

/** `D` is the items' type. */
export interface CopyOptions<D extends DType> {
  /** Where to write. It may overlap the input, all of which is read first. */
  readonly out?: DeviceArray<D> | undefined;
  /** Copies only these ranges of flat indices, and leaves the rest of `out` as it is. They must not overlap in `out`. */
  readonly ranges?: Ranges | undefined;
}

/** The items of any array, lazy ones too, in memory of their own; or many ranges of them in `out`. */
export function copy<D extends DType>(x: DeviceArray<D>, options?: CopyOptions<D>): DeviceArray<D>;
export function copy(x: DeviceArray, options: CopyOptions<DType> = {}): DeviceArray {
  checkOptions("copy", options, { out: "object", ranges: "object" });
  const { out, ranges } = options;
  if (ranges === undefined) return stored("copy", x, out);
  if (out === undefined) throw new UpsweepError("argument", "copy: ranges need an array to go to. Pass { out }.");
  const lists = { "ranges.from": ranges.from, "ranges.to": ranges.to, "ranges.lengths": ranges.lengths };
  return runCall("copy", { x, out, ...lists }, (call) => {
    for (const [role, list] of Object.entries(lists)) checkIntegers(call, role, list);
    const [extent, listed] = [commonExtent(call, { x }), commonExtent(call, lists)];
    const result = destination(call, "out", out, x.dtype, out.shape, commonExtent(call, { out }).deviceCount);
    const from = checkRanges(call, listed, "x", extent, ranges.from, ranges.lengths);
    const to = checkRanges(call, listed, "out", result, ranges.to, from.lengths);
    const checked = { from: from.starts, to: to.starts, lengths: to.lengths };
    const staging = { inputs: { x }, extent, outputs: { result }, otherBuffers: RANGE_BUFFERS, updates: true };
    staged(call, staging, (inputs, outputs) => copyRanges(call, listed, checked, inputs.x, outputs.result));
    call.writes(result);
    return result;
  });
}
