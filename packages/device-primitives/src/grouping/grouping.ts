// Turns the options `axis` and `segments` into one of three ways to group an array's items.
import type { Extent } from "@upsweep/collective";
import { formatShape, UpsweepError, type Call, type Shape } from "@upsweep/core";
import { linesAlong, type AxisLines } from "../engine/axis.ts";
import type { GroupingOptions } from "./options.ts";
import { resolveSegments, type SegmentGrouping } from "./segments.ts";

/** All items as one contiguous line. */
export interface FlatGrouping {
  readonly kind: "flat";
  /** The axis that the line lies along, if one was chosen. All others have the extent 1. */
  readonly axis: number | undefined;
}

/** Any number of lines but one, of any length. Such an array has no count on the device. */
export interface LineGrouping extends AxisLines {
  readonly kind: "lines";
}

export type Grouping = FlatGrouping | LineGrouping | SegmentGrouping;

/** What a primitive asks of its grouping. */
export interface GroupingRules {
  /** What is one group when neither option is given. */
  readonly byDefault: "all items" | "last axis";
  /** Whether segments may share items. */
  readonly overlap: "allowed" | "refused";
}

/** Checks the options for an array of this shape and extent. For segments, it launches their check on the device. */
export function resolveGrouping(
  call: Call,
  shape: Shape,
  extent: Extent,
  { axis, segments }: GroupingOptions,
  { byDefault, overlap }: GroupingRules,
): Grouping {
  if (segments !== undefined) {
    if (axis !== undefined) throw new UpsweepError("argument", `${call.name}: pass either axis or segments, not both.`);
    if (shape.length === 1) return resolveSegments(call, extent, segments, overlap === "refused");
    throw new UpsweepError(
      "shape",
      `${call.name}: segments split an array of one axis, not the shape ${formatShape(shape)}. Use reshape, or the option axis.`,
    );
  }
  if (axis === undefined && (byDefault === "all items" || shape.length === 0)) return { kind: "flat", axis };
  const lines = linesAlong(call, shape, axis);
  return lines.outer * lines.inner === 1 ? { kind: "flat", axis: lines.axis } : { kind: "lines", ...lines };
}

/** The shape with an axis replaced by these extents, or by none. Without an axis, the whole shape is replaced. */
export function replaceAxis(shape: Shape, axis: number | undefined, ...extents: number[]): Shape {
  return axis === undefined ? extents : [...shape.slice(0, axis), ...extents, ...shape.slice(axis + 1)];
}
