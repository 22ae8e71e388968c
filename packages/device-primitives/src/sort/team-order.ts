// The two ways in which teams of threads find the order of one line each, without moving its items.
import {
  blocked,
  blockGather,
  blockMergeSort,
  blockScatter,
  mapTile,
  teamSort,
  zipTiles,
} from "@upsweep/block-primitives";
import type { Teams, Tile } from "@upsweep/block-primitives";
import { range, type KeyEncoder, type Raw, type Relate } from "@upsweep/collective";
import { select, word, type Builder, type U32 } from "@upsweep/kernel";
import { bitsFrom } from "./digits.ts";
import { mendOrder } from "./mend.ts";
import { stretchingOver } from "./stretch.ts";

/** A thread's part in its team's line. */
export interface Seat extends Teams {
  /** The team's place in the workgroup. */
  readonly team: U32;
  readonly lane: U32;
  /** The line's items. */
  readonly count: U32;
}

/** What a network sorts by. */
export interface NetworkOrder {
  encoder: KeyEncoder;
  bits: number;
  /** Starts with the top digit even where two digits cover the key. */
  mends: boolean;
}

/** The place in the line of the item in each slot. The lanes take turns. */
export function offsetsOf({ lane, laneBits }: Seat, items: number): U32[] {
  return range(items).map((slot) => lane.add(word(slot).shl(laneBits)));
}

/**
 * For each slot of a striped tile of keys, the position in the tile of the key that belongs there.
 *
 * A network sorts single words that have a digit of the key above the item's place, so it is stable. One digit, the top of
 * the tile's range of keys, usually leaves only a few neighbours to exchange. Otherwise the network repeats for each digit
 * from the lowest.
 */
export function originsByNetwork(
  k: Builder,
  keys: Tile<Raw>,
  seat: Seat,
  { encoder, bits, mends }: NetworkOrder,
): Tile<U32> {
  const { layout } = keys;
  // One spare word for each thread keeps the threads in different banks.
  const spaced = blocked(k, layout.items + 1);
  const placeBits = Math.ceil(Math.log2(spaced.size));
  const [placeMask, digitBits] = [2 ** placeBits - 1, 32 - placeBits];
  // Slots past the line's end get the greatest key, so that they stay last.
  const turns = seat.count.add(word(1).shl(seat.laneBits)).sub(seat.lane).sub(1).shr(seat.laneBits);
  const encoded = mapTile(keys, (key, slot) => encoder(key).map((part) => select(turns.gt(slot), part, 2 ** 32 - 1)));
  const digitsAt = (pass: U32): Tile<U32> =>
    mapTile(encoded, (key) => bitsFrom(key, pass.mul(digitBits)).shl(placeBits));
  const sortedPlaces = (digits: Tile<U32>): Tile<U32> => {
    const tags = digits.items.map((digit, slot) => digit.or(digits.layout.position(slot)));
    return { layout: spaced, items: teamSort(k, tags, seat).map((tag) => tag.and(placeMask)) };
  };

  const passes = Math.ceil(bits / digitBits);
  // Mending pairs up the items of each thread.
  const topFirst = layout.items > 1 && passes > (mends ? 1 : 2);
  const topDigits = (): Tile<U32> => {
    const stretch = stretchingOver(k, mapTile(keys, encoder));
    return mapTile(keys, (key, slot) =>
      select(turns.gt(slot), stretch(encoder(key)), 2 ** 32 - 1).and(~placeMask >>> 0),
    );
  };
  const origins = k.variable(sortedPlaces(topFirst ? topDigits() : digitsAt(word(0))).items);
  const refine = (pass: U32): void => {
    const sofar = { layout: spaced, items: origins.get() };
    origins.set(blockGather(k, sofar, sortedPlaces(blockGather(k, digitsAt(pass), sofar))).items);
  };
  if (topFirst) {
    const nearly = { layout: spaced, items: origins.get() };
    const entries = zipTiles(blockGather(k, encoded, nearly), nearly, (key, origin) => ({ key, origin }));
    const mended = mendOrder(k, entries.items, seat);
    origins.set(mended.entries.map(({ origin }) => origin));
    k.if(mended.unsorted, () => k.for(0, passes, refine));
  } else if (passes === 2) refine(word(1));
  else if (passes > 2) k.for(1, passes, refine);

  const laneStep = word(layout.items + 1).shl(seat.lowBit);
  const firstLane = spaced.position(0).sub(seat.lane.mul(laneStep));
  const skipped = laneStep.sub(layout.items);
  const places = offsetsOf(seat, layout.items).map((rank) =>
    firstLane.add(rank).add(rank.div(layout.items).mul(skipped)),
  );
  return blockGather(k, { layout: spaced, items: origins.get() }, { layout, items: places });
}

/** Like {@link originsByNetwork}, by merge sort. Where teams are interleaved, their lines must be of one length. */
export function originsByMerging(k: Builder, keys: Tile<Raw>, seat: Seat, before: Relate): Tile<U32> {
  const { layout } = keys;
  const first = seat.team.shl(seat.laneBits).mul(layout.items);
  const places = offsetsOf(seat, layout.items).map((offset) => first.add(offset));
  const pairs = mapTile(keys, (key, slot) => ({ key, value: layout.position(slot) }));
  const sorted = blockMergeSort(k, blockScatter(k, pairs, places, blocked(k, layout.items)), {
    before,
    count: seat.count,
    lanes: word(1).shl(seat.laneBits),
  });
  return blockGather(
    k,
    mapTile(sorted, ({ value }) => value),
    { layout, items: places },
  );
}
