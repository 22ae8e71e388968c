import { describeValue, UpsweepError } from "./errors.ts";

/** The extent of each axis, row-major. A scalar has the shape `[]`. */
export type Shape = readonly number[];

/** The most items in an array. The gap below 2^31 lets a kernel round a length up to whole tiles. */
export const MAX_LENGTH = 2 ** 31 - 2 ** 20;

/** The number of items in a shape. */
export function shapeLength(shape: Shape): number {
  return shape.reduce((product, extent) => product * extent, 1);
}

/** Whether two shapes have the same extents. */
export function sameShape(a: Shape, b: Shape): boolean {
  return a.length === b.length && a.every((extent, axis) => extent === b[axis]);
}

/** A shape as text, for messages. */
export function formatShape(shape: Shape): string {
  return `[${shape.join(", ")}]`;
}

/** A private copy of a caller's shape, which must hold `length` items if that is given. */
export function checkShape(shape: unknown, length?: number): Shape {
  const isExtent = (extent: unknown): extent is number => Number.isSafeInteger(extent) && Number(extent) >= 0;
  if (!Array.isArray(shape) || !shape.every(isExtent)) {
    throw new UpsweepError("shape", `A shape is an array of whole numbers from 0 up, not ${describeValue(shape)}.`);
  }
  if (length !== undefined && shapeLength(shape) !== length) {
    throw new UpsweepError(
      "shape",
      `The shape ${formatShape(shape)} holds ${shapeLength(shape)} items, but there are ${length}. Pass a shape whose extents multiply to ${length}.`,
    );
  }
  return Object.freeze([...shape]);
}
