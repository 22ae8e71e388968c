import type { Semigroup } from "@upsweep/collective";
import type { Item, Subgroup, U32 } from "@upsweep/kernel";
import { prepend } from "./maybe.ts";

/**
 * The inclusive scan of `count` participants, of which this is number `index`, in log2(count) steps.
 * `fetch` gives the item of the participant `distance` before this one, or any other's if there is none.
 */
export function scanByDoubling<T extends Item>(
  operator: Semigroup<T>,
  item: T,
  index: U32,
  count: number,
  fetch: (item: T, distance: number) => T,
): T {
  let scanned = item;
  for (let distance = 1; distance < count; distance *= 2) {
    scanned = prepend(operator, { present: index.ge(distance), value: fetch(scanned, distance) }, scanned);
  }
  return scanned;
}

/** The inclusive scan within each aligned span of `lanes` lanes, a power of two. */
export function subgroupScan<T extends Item>(
  subgroup: Subgroup,
  item: T,
  operator: Semigroup<T>,
  lanes = subgroup.width,
): T {
  const index = subgroup.lane.and(lanes - 1);
  return scanByDoubling(operator, item, index, lanes, (held, distance) =>
    subgroup.shuffle(held, subgroup.lane.sub(distance)),
  );
}
