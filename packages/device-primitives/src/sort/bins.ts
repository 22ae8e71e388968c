// Lists segments by size class, on the device, so that each class gets the way of sorting that suits it.
import { forEachIndex, increment, sharedCounters, type TileRange } from "@upsweep/block-primitives";
import { range, type Extent } from "@upsweep/collective";
import { itemAt, u32, type Call } from "@upsweep/core";
import { defineKernel, defineParameter, select, storageWords, word } from "@upsweep/kernel";
import type { Parameter, U32, Words } from "@upsweep/kernel";
import { zeroWords } from "../engine/clear.ts";
import { forEachItem, forEachSpan, itemGrid, spanCount } from "../engine/tile-loop.ts";
import type { Ranges } from "../grouping/ranges.ts";
import type { SegmentGrouping } from "../grouping/segments.ts";
import type { Lines } from "./tiled-ranges.ts";

/** The segments that have items, by class. */
export interface Bins {
  of(sizeClass: U32): Lines;
  /** The items that the segments cover if they leave no gap between them, and otherwise none. */
  readonly covered: TileRange;
}

/** What the host knows of {@link Bins}. */
export interface Binned {
  readonly bins: Parameter<Bins>;
  /** How many segments are above the last limit. Their class is the number of limits. */
  readonly long: Extent;
}

// The table has these totals, then three words for each class, then each segment's start and count. The lowest
// start is kept inverted, so that it too is a maximum that begins at zero.
const [ITEMS_AT, LOWEST_AT, HIGHEST_AT, TOTALS] = [0, 1, 2, 3];

function partsOf(table: Words, classes: number) {
  const [sizes, firsts, taken] = [TOTALS, TOTALS + classes, TOTALS + 2 * classes];
  const list = table.from(headerWords(classes));
  return { sizes: table.from(sizes), firsts: table.from(firsts), taken: table.from(taken), list };
}

const headerWords = (classes: number): number => 4 * Math.ceil((TOTALS + 3 * classes) / 4);

const classOf = (count: U32, limits: readonly number[]): U32 =>
  limits.reduce((below, limit) => below.add(count.gt(limit).cast(u32)), word(0));

interface BinParameters {
  segments: Ranges;
  /** The most items of each class but the last, ascending. */
  limits: readonly number[];
  table: Words;
}

const tallyKernel = defineKernel("tallySegments", (k, { segments, limits, table }: BinParameters) => {
  const tallies = sharedCounters(k, "tallies", TOTALS + limits.length + 1);
  const own = k.variable({ items: word(0), lowest: word(0), highest: word(0) });
  forEachItem(k, segments.count, (index) => {
    const { start, count } = segments.at(index);
    k.if(count.ne(0), () => {
      increment(k, tallies.from(TOTALS), classOf(count, limits));
      const { items, lowest, highest } = own.get();
      own.set({ items: items.add(count), lowest: lowest.max(start.not()), highest: highest.max(start.add(count)) });
    });
  });
  const total = (target: Words, { items, lowest, highest }: Record<"items" | "lowest" | "highest", U32>): void => {
    target.atomic("add", ITEMS_AT, items);
    target.atomic("max", LOWEST_AT, lowest);
    target.atomic("max", HIGHEST_AT, highest);
  };
  total(tallies, own.get());
  k.barrier();
  k.if(k.thread.eq(0), () =>
    total(table, { items: tallies.load(ITEMS_AT), lowest: tallies.load(LOWEST_AT), highest: tallies.load(HIGHEST_AT) }),
  );
  forEachIndex(k, limits.length + 1, (at) => void table.atomic("add", at.add(TOTALS), tallies.load(at.add(TOTALS))));
});

/** The segments that one thread lists at a time. Neighbours stay close in their list, and so in time. */
const PER_THREAD = 4;

const listKernel = defineKernel("listSegments", (k, { segments, limits, table }: BinParameters) => {
  const classes = limits.length + 1;
  const { sizes, firsts, taken, list } = partsOf(table, classes);
  const firstOf = (sizeClass: U32): U32 =>
    range(classes).reduce((sum, other) => sum.add(select(sizeClass.gt(other), sizes.load(other), 0)), word(0));
  k.if(k.group.eq(0), () => forEachIndex(k, classes, (sizeClass) => firsts.store(sizeClass, firstOf(sizeClass))));

  const span = k.threads * PER_THREAD;
  forEachSpan(k, spanCount(segments.count, span), true, (index) =>
    k.phase(() => {
      const places = sharedCounters(k, "places", classes);
      const held = range(PER_THREAD).map((slot) => {
        const segment = segments.at(index.mul(span).add(k.thread.add(slot * k.threads)));
        const sizeClass = classOf(segment.count, limits);
        const rank = k.choose(
          segment.count.ne(0),
          () => increment(k, places, sizeClass),
          () => word(0),
        );
        return { ...segment, sizeClass, rank };
      });
      k.barrier();
      forEachIndex(k, classes, (sizeClass) => {
        const count = places.load(sizeClass);
        k.if(count.ne(0), () => places.store(sizeClass, firstOf(sizeClass).add(taken.atomic("add", sizeClass, count))));
      });
      k.barrier();
      for (const { start, count, sizeClass, rank } of held)
        k.if(count.ne(0), () => list.storeWide(places.load(sizeClass).add(rank).shl(1), [start, count]));
    }),
  );
});

const tableBins = defineParameter((_, { table, classes }: { table: Words; classes: number }): Bins => {
  const { sizes, firsts, list } = partsOf(table, classes);
  const [items, start] = [table.load(ITEMS_AT), table.load(LOWEST_AT).not()];
  const isSolid = items.ne(0).and(start.add(items).eq(table.load(HIGHEST_AT)));
  return {
    covered: { start: select(isSolid, start, 0), count: select(isSolid, items, 0) },
    of(sizeClass) {
      const first = firsts.load(sizeClass);
      return {
        count: sizes.load(sizeClass),
        at(index) {
          const entry = list.loadWide(first.add(index).shl(1), 2);
          return { start: itemAt(entry, 0), count: itemAt(entry, 1) };
        },
      };
    },
  };
});

/** The segments of one class. */
export const binOf = defineParameter((_, { bins, sizeClass }: { bins: Bins; sizeClass: number }) =>
  bins.of(word(sizeClass)),
);

/** Lists disjoint segments of an array of `items` items. `limits` is the most items of each class, ascending. */
export function binSegments(call: Call, grouping: SegmentGrouping, items: number, limits: readonly number[]): Binned {
  const classes = limits.length + 1;
  const most = Math.min(grouping.extent.length, items);
  const table = call.scratch(u32, headerWords(classes) + 2 * most);
  zeroWords(call, table, headerWords(classes));
  const grid = itemGrid(call, Math.ceil(grouping.extent.length / PER_THREAD));
  const parameters = { segments: grouping.ranges, limits, table: storageWords(table, "write") };
  tallyKernel(call, grid, parameters);
  listKernel(call, grid, parameters);
  const longAt = TOTALS + limits.length;
  return {
    bins: tableBins({ table: storageWords(table, "read"), classes }),
    long: {
      length: Math.min(most, Math.floor(items / ((limits.at(-1) ?? 0) + 1))),
      deviceCount: { cell: table.slice(longAt, longAt + 1), checked: true },
    },
  };
}
