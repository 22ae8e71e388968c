import { select, word, type Bool, type Builder, type Item, type U32 } from "@upsweep/kernel";
import type { SharedItems } from "./shared-items.ts";

/**
 * Sorts the first `count` shared items, of which no two may be equal. Its cost follows `count` and not a tile's size,
 * which suits a few items. It begins and ends with a barrier. Every thread must call it.
 */
export function blockBitonicSort<T extends Item>(
  k: Builder,
  items: SharedItems<T>,
  count: U32,
  before: (a: T, b: T) => Bool,
): void {
  // Every exchange moves the lesser item down, so the missing items act as the greatest and need no padding.
  const exchange = (distance: U32, flipped: U32): void => {
    const order = (pair: U32): void => {
      const left = pair.add(pair.and(distance.neg()));
      const right = left.xor(flipped);
      k.breakIf(left.ge(count));
      k.if(right.lt(count), () => {
        const [first, second] = [items.load(left), items.load(right)];
        k.if(before(second, first), () => {
          items.store(left, second);
          items.store(right, first);
        });
      });
    };
    k.for(k.thread, count, order, k.threads);
    k.barrier();
  };

  const steps = k.variable({ sorted: word(1), distance: word(1) });
  k.barrier();
  k.loop(() => {
    const { sorted, distance } = steps.get();
    k.breakIf(sorted.ge(count));
    const doubled = sorted.shl(1);
    exchange(distance, select(distance.eq(sorted), doubled.sub(1), distance));
    steps.set(select(distance.eq(1), { sorted: doubled, distance: doubled }, { sorted, distance: distance.shr(1) }));
  });
}
