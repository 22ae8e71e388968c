// Moves one tile of a radix pass to the places of its digits, stably.
import {
  blockLoad,
  blockRank,
  digitOf,
  mapTile,
  padTile,
  forEachIndex,
  increment,
  sendTile,
  sharedCounters,
  striped,
  type Tile,
  type TileLayout,
  type RankOptions,
  type TileRange,
} from "@upsweep/block-primitives";
import { readOne, writeOne, type Raw, type Reader, type Writer } from "@upsweep/collective";
import { bool, itemAt } from "@upsweep/core";
import { constant, select, word, type Bool, type Builder, type U32, type Words } from "@upsweep/kernel";
import type { RadixTuning } from "../tuning/radix.ts";
import type { DigitLookBack } from "./digit-look-back.ts";
import { BINS, DIGIT_BITS } from "./digits.ts";

/** An array that a pass reorders. */
export interface Moved {
  readonly source: Reader;
  readonly target: Writer;
}

/** What the ways of moving a tile share. */
export interface TileWork {
  readonly tuning: RadixTuning;
  readonly range: TileRange;
  readonly isLast: Bool;
  readonly tile: U32;
  readonly starts: Words;
  readonly lookBack: DigitLookBack;
  readonly digit: (key: Raw) => U32;
  readonly loadKeys: () => Tile<Raw>;
  /** Every thread must call it once, unless there is only one, when it no longer holds the keys. */
  readonly loadNext: () => void;
  readonly recount: (tile: U32, counters: Words) => void;
}

/** How a tile that a workgroup sorts by its digit gets to the output. */
export interface Scattering {
  /** Of the tile once it is sorted. */
  readonly sorted: TileLayout;
  readonly ranking: Omit<RankOptions, "method">;
  /** Waits for the earlier tiles. It ends in a barrier. */
  readonly resolve: () => void;
  /** Where the item at a position of the sorted tile goes. */
  readonly indexOf: (position: U32, digit: U32) => U32;
  /**
   * Visits a thread's share of the first `count` sorted items. `fetch` runs on several slots, valid or not, before the
   * functions that it gave run for the valid ones.
   */
  readonly forEachHeld: (count: U32, batch: number, fetch: (slot: number) => () => void) => void;
}

export function scatteringOf(k: Builder, { tuning, starts, lookBack, recount }: TileWork): Scattering {
  const sorted = striped(k, tuning.items);
  // From an item's rank in the tile to its index in the output, for each digit.
  const shifts = k.shared("shifts", BINS);
  const shiftsInTile = k.private("shiftsInTile", Math.ceil(BINS / k.threads));
  return {
    sorted,
    ranking: {
      bits: DIGIT_BITS,
      onDigit(value, turn, count, firstRank) {
        lookBack.announce(value, turn, count);
        shiftsInTile.store(turn, starts.load(value).sub(firstRank));
      },
    },
    resolve: () =>
      lookBack.resolve(recount, (value, turn, earlier) => shifts.store(value, shiftsInTile.load(turn).add(earlier))),
    indexOf: (position, digit) => shifts.load(digit).add(position),
    forEachHeld(count, batch, fetch) {
      const left = count.sub(k.thread.min(count));
      for (let first = 0; first < sorted.items; first += batch) {
        const uses = sorted.runStarts.slice(first, first + batch).map(fetch);
        k.if(
          tuning.unguardsFullTiles === true ? count.eq(sorted.size) : constant(bool, false),
          () => uses.forEach((use) => use()),
          () => uses.forEach((use, at) => k.if(left.gt(sorted.offset(first + at)), use)),
        );
      }
    },
  };
}

/** Sorts the tile in workgroup memory first, so that neighbouring threads write neighbouring items. */
export function moveTogether(k: Builder, keys: Moved, values: Moved | undefined, keepKeys: U32, work: TileWork): void {
  const { range, digit, tuning } = work;
  const { sorted, ranking, resolve, indexOf, forEachHeld } = scatteringOf(k, work);

  const keyTile = work.loadKeys();
  const digits = padTile(k, mapTile(keyTile, digit), range.count, word(BINS - 1));
  const ranks = blockRank(k, digits, { ...ranking, method: tuning.method });

  // The values load while the keys wait in workgroup memory for the look-back, and the digits then wait four to a
  // register for the values. So a thread holds little over two words an item, and the tile can be large.
  const packedDigits: U32[] = [];
  const valueTile = k.phase(() => {
    const sortedKey = sendTile(k, keyTile, ranks, sorted);
    const loaded = values && blockLoad(k, keyTile.layout, values.source, range);
    if (values === undefined) work.loadNext();
    resolve();
    // A zero that the compiler cannot see, or it would undo the packing.
    const zero = keepKeys.shr(1);
    forEachHeld(select(keepKeys.ne(0), range.count, 0), values === undefined ? 8 : 2, (slot) => {
      const key = sortedKey(slot);
      const keyDigit = digit(key);
      packedDigits[slot >> 2] = (packedDigits[slot >> 2] ?? zero).add(keyDigit.shl(DIGIT_BITS * (slot % 4)));
      const index = indexOf(sorted.position(slot), keyDigit);
      return () => writeOne(keys.target, index, key);
    });
    return loaded;
  });
  if (values === undefined || valueTile === undefined) return;
  const sortedValue = sendTile(k, valueTile, ranks, sorted);
  work.loadNext();
  const digitAt = (slot: number): U32 => digitOf([itemAt(packedDigits, slot >> 2)], slot % 4, DIGIT_BITS);
  forEachHeld(range.count, 4, (slot) => {
    const [value, index] = [sortedValue(slot), indexOf(sorted.position(slot), digitAt(slot))];
    return () => writeOne(values.target, index, value);
  });
}

/** With one thread this is the classic counting sort. */
export function moveSerially(k: Builder, keys: Moved, values: Moved | undefined, work: TileWork): void {
  const { tile, range, isLast, starts, lookBack, digit, recount } = work;
  const next = sharedCounters(k, "next", BINS);
  // No tile looks back at the last one, so it need not count.
  k.if(isLast.not(), () => recount(tile, next));
  forEachIndex(k, BINS, (value, turn) => lookBack.announce(value, turn, next.load(value)));
  lookBack.resolve(recount, (value, _, earlier) => next.store(value, starts.load(value).add(earlier)));
  k.for(range.start, range.start.add(range.count), (index) => {
    const key = readOne(keys.source, index);
    const place = increment(k, next, digit(key));
    writeOne(keys.target, place, key);
    if (values !== undefined) writeOne(values.target, place, readOne(values.source, index));
  });
}
