// Counts every digit of some keys in workgroup memory.
//
// Where there is room, each value of a digit has a row with copies of its counters. Neighbouring threads then take the
// digits in different orders and use different copies, so that no two meet in a bank, whatever the keys are.
import { digitOf, forEachIndex, increment, sharedCounters } from "@upsweep/block-primitives";
import { range } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { word, type Builder, type U32, type Words } from "@upsweep/kernel";
import { BINS, DIGIT_BITS } from "./digits.ts";

/** A workgroup's counts of the values of each digit. */
export interface DigitCounters {
  count(key: readonly U32[]): void;
  /** `totals` has a word for each value of each digit. Every thread must call it. */
  addTo(totals: Words): void;
}

const PLACES_IN_WORD = 32 / DIGIT_BITS;

/** Counts `places` digits from `firstPlace` up. Every thread must call it. */
export function digitCounters(k: Builder, firstPlace: number, places: number, rowWords = 0): DigitCounters {
  const hasCopies = firstPlace === 0 && places % PLACES_IN_WORD === 0 && rowWords >= 2 * places;
  const counters = sharedCounters(k, "counters", BINS * (hasCopies ? rowWords : places));
  const { indicesOf, totalOf } = hasCopies
    ? inRows(k, counters, places, rowWords)
    : inColumns(counters, firstPlace, places);
  return {
    count: (key) => indicesOf(key).forEach((index) => increment(k, counters, index)),
    addTo(totals) {
      k.barrier();
      forEachIndex(k, places * BINS, (index) => {
        const [target, count] = totalOf(index);
        k.if(count.ne(0), () => void totals.atomic("add", target, count));
      });
    },
  };
}

interface Arrangement {
  /** The counters of a key's digits. */
  indicesOf(key: readonly U32[]): U32[];
  /** For each index up to the number of totals: one of those, and its count. */
  totalOf(index: U32): readonly [target: U32, count: U32];
}

const inColumns = (counters: Words, firstPlace: number, places: number): Arrangement => ({
  indicesOf: (key) => range(places).map((at) => digitOf(key, firstPlace + at, DIGIT_BITS).add(at * BINS)),
  totalOf: (index) => [index, counters.load(index)],
});

function inRows(k: Builder, counters: Words, places: number, rowWords: number): Arrangement {
  const [copies, words] = [Math.floor(rowWords / places), places / PLACES_IN_WORD];
  const lane = k.thread.rem(copies * places);
  const wordOrder = range(words).map((turn) => (words === 1 ? word(0) : lane.div(PLACES_IN_WORD).add(turn).rem(words)));
  const placeOrder = range(PLACES_IN_WORD).map((turn) => lane.add(turn).rem(PLACES_IN_WORD));
  const columns = wordOrder.map((at) =>
    placeOrder.map((place) => lane.sub(lane.rem(places)).add(at.mul(PLACES_IN_WORD)).add(place)),
  );
  return {
    indicesOf: (key) =>
      wordOrder.flatMap((at, turn) => {
        const bits = digitOf(key, at, 32);
        return itemAt(columns, turn).map((column, step) =>
          digitOf([bits], itemAt(placeOrder, step), DIGIT_BITS).mul(rowWords).add(column),
        );
      }),
    totalOf(index) {
      const [digit, place] = [index.div(places), index.rem(places)];
      const row = counters.from(digit.mul(rowWords).add(place));
      const counts = range(copies).map((copy) => row.load(digit.add(copy).rem(copies).mul(places)));
      return [place.mul(BINS).add(digit), counts.reduce((a, b) => a.add(b))];
    },
  };
}
