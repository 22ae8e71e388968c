// The totals of an array's stretches, which one launch leaves for the next. No workgroup waits for another.
import {
  anyThread,
  blockLoad,
  blockReduce,
  join,
  none,
  some,
  subgroupStriped,
  type Maybe,
  type TileRange,
} from "@upsweep/block-primitives";
import type { Semigroup } from "@upsweep/collective";
import {
  mapWords,
  select,
  word,
  wordsOf,
  type Bool,
  type Builder,
  type Item,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { foldTiles } from "./fold-tiles.ts";
import { wholeRange } from "./tile-loop.ts";

/** Every thread must call each method. */
export interface StretchTotals<T extends Item> {
  /** Totals a stretch of whole tiles from its end, as far as a total that `forgetsEarlier`. */
  write(
    index: U32,
    stretch: TileRange,
    tileSize: number,
    totalOf: (tile: TileRange) => T,
    forgetsEarlier?: (total: T) => Bool,
  ): void;
  /** `start` and all that comes before a stretch. */
  before(index: U32, start: Maybe<T>): Maybe<T>;
}

export function stretchTotals<T extends Item>(
  k: Builder,
  words: Words,
  operator: Semigroup<T>,
  like: T,
): StretchTotals<T> {
  const stateWords = wordsOf(like).length;
  const slotOf = (index: U32): Words => words.from(index.mul(stateWords));
  return {
    // The tiles that are read last are the next launch's first, and may still be in the cache then.
    write(index, { start, count }, tileSize, totalOf, forgetsEarlier) {
      const later = k.variable(none(like));
      const addTile = (done: U32): void => {
        const total = totalOf({ start: start.add(count).sub(done).sub(tileSize), count: word(tileSize) });
        const { present, value } = later.get();
        later.set(join(operator, some(total), { present, value: select(present, value, total) }));
        if (forgetsEarlier !== undefined) k.breakIf(anyThread(k, () => forgetsEarlier(total)));
      };
      k.for(0, count, addTile, tileSize);
      k.if(k.thread.eq(0), () => wordsOf(later.get().value).forEach((bits, at) => slotOf(index).store(at, bits)));
    },
    before(index, start) {
      const layout = subgroupStriped(k, Math.ceil(4 / stateWords));
      const source = { readRun: (at: U32) => [mapWords(like, (_, part) => slotOf(at).load(part))] };
      return foldTiles(k, wholeRange(index), layout.size, operator, start, (tile) =>
        blockReduce(k, blockLoad(k, layout, source, tile), operator, tile.count),
      );
    },
  };
}
