// Lines and segments as lists of indices, and serial results for each.
import { range } from "@upsweep/collective";
import { itemAt, shapeLength, type DType, type Shape } from "@upsweep/core";
import { Items } from "./items.ts";

/** The flat indices of one line or segment. */
export type Group = readonly number[];

/** The lines along an axis, in the order of their results. */
export function groupsAlong(shape: Shape, axis: number): Group[] {
  const place = (axis + shape.length) % shape.length;
  const [length, inner] = [itemAt(shape, place), shapeLength(shape.slice(place + 1))];
  return range(shapeLength(shape.slice(0, place)) * inner).map((line) =>
    range(length).map((at) => (Math.floor(line / inner) * length + at) * inner + (line % inner)),
  );
}

/** The items from each begin up to its end. */
export function groupsBetween(begins: readonly number[], ends: readonly number[]): Group[] {
  return begins.map((begin, segment) => range(itemAt(ends, segment) - begin).map((at) => begin + at));
}

/** `background`, with what `transform` makes of each group at that group's first indices. */
export function overGroups<D extends DType>(
  items: Items<D>,
  groups: readonly Group[],
  background: Items,
  transform: (group: Items<D>) => Items,
): Items {
  const { dtype } = background;
  const bytes = background.bytes.slice();
  for (const group of groups) {
    const results = transform(items.gather(group));
    for (const at of range(results.length)) bytes.set(results.slice(at, at + 1).bytes, itemAt(group, at) * dtype.bytes);
  }
  return new Items(dtype, bytes);
}

/** The one item that `transform` makes of each group. */
export function perGroup<D extends DType>(
  items: Items<D>,
  groups: readonly Group[],
  dtype: DType,
  transform: (group: Items<D>) => Items,
): Items {
  return new Items(dtype, Uint8Array.from(groups.flatMap((group) => [...transform(items.gather(group)).bytes])));
}
