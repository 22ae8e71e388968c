// Sorts a tile by a comparator: each thread sorts its own items, then ever larger groups of threads merge.
import { itemAt } from "@upsweep/core";
import { select, word, type Bool, type Builder, type Index, type Item, type U32 } from "@upsweep/kernel";
import { blockExchange } from "./exchange.ts";
import { blockGather } from "./gather.ts";
import { blockMerge, type MergeOptions } from "./merge.ts";
import { blocked, mapTile, type Tile } from "./tile.ts";

/** A key and what moves with it. Where nothing does, the value is `[]`. */
export type Keyed<K extends Item, V extends Item> = { readonly key: K; readonly value: V };

/**
 * How to sort a tile. `count`, the number of items to sort, must be the same in every thread. With `lanes`, which must
 * be fit to guard barriers, each team of that many threads sorts the first `count` of its own items.
 */
export type MergeSortOptions<K extends Item> = Pick<MergeOptions<K>, "before" | "count" | "lanes">;

/**
 * Sorts a tile of any layout stably, into blocked order. Positions past `count` end up unspecified. An inconsistent
 * comparator gives some permutation. It takes the memory of `blockMerge` for the keys. Every thread must call it.
 */
export function blockMergeSort<K extends Item, V extends Item>(
  k: Builder,
  tile: Tile<Keyed<K, V>>,
  { before, count: given, lanes }: MergeSortOptions<K>,
): Tile<Keyed<K, V>> {
  const layout = blocked(k, tile.layout.items);
  const teamStart = lanes === undefined ? word(0) : k.thread.and(lanes.neg()).mul(layout.items);
  const teamSize = lanes?.mul(layout.items);
  const count = teamStart.add(given ?? teamSize ?? layout.size);
  const { items } = blockExchange(k, tile, layout);
  const first = layout.position(0);
  const pairs = k.variable(threadSort(k, items, before, count.sub(first.min(count))));
  if (k.threads === 1) return { layout, items: pairs.get() };

  const runThreads = k.variable(word(1));
  k.loop(() => {
    const threads = runThreads.get();
    const width = threads.mul(layout.items);
    k.breakIf(width.ge(teamSize ?? count));
    const start = k.thread.and(threads.shl(1).neg()).mul(layout.items).min(count);
    const current = { layout, items: pairs.get() };
    const merged = blockMerge(
      k,
      mapTile(current, ({ key }) => key),
      { before, lanes, start, middle: start.add(width).min(count), count: start.add(width.shl(1)).min(count) },
    );
    const values = blockGather(
      k,
      mapTile(current, ({ value }) => value),
      mapTile(merged, ({ source }) => source),
    );
    pairs.set(merged.items.map(({ item }, slot) => ({ key: item, value: itemAt(values.items, slot) })));
    runThreads.set(threads.shl(1));
  });
  return { layout, items: pairs.get() };
}

/** Sorts the first `count` of one thread's items stably, in registers. */
export function threadSort<K extends Item, V extends Item>(
  k: Builder,
  pairs: readonly Keyed<K, V>[],
  before: (a: K, b: K) => Bool,
  count: Index,
): readonly Keyed<K, V>[] {
  if (pairs.length === 1) return pairs;
  const held = k.variable(pairs);
  // Odd-even transposition, since only swaps of neighbours are stable. The loop keeps the comparator's copies few.
  const transpose = (valid?: U32): void =>
    k.for(0, Math.ceil(pairs.length / 2), () => {
      const items = [...held.get()];
      for (const parity of [1, 2]) {
        for (let slot = parity; slot < items.length; slot += 2) {
          const [earlier, later] = [itemAt(items, slot - 1), itemAt(items, slot)];
          const isLess = before(later.key, earlier.key);
          const swaps = valid === undefined ? isLess : isLess.and(valid.gt(slot));
          [items[slot - 1], items[slot]] = [select(swaps, later, earlier), select(swaps, earlier, later)];
        }
      }
      held.set(items);
    });
  k.if(word(count).ge(pairs.length), transpose, () => transpose(word(count)));
  return held.get();
}
