import { readOne, type Reader } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { defineParameter } from "@upsweep/kernel";

/** Reads `items` at the places that `indices` gives, which must be in range. */
export const gathered = defineParameter((_, { items, indices }: { items: Reader; indices: Reader }): Reader => ({
  dtype: items.dtype,
  readRun: (index, count) => indices.readRun(index, count).map((raw) => readOne(items, itemAt(raw, 0))),
}));
