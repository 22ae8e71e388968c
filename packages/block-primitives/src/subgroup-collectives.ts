// Scans, reductions, exchanges and sorts within a subgroup, whole or logical. Every thread of the workgroup must call each.
import type { Semigroup } from "@upsweep/collective";
import { leadingZeros, word, type Bool, type Builder, type Index, type Item, type Subgroup } from "@upsweep/kernel";
import { blockScatter } from "./exchange.ts";
import type { LogicalSubgroup } from "./logical-subgroup.ts";
import type { Maybe } from "./maybe.ts";
import { blockMergeSort } from "./merge-sort.ts";
import { scanByDoubling, subgroupScan } from "./subgroup-scan.ts";
import { blocked } from "./tile.ts";

/** The items of the earlier lanes, combined. It is absent in lane 0. */
export function subgroupExclusiveScan<T extends Item>(subgroup: Subgroup, item: T, operator: Semigroup<T>): Maybe<T> {
  const { lane } = subgroup;
  return { present: lane.ne(0), value: subgroup.shuffle(subgroupScan(subgroup, item, operator), lane.sub(1)) };
}

/** The items of the first `count` lanes, at least one, combined in order and given to every lane. */
export function subgroupReduce<T extends Item>(
  subgroup: Subgroup,
  item: T,
  operator: Semigroup<T>,
  count: Index = subgroup.width,
): T {
  return subgroup.shuffle(subgroupScan(subgroup, item, operator), word(count).sub(1));
}

/** Gives each lane the total of its segment. Lane 0 starts one, and so does each lane where `isHead` holds. */
export function subgroupSegmentedReduce<T extends Item>(
  subgroup: Subgroup,
  item: T,
  isHead: Bool,
  operator: Semigroup<T>,
): T {
  const { lane, width } = subgroup;
  const heads = subgroup.ballot(isHead);
  const sinceHead = leadingZeros(heads.shl(word(31).sub(lane))).min(lane);
  const through = scanByDoubling(operator, item, sinceHead, width, (held, distance) =>
    subgroup.shuffle(held, lane.sub(distance)),
  );
  const later = heads.shr(lane).shr(1);
  const untilHead = word(32).sub(leadingZeros(later.not().and(later.sub(1))));
  return subgroup.shuffle(through, lane.add(untilHead).min(width - 1));
}

/** The item that `lane` holds, in every lane. */
export function subgroupBroadcast<T extends Item>(subgroup: Subgroup, item: T, lane: Index = 0): T {
  return subgroup.shuffle(item, lane);
}

/** Takes a subgroup's items from blocked order to striped, or from striped to blocked. */
export function subgroupExchange<T extends Item>(
  k: Builder,
  { index, width, lane, size }: LogicalSubgroup,
  items: readonly T[],
  to: "blocked" | "striped",
): readonly T[] {
  const first = index.mul(width * items.length);
  const places = items.map((_, slot) => {
    if (to === "blocked") return first.add(size.mul(slot)).add(lane);
    const position = lane.mul(items.length).add(slot);
    return first.add(position.rem(size).mul(items.length)).add(position.div(size));
  });
  return blockScatter(k, { layout: blocked(k, items.length), items }, places).items;
}

/** Sorts the first `count` of a subgroup's blocked items stably. `before` says whether `a` sorts strictly before `b`. */
export function subgroupSort<T extends Item>(
  k: Builder,
  { width, size }: LogicalSubgroup,
  items: readonly T[],
  before: (a: T, b: T) => Bool,
  count: Index = width * items.length,
): readonly T[] {
  const tile = { layout: blocked(k, items.length), items: items.map((key) => ({ key, value: [] })) };
  const options = { before, lanes: word(width), count: size.mul(items.length).min(count) };
  return blockMergeSort(k, tile, options).items.map(({ key }) => key);
}
