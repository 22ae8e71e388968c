// Gives kernels encoded keys by index, from the input or from scratch.
import type { Key } from "@upsweep/block-primitives";
import { isAligned, range, reader, wideRun, type KeyEncoder, type Reader } from "@upsweep/collective";
import { itemAt, wordCount } from "@upsweep/core";
import { defineParameter, word, type Parameter, type U32, type Words } from "@upsweep/kernel";
import { keyWords, type Task, type TopKJob } from "./job.ts";

export interface Keys {
  readonly words: number;
  /** The consecutive keys that are best read together. Lines start at multiples of it. */
  readonly run: number;
  /** `count` keys from an index that is a multiple of `count`. */
  readRun(index: U32, count: number): Key[];
}

export function keyAt(keys: Keys, index: U32): Key {
  return itemAt(keys.readRun(index, 1), 0);
}

const encoded = defineParameter(
  (_, { items, encoder, words, run }: { items: Reader; encoder: KeyEncoder; words: number; run: number }): Keys => ({
    words,
    run,
    readRun: (index, count) =>
      items
        .readRun(index, count)
        .map(encoder)
        .map((key) => (key.length === 0 ? [word(0)] : key)),
  }),
);

/** The input's keys, for runs that start at multiples of `alignment`. */
export function alignedKeys({ keys, key }: Task, alignment: number): Parameter<Keys> {
  const run = isAligned(keys) && alignment % wideRun(keys) === 0 ? wideRun(keys) : 1;
  return encoded({ items: reader(keys), encoder: key.encoder, words: keyWords(key), run });
}

export function inputKeys(job: TopKJob): Parameter<Keys> {
  return alignedKeys(job, job.lines.stride === 1 ? job.lines.alignment : 1);
}

/** Keys that are encoded already, one after another from a multiple of four words. */
export const storedKeys = defineParameter((_, { stored, words }: { stored: Words; words: number }): Keys => ({
  words,
  run: 4,
  readRun(index, count) {
    const width = (count * words) % 4 === 0 ? 4 : 1;
    const first = stored.from(index.mul(words));
    const loaded = range((count * words) / width).flatMap((access) => first.loadWide(access * width, width));
    return range(count).map((item) => loaded.slice(item * words, (item + 1) * words));
  },
}));

/** How many items, a power of two, a thread reads at once where it has room for `words` words. */
export function itemsPerThread({ keys, key }: Task, words: number): number {
  const items = words / Math.max(wordCount(keys.dtype), keyWords(key));
  return 2 ** Math.floor(Math.log2(Math.max(items, 1)));
}
