// One stable pass of radix sort over one digit: each tile is ranked, learns where its digits go, and is scattered.
import {
  blockLoad,
  blockRank,
  digitOf,
  digitsOfTile,
  forEachIndex,
  increment,
  sendTile,
  sharedCounters,
  striped,
  TileLayout,
  type TileRange,
} from "@upsweep/block-primitives";
import { readOne, writeOne, type KeyEncoder, type Raw, type Reader, type Writer } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { defineKernel, select, type Bool, type Builder, type U32, type Words } from "@upsweep/kernel";
import { forEachSpanInOrder, partOf } from "../engine/tile-loop.ts";
import type { RadixTuning } from "../tuning/radix.ts";
import { DigitLookBack } from "./digit-look-back.ts";
import { BINS, DIGIT_BITS } from "./digits.ts";
import { sourcesOfLine } from "./job.ts";
import type { PassPlan } from "./plan.ts";

/** An array that a pass reorders. */
export interface Moved {
  readonly source: Reader;
  readonly target: Writer;
}

interface PassParameters {
  keys: Moved;
  values: Moved | undefined;
  encoder: KeyEncoder;
  /** Zero in the last pass of a sort whose keys are not wanted. */
  keepKeys: U32;
  pass: U32;
  plan: PassPlan;
  /** Set where the values are indices that count from the start of each line. */
  relative: boolean;
  /** One counter for each pass. */
  tickets: Words;
  slots: Words;
  tuning: RadixTuning;
  repeats: boolean;
}

/** What the two ways of moving a tile share. */
interface TileWork {
  readonly range: TileRange;
  readonly isLast: Bool;
  readonly tile: U32;
  readonly starts: Words;
  readonly lookBack: DigitLookBack;
  digit(key: Raw): U32;
  recount(tile: U32, counters: Words): void;
}

export const passKernel = defineKernel("radixPass", (k, parameters: PassParameters) => {
  const { keys, values, relative, encoder, pass, plan, tuning } = parameters;
  const { tiles, place } = plan;
  const digit = (key: Raw): U32 => digitOf(encoder(key), place, DIGIT_BITS);
  forEachSpanInOrder(k, tiles.count, parameters.repeats, parameters.tickets.from(pass), (drawn) => {
    const { range, line, lineNumber, firstTile } = tiles.locate(drawn);
    const recount = (tile: U32, counters: Words): void => {
      const { start, count } = partOf(line, tuning.threads * tuning.items, tile);
      k.for(
        start.add(k.thread),
        start.add(count),
        (index) => void increment(k, counters, digit(readOne(keys.source, index))),
        k.threads,
      );
    };
    // Tiles count from their line's first, where the look-back ends.
    const tile = drawn.sub(firstTile);
    const work = {
      tile,
      range,
      isLast: range.start.add(range.count).eq(line.start.add(line.count)),
      starts: plan.startsOf(lineNumber),
      lookBack: new DigitLookBack(k, parameters.slots.from(firstTile.mul(BINS)), pass, tile, tuning),
      digit,
      recount,
    };
    const source = sourcesOfLine({ keys: keys.source, values: values?.source, relative }, line.start).values;
    const keepKeys = parameters.keepKeys.or(plan.leavesBuckets);
    const moved = { ...parameters, keepKeys, values: values && source && { ...values, source } };
    k.phase(() => (k.threads === 1 ? moveSerially : moveTogether)(k, moved, work));
  });
});

/** Sorts the tile in workgroup memory first, so that neighbouring threads write neighbouring items. */
function moveTogether(
  k: Builder,
  { keys, values, keepKeys, tuning }: PassParameters,
  { range, starts, lookBack, digit, recount }: TileWork,
): void {
  const layout = new TileLayout(k, tuning.items, 1, tuning.lanes);
  const sorted = striped(k, tuning.items);
  // From an item's rank in the tile to its index in the output, for each digit.
  const shifts = k.shared("shifts", BINS);
  const shiftsInTile = k.private("shiftsInTile", Math.ceil(BINS / k.threads));

  const keyTile = blockLoad(k, layout, keys.source, range);
  const ranks = blockRank(k, digitsOfTile(keyTile, digit, DIGIT_BITS, range.count), {
    bits: DIGIT_BITS,
    method: tuning.method,
    onDigit(value, turn, count, firstRank) {
      lookBack.announce(value, turn, count);
      shiftsInTile.store(turn, starts.load(value).sub(firstRank));
    },
  });
  const indexOf = (slot: number, itemDigit: U32): U32 => shifts.load(itemDigit).add(sorted.position(slot));
  const write = (target: Writer, slot: number, index: U32, item: Raw, count: U32): void =>
    k.if(sorted.position(slot).lt(count), () => writeOne(target, index, item));

  // The values load while the keys wait in workgroup memory for the look-back, and the digits then wait four to a
  // register for the values. So a thread holds little over two words an item, and the tile can be large.
  const packedDigits: U32[] = [];
  const valueTile = k.phase(() => {
    const sortedKey = sendTile(k, keyTile, ranks, sorted);
    const loaded = values && blockLoad(k, layout, values.source, range);
    lookBack.resolve(recount, (value, turn, earlier) => shifts.store(value, shiftsInTile.load(turn).add(earlier)));
    const keyCount = select(keepKeys.ne(0), range.count, 0);
    // A zero that the compiler cannot see, or it would undo the packing.
    const zero = keepKeys.shr(1);
    // Without values there are registers to spare, so several keys are fetched before the first is written.
    const batch = values === undefined ? 8 : 1;
    for (let first = 0; first < sorted.items; first += batch) {
      const fetched = sorted.runStarts.slice(first, first + batch).map((slot) => {
        const key = sortedKey(slot);
        const keyDigit = digit(key);
        packedDigits[slot >> 2] = (packedDigits[slot >> 2] ?? zero).add(keyDigit.shl(DIGIT_BITS * (slot % 4)));
        return { slot, key, index: indexOf(slot, keyDigit) };
      });
      for (const { slot, key, index } of fetched) write(keys.target, slot, index, key, keyCount);
    }
    return loaded;
  });
  if (values === undefined || valueTile === undefined) return;
  const sortedValue = sendTile(k, valueTile, ranks, sorted);
  for (const slot of sorted.runStarts) {
    const index = indexOf(slot, digitOf([itemAt(packedDigits, slot >> 2)], slot % 4, DIGIT_BITS));
    write(values.target, slot, index, sortedValue(slot), range.count);
  }
}

/** With one thread this is the classic counting sort. */
function moveSerially(
  k: Builder,
  { keys, values }: PassParameters,
  { tile, range, isLast, starts, lookBack, digit, recount }: TileWork,
): void {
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
