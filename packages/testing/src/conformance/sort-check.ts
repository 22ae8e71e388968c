// Checks the radix sorts against a serial stable sort.
import { descending, type Decomposer, type KeyFields } from "@upsweep/collective";
import type { Device, DType } from "@upsweep/core";
import { argsort, sort, sortByKey } from "@upsweep/device-primitives";
import { expectItems, Items, sortedIndices, type KeyField, type Order } from "../harness/index.ts";

/** The decomposer that picks these fields. */
export function decomposerOf(fields: readonly KeyField[]): Decomposer<DType> {
  const pick = (item: KeyFields, [name, ...rest]: readonly string[]): KeyFields =>
    name === undefined ? item : pick(Reflect.get(item, name), rest);
  return (item) =>
    fields.map((field) => (field.descending === true ? descending(pick(item, field.path)) : pick(item, field.path)));
}

/** What to check: `sort`, `argsort`, or `sortByKey` with these values. */
export type SortForm = "sort" | "argsort" | Items;

/** Checks sorts of one input in one order. */
export async function checkSorts(device: Device, keys: Items, forms: readonly SortForm[], order: Order = {}) {
  const { fields, ...rest } = order;
  const options = { ...rest, by: fields && decomposerOf(fields) };
  const indices = sortedIndices(keys, order);
  const x = keys.upload(device);
  const label = `${keys.length} keys with ${JSON.stringify(rest)}`;
  for (const form of forms) {
    if (form === "sort") await expectItems(sort(x, options), keys.gather(indices), `sort of ${label}`);
    else if (form === "argsort") await expectItems(argsort(x, options), Items.indices(indices), `argsort of ${label}`);
    else {
      const sorted = sortByKey(x, form.upload(device), options);
      await expectItems(sorted.keys, keys.gather(indices), `The keys of sortByKey of ${label}`);
      await expectItems(sorted.values, form.gather(indices), `The ${form.dtype.name} of sortByKey of ${label}`);
    }
  }
  await expectItems(x, keys, `The input of ${label}`);
}
