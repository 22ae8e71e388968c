// What reductions share: how their items are grouped, the result that follows, and which groups can be empty.
import type { Extent } from "@upsweep/collective";
import { UpsweepError, type Call, type DeviceArray, type DeviceCount, type Shape } from "@upsweep/core";
import { fault, type Parameter, type Raise } from "@upsweep/kernel";
import { commonExtent } from "../engine/extent.ts";
import { replaceAxis, resolveGrouping } from "../grouping/grouping.ts";
import type { GroupingOptions } from "../grouping/options.ts";
import { foldLines } from "./fold-lines.ts";
import { foldSegments, SEGMENT_FOLD_BUFFERS } from "./fold-segments.ts";
import { FOLD_BUFFERS, foldArray, type Fold } from "./fold.ts";

/** The groups of an array's items, each of which gives one result. */
export interface Groups {
  /** That of the input. */
  readonly extent: Extent;
  /** That of the results. */
  readonly shape: Shape;
  readonly count: DeviceCount | undefined;
  /** The buffers that `fold` binds beside its input. */
  readonly bufferCount: number;
  /** Refuses an empty group now if the host can tell, or else gives the kernel a way to, with the group's index. */
  refuseEmpty(remedy: string): Parameter<Raise> | undefined;
  fold(input: DeviceArray, fold: Fold): void;
}

export function resolveGroups(call: Call, x: DeviceArray, options: GroupingOptions): Groups {
  const extent = commonExtent(call, { x });
  const grouping = resolveGrouping(call, x.shape, extent, options, { byDefault: "all items", overlap: "allowed" });
  const error = (what: string, remedy: string): UpsweepError =>
    new UpsweepError("argument", `${call.name}: ${what} is empty, so there is no result. ${remedy}`);
  if (grouping.kind === "segments") {
    return {
      extent,
      shape: [grouping.extent.length],
      count: grouping.extent.deviceCount,
      bufferCount: SEGMENT_FOLD_BUFFERS,
      refuseEmpty: (remedy) => fault((segment) => error(`segment ${segment}`, remedy)),
      fold: (input, fold) => foldSegments(call, input, grouping, fold),
    };
  }
  const isFlat = grouping.kind === "flat";
  return {
    extent,
    shape: replaceAxis(x.shape, grouping.axis),
    count: undefined,
    bufferCount: FOLD_BUFFERS,
    refuseEmpty(remedy) {
      if (x.length === 0 && (isFlat || grouping.outer * grouping.inner > 0)) {
        throw error(isFlat ? "the array" : `axis ${grouping.axis}`, remedy);
      }
      return extent.deviceCount === undefined ? undefined : fault(() => error("the array", remedy));
    },
    fold: (input, fold) => (isFlat ? foldArray(call, input, extent, fold) : foldLines(call, input, grouping, fold)),
  };
}
