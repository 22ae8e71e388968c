// What the cases of merging share: small tiles, sorted items and comparators.
import type { Comparator, OrderOptions } from "@upsweep/collective";
import { itemAt, type Device, type DType } from "@upsweep/core";
import { valuesOf, type Item, type Value } from "@upsweep/kernel";
import {
  generate,
  leavesOf,
  sortedIndices,
  useTinyTiles,
  type Distribution,
  type Items,
  type Leaf,
  type Order,
} from "../harness/index.ts";
import { decomposerOf } from "./sort-check.ts";

/** Shrinks the tiles of merges too, and gives the items that one workgroup sorts. */
export function useTinyMerges(device: Device, mostThreads = Infinity, stretches?: number): number {
  const { processor, subgroups, maxThreads } = device.capabilities;
  const threads = Math.min(Math.max(8, subgroups?.maxWidth ?? 0), maxThreads / 2, mostThreads);
  const merge =
    processor === "cpu" ? { threads: 1, sortThreads: 1, items: 50 } : { threads, sortThreads: 2 * threads, items: 3 };
  useTinyTiles(device, { merge: { ...merge, stretches } });
  return merge.sortThreads * merge.items;
}

/** Generated items, put in order. */
export function sortedItems<D extends DType>(
  dtype: D,
  length: number,
  distribution: Distribution,
  order: Order = {},
  seed = 1,
): Items<D> {
  const items = generate(dtype, length, distribution, seed);
  return items.gather(sortedIndices(items, order));
}

/** One scalar of a device item. */
export function valueAt(item: Item, { path }: Leaf): Value {
  return itemAt(valuesOf(path.reduce<Item>((part, name) => Reflect.get(part, name), item)), 0);
}

/** Orders items by their first scalar alone, so that records have ties that show. */
export function firstScalarOrder(
  dtype: DType,
  descending = false,
): { order: Order; options: { compare: Comparator<DType>; descending: boolean } } {
  const leaf = itemAt(leavesOf(dtype), 0);
  const pick = (item: Item): Value => valueAt(item, leaf);
  return { order: { fields: [leaf], descending }, options: { compare: (a, b) => pick(a).before(pick(b)), descending } };
}

/** The options that ask for a reference's order without a comparator. */
export function optionsOf({ fields, ...rest }: Order): OrderOptions {
  return { ...rest, by: fields && decomposerOf(fields) };
}
