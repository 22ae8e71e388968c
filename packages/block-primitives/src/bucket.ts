// Radix selection: a range of keys that holds the last wanted key is cut into digits and narrowed to one of them.
import { itemAt } from "@upsweep/core";
import { precedes, range } from "@upsweep/collective";
import { leadingZeros, select, word, type Bool, type Builder, type U32, type Words } from "@upsweep/kernel";
import { addition } from "./counters.ts";
import { some } from "./maybe.ts";
import { blockScan } from "./scan.ts";
import { blocked } from "./tile.ts";

/** The words, low first, of an unsigned integer. Selection takes the least. */
export type Key = readonly U32[];

/** The keys from `low` to `high`. In the words below the first that differs, they are all zeros and all ones. */
export type Bucket = {
  readonly low: Key;
  readonly high: Key;
  /** How many of the candidates are less than `low`. */
  readonly below: U32;
};

/** The bucket of keys whose highest word is from `least` to `greatest`. No candidate may be less. */
export function bucketBetween(words: number, least: U32, greatest: U32): Bucket {
  const lower = (bits: number): U32[] => range(words - 1).map(() => word(bits));
  return { low: [...lower(0), least], high: [...lower(2 ** 32 - 1), greatest], below: word(0) };
}

/** Whether a bucket has room for one key only, so that position alone orders what is in it. */
export function isSingleKey({ low, high }: Bucket): Bool {
  return precedes(low, high).not();
}

/** A bucket cut into equal parts. */
export interface Digits {
  /** The part that a key of the bucket is in. */
  of(key: Key): U32;
  part(digit: U32): Omit<Bucket, "below">;
}

/** Cuts a bucket into at most 2^bits parts, on the highest word in which its keys can differ. */
export function digitsOf({ low, high }: Bucket, bits: number): Digits {
  const differs = low.map((bound, at) => bound.ne(itemAt(high, at)));
  const cutWord = (key: Key): U32 => key.reduce((chosen, own, at) => select(itemAt(differs, at), own, chosen));
  const cutAt = cutWord(low.map((_, at) => word(at)));
  const withCutWord = (key: Key, bound: U32): Key => key.map((own, at) => select(cutAt.eq(at), bound, own));
  const [least, greatest] = [cutWord(low), cutWord(high)];
  const width = word(32).sub(leadingZeros(greatest.sub(least)));
  const shift = width.max(bits).sub(bits);
  return {
    of: (key) => cutWord(key).sub(least).shr(shift),
    part(digit) {
      const first = least.add(digit.shl(shift));
      const last = first.add(greatest.sub(first).min(word(1).shl(shift).sub(1)));
      return { low: withCutWord(low, first), high: withCutWord(high, last) };
    },
  };
}

/** The most times that a bucket of `keyBits` can be narrowed before it is a single key. */
export function narrowingsOf(keyBits: number, digitBits: number): number {
  return Math.floor(keyBits / 32) * Math.ceil(32 / digitBits) + Math.ceil((keyBits % 32) / digitBits);
}

/** One step of a selection, which narrows a bucket. */
export interface Narrowing {
  readonly bucket: Bucket;
  /** How many of the least candidates are wanted. */
  readonly wanted: U32;
  readonly digitBits: number;
  /** How many candidates have each of the bucket's digits. */
  readonly counters: Words;
}

/**
 * Finds the digit of the last wanted key. `found` runs in one thread, or in none if the counters hold too few.
 * `settled` says that narrowing further would change nothing. Every thread must call it.
 */
export function narrowBucket(
  k: Builder,
  { bucket, wanted, digitBits, counters }: Narrowing,
  found: (narrowed: Bucket, settled: Bool) => void,
): void {
  const bins = 2 ** digitBits;
  const most = Math.ceil(bins / k.threads);
  const first = k.thread.mul(most);
  const share = bins % k.threads === 0 ? most : word(bins).sub(first.min(bins)).min(most);
  const owned = k.variable(word(0));
  k.for(0, share, (turn) => owned.set(owned.get().add(counters.load(first.add(turn)))));
  const scan = blockScan(k, { layout: blocked(k, 1), items: [owned.get()] }, addition);
  const earlier = itemAt(scan.exclusive(some(bucket.below)).items, 0).value;

  k.if(earlier.lt(wanted).and(earlier.add(owned.get()).ge(wanted)), () => {
    const below = k.variable(earlier);
    k.for(first, first.add(share), (digit) => {
      const through = below.get().add(counters.load(digit));
      k.if(through.ge(wanted), () => {
        const narrowed = { ...digitsOf(bucket, digitBits).part(digit), below: below.get() };
        found(narrowed, through.eq(wanted).or(isSingleKey(narrowed)));
        k.break();
      });
      below.set(through);
    });
  });
}
