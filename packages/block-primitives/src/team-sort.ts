// A sorting network for single words, on which an exchange is just a min and a max.
import { range } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { select, word, type Builder, type U32 } from "@upsweep/kernel";
import { blockGather } from "./gather.ts";
import { striped } from "./tile.ts";

/** Teams of threads whose numbers differ only in `laneBits` bits, from `lowBit` up. Both must be fit to guard barriers. */
export interface Teams {
  readonly lowBit: U32;
  readonly laneBits: U32;
  /** A bound on `laneBits`, which lets a small network be unrolled. */
  readonly mostLaneBits?: number | undefined;
}

/** The most words in all of a thread's exchanges with others for which they are unrolled. */
const MOST_UNROLLED = 96;

/**
 * Sorts the words of each team, so that its first lane gets the least. Each thread holds a power of two of them.
 * It takes one word of workgroup memory for each. Every thread must call it.
 */
export function teamSort(k: Builder, words: readonly U32[], teams: Teams): readonly U32[] {
  const { lowBit, laneBits, mostLaneBits = Math.log2(k.threads) } = teams;
  const unrolls = (words.length * mostLaneBits * (mostLaneBits + 1)) / 2 <= MOST_UNROLLED;
  const repeat = (count: U32, body: (index: U32) => void): void =>
    unrolls
      ? range(mostLaneBits).forEach((index) => k.if(count.gt(index), () => body(word(index))))
      : k.for(0, count, body);

  const held = k.variable<readonly U32[]>(sortOwn(words));
  repeat(laneBits, (level) => {
    const top = word(1).shl(lowBit.add(level));
    // Meeting the other run back to front leaves both halves bitonic, and every later exchange ascending.
    held.set(exchange(k, held.get(), top.shl(1).sub(word(1).shl(lowBit)), top, true));
    repeat(level, (step) => {
      const bit = top.shr(step.add(1));
      held.set(exchange(k, held.get(), bit, bit, false));
    });
    held.set(mergeOwn(held.get()));
  });
  return held.get();
}

/** Meets the thread whose number differs in `flipped`. The one that has `upperBit` keeps the greater words. */
function exchange(k: Builder, words: readonly U32[], flipped: U32, upperBit: U32, mirrored: boolean): U32[] {
  const { subgroup } = k;
  const partner = k.thread.xor(flipped);
  const isUpper = k.thread.and(upperBit).ne(0);
  const sent = mirrored ? words.toReversed() : words;
  const keep = (others: readonly U32[]): U32[] =>
    words.map((own, slot) => select(itemAt(others, slot).lt(own).xor(isUpper), itemAt(others, slot), own));
  const throughMemory = (): U32[] => {
    const layout = striped(k, words.length);
    const positions = words.map((_, slot) => partner.add(layout.offset(slot)));
    return keep(blockGather(k, { layout, items: sent }, { layout, items: positions }).items);
  };
  if (subgroup === undefined) return throughMemory();
  return k.choose(flipped.lt(subgroup.width), () => keep(subgroup.shuffle(sent, partner)), throughMemory);
}

function order(words: U32[], low: number, high: number): void {
  const [a, b] = [itemAt(words, low), itemAt(words, high)];
  [words[low], words[high]] = [a.min(b), a.max(b)];
}

/** Batcher's odd-even merge sort, which has fewer exchanges than the bitonic one. */
function sortOwn(unsorted: readonly U32[]): U32[] {
  const words = [...unsorted];
  for (let run = 1; run < words.length; run *= 2) {
    for (let distance = run; distance >= 1; distance /= 2) {
      for (const low of range(words.length - distance)) {
        const inOneMerge = (low ^ (low + distance)) < 2 * run;
        if (inOneMerge && (low & distance) === distance % run) order(words, low, low + distance);
      }
    }
  }
  return words;
}

function mergeOwn(bitonic: readonly U32[]): U32[] {
  const words = [...bitonic];
  for (let distance = words.length / 2; distance >= 1; distance /= 2) {
    for (const low of range(words.length)) if ((low & distance) === 0) order(words, low, low + distance);
  }
  return words;
}
