// Serial gathers and scatters.
import { itemAt, shapeLength, type DType, type Shape } from "@upsweep/core";
import { Items } from "./items.ts";

/** The flat places that indices of the shape `shape` name along an axis of `length` items. */
export function placesAlong(indices: readonly number[], shape: Shape, axis: number, length: number): number[] {
  const inner = shapeLength(shape.slice(axis + 1));
  const slab = itemAt(shape, axis) * inner;
  return indices.map((index, at) => (Math.floor(at / slab) * length + index) * inner + (at % inner));
}

/** A copy of `target` with each item stored at its place, in order. */
export function scattered<D extends DType>(target: Items<D>, items: Items<D>, places: readonly number[]): Items<D> {
  const bytes = target.bytes.slice();
  places.forEach((place, index) => bytes.set(items.slice(index, index + 1).bytes, place * items.dtype.bytes));
  return new Items(target.dtype, bytes);
}

/** A copy of `target` in which each value is combined with what is at its place, in order. */
export function scatteredWith<T>(
  target: Iterable<T>,
  values: ArrayLike<T>,
  places: readonly number[],
  combine: (earlier: T, later: T) => T,
): T[] {
  const results = [...target];
  places.forEach((place, index) => (results[place] = combine(itemAt(results, place), itemAt(values, index))));
  return results;
}
