// An array of any rank as lines along one of its axes.
import { describeValue, formatShape, itemAt, shapeLength, UpsweepError, type Call, type Shape } from "@upsweep/core";

/** A shape as `[outer, length, inner]`. The items of a line are `inner` apart. */
export interface AxisLines {
  /** Counted from the first. */
  readonly axis: number;
  readonly outer: number;
  readonly length: number;
  readonly inner: number;
}

/** Checks the option `axis`, which is negative from the end and by default the last. */
export function linesAlong(call: Call, shape: Shape, given: unknown = -1): AxisLines {
  const rank = shape.length;
  if (typeof given !== "number" || !Number.isInteger(given) || given < -rank || given >= rank) {
    const remedy = rank === 0 ? "Use reshape([1]) first." : `Pass a whole number from ${-rank} to ${rank - 1}.`;
    throw new UpsweepError(
      "argument",
      `${call.name}: the shape ${formatShape(shape)} has no axis ${describeValue(given)}. ${remedy}`,
    );
  }
  const axis = (given + rank) % rank;
  return {
    axis,
    outer: shapeLength(shape.slice(0, axis)),
    length: itemAt(shape, axis),
    inner: shapeLength(shape.slice(axis + 1)),
  };
}
