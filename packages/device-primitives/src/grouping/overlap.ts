// Finds ranges that share items, in a few steps for each range however long it is.
//
// Two ranges overlap if they begin together or one begins inside the other. Each marks its begin in a bitmap, above
// which lie coarser ones with a bit for each word below. So a look inside a range reads two words a level.
import { bool } from "@upsweep/core";
import { constant, select, word, type Bool, type Builder, type U32, type Words } from "@upsweep/kernel";

/** Bitmaps that start at zero, finest first, for the positions below `capacity`. */
export interface BeginMarks {
  readonly words: Words;
  readonly capacity: U32;
}

/** At least the words of all levels together. */
export const beginMarkWords = (capacity: number): number => Math.ceil(capacity / 31) + 8;

/** Runs `body` on each level from the finest, until it breaks or a level has one word. */
function forEachLevel(k: Builder, { words, capacity }: BeginMarks, body: (level: Words) => void): void {
  const level = k.variable({ start: word(0), bits: capacity });
  k.loop(() => {
    const { start, bits } = level.get();
    body(words.from(start));
    const size = bits.add(31).shr(5);
    k.breakIf(size.le(1));
    level.set({ start: start.add(size), bits: size });
  });
}

/** Marks a begin, and says whether it was marked already. */
export function markBegin(k: Builder, marks: BeginMarks, begin: U32): Bool {
  const place = k.variable(begin);
  const repeated = k.variable(constant(bool, false));
  forEachLevel(k, marks, (level) => {
    const index = place.get();
    const bit = word(1).shl(index.and(31));
    const before = level.atomic("or", index.shr(5), bit);
    // Only a word's first marker climbs, so a bit that is set twice is on the finest level.
    repeated.set(before.and(bit).ne(0));
    k.breakIf(before.ne(0));
    place.set(index.shr(5));
  });
  return repeated.get();
}

/** Whether a begin is marked from `from` up to `to`. */
export function hasBeginWithin(k: Builder, marks: BeginMarks, from: U32, to: U32): Bool {
  const rest = k.variable({ low: from, high: to });
  const found = k.variable(word(0));
  forEachLevel(k, marks, (level) => {
    const { low, high } = rest.get();
    k.breakIf(low.ge(high));
    const [first, last] = [low.shr(5), high.sub(1).shr(5)];
    const head = level.atomicLoad(first).and(word(2 ** 32 - 1).shl(low.and(31)));
    const tail = level.atomicLoad(last).and(word(2 ** 32 - 1).shr(word(0).sub(high).and(31)));
    found.set(found.get().or(select(first.eq(last), head.and(tail), head.or(tail))));
    rest.set({ low: first.add(1), high: last });
  });
  return found.get().ne(0);
}
