// Moves a tile of lone keys that are alike wherever they tie.
//
// A pass over such keys need not be stable: it is enough that it leaves them in order by this digit and those below.
// The keys themselves show that, so their ranks need no check of their own.
import { anyThread, blockRankLoosely, mapTile, sortNearlySorted } from "@upsweep/block-primitives";
import { writeOne, type KeyEncoder } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { word, type Builder, type U32 } from "@upsweep/kernel";
import { DIGIT_BITS } from "./digits.ts";
import { scatteringOf, type Moved, type TileWork } from "./move.ts";

/** The keys take one word each, and their digits below `place` must be in order. */
export function moveKeys(k: Builder, keys: Moved, encoder: KeyEncoder, place: U32, work: TileWork): void {
  const { range, digit } = work;
  const { sorted, ranking, resolve, indexOf, forEachHeld } = scatteringOf(k, work);
  const higherBits = word(32 - DIGIT_BITS).sub(place.mul(DIGIT_BITS));
  const orderOf = (key: U32): U32 => itemAt(encoder([key]), 0).shl(higherBits);
  const digitOf = (key: U32): U32 => orderOf(key).shr(32 - DIGIT_BITS);

  const tile = work.loadKeys();
  const ranks = blockRankLoosely(k, mapTile(tile, digit), range.count, ranking);
  const held = k.shared("sortedKeys", sorted.size);
  tile.items.forEach((key, slot) => held.store(itemAt(ranks, slot), itemAt(key, 0)));
  work.loadNext();
  resolve();

  // A word, since compilers keep a condition that outlives a branch in a byte, at some cost.
  const disordered = k.variable(word(0));
  forEachHeld(range.count, 8, (slot) => {
    const position = sorted.position(slot);
    const key = held.load(position);
    const earlier = held.load(slot === 0 ? position.max(1).sub(1) : k.thread.add(sorted.offset(slot) - 1));
    const index = indexOf(position, digitOf(key));
    return () => {
      writeOne(keys.target, index, [key]);
      disordered.set(disordered.get().or(orderOf(earlier).max(orderOf(key)).xor(orderOf(key))));
    };
  });
  const mend = (): void => {
    sortNearlySorted(k, held, range.count, { before: (a, b) => orderOf(a).lt(orderOf(b)) });
    const rewrite = (position: U32): void => {
      const key = held.load(position);
      writeOne(keys.target, indexOf(position, digitOf(key)), [key]);
    };
    k.for(k.thread, range.count, rewrite, k.threads);
  };
  k.if(
    anyThread(k, () => disordered.get().ne(0)),
    mend,
  );
}
