// What a workgroup selects from, and the passes over it. There may be more candidates than registers hold.
import { itemAt } from "@upsweep/core";
import { precedes } from "@upsweep/collective";
import { leadingZeros, popcount, select, word, type Builder, type U32, type Words } from "@upsweep/kernel";
import { bucketBetween, digitsOf, type Bucket, type Key } from "./bucket.ts";
import { addition, increment } from "./counters.ts";
import { some } from "./maybe.ts";
import { blockScan } from "./scan.ts";
import { blocked, type Tile } from "./tile.ts";

/** Keys by position. Of equal keys, the one at the lower position is the lesser. */
export interface Candidates {
  /** The positions to look at. They must be fit to guard barriers. */
  readonly begin: U32;
  readonly end: U32;
  /** The words of a key. */
  readonly words: number;
  /** The consecutive positions that a thread visits at once: at most 32, and 2^15 in a workgroup. */
  readonly items: number;
  /** Runs `body` on each key that there is at the `items` positions from `first` on. */
  visit(first: U32, body: (key: Key, slot: U32) => void): void;
}

/** The first `count` keys of a blocked tile. */
export function tileCandidates(k: Builder, { layout, items }: Tile<Key>, count: U32): Candidates {
  return {
    begin: word(0),
    end: count,
    words: itemAt(items, 0).length,
    items: layout.items,
    visit: (first, body) => items.forEach((key, slot) => k.if(first.add(slot).lt(count), () => body(key, word(slot)))),
  };
}

/** Runs `body` on every candidate, in some thread. */
export function forEachCandidate(k: Builder, candidates: Candidates, body: (key: Key) => void): void {
  const { begin, end, items } = candidates;
  k.for(begin.add(k.thread.mul(items)), end, (first) => candidates.visit(first, body), k.threads * items);
}

/** The narrowest bucket around the candidates' highest words. Every thread must call it. */
export function blockBounds(k: Builder, candidates: Candidates): Bucket {
  type Bounds = { least: U32; greatest: U32 };
  const combine = (a: Bounds, b: Bounds): Bounds => ({
    least: a.least.min(b.least),
    greatest: a.greatest.max(b.greatest),
  });
  const bounds = k.variable({ least: word(2 ** 32 - 1), greatest: word(0) });
  forEachCandidate(k, candidates, (key) => {
    const highest = itemAt(key, key.length - 1);
    bounds.set(combine(bounds.get(), { least: highest, greatest: highest }));
  });
  const { total } = blockScan(k, { layout: blocked(k, 1), items: [bounds.get()] }, { combine, commutative: true });
  return bucketBetween(candidates.words, total.least, total.greatest);
}

/** Adds the candidates that are in a bucket to the shared counters of their digits. */
export function countDigits(k: Builder, candidates: Candidates, bucket: Bucket, bits: number, counters: Words): void {
  const digits = digitsOf(bucket, bits);
  forEachCandidate(k, candidates, (key) => {
    const outside = precedes(key, bucket.low).or(precedes(bucket.high, key));
    k.if(outside.not(), () => void increment(k, counters, digits.of(key)));
  });
}

/** How many candidates are below a bucket, and how many in it. */
export type Tally = { readonly below: U32; readonly inside: U32 };

/** What {@link blockTake} takes: all that is below a settled bucket, then the first that are in it. */
export interface Cut {
  readonly bucket: Bucket;
  readonly wanted: U32;
  /** Of the candidates at positions before these, where several workgroups share them. */
  readonly earlier?: Tally;
}

/** Receives a taken candidate in the thread that found it. `place` counts those taken at lower positions. */
export type Take = (place: U32, position: U32) => void;

/** Takes the wanted candidates, and counts all against the bucket. Every thread must call it. */
export function blockTake(k: Builder, candidates: Candidates, cut: Cut, take: Take): Tally {
  const { begin, end, items } = candidates;
  const { bucket, wanted } = cut;
  const quota = wanted.sub(bucket.below);
  const earlier = k.variable(cut.earlier ?? { below: word(0), inside: word(0) });
  const plus = ({ below, inside }: Tally, packed: U32): Tally => ({
    below: below.add(packed.shr(16)),
    inside: inside.add(packed.and(2 ** 16 - 1)),
  });

  const takeTile = (start: U32): void => {
    const first = start.add(k.thread.mul(items));
    const marks = markSlots(k, candidates, first, bucket);
    const own = popcount(marks.below).shl(16).or(popcount(marks.inside));
    const scan = blockScan(k, { layout: blocked(k, 1), items: [own] }, addition);
    const before = plus(earlier.get(), itemAt(scan.exclusive(some(word(0))).items, 0).value);
    earlier.set(plus(earlier.get(), scan.total));

    const taken = marks.below.or(lowestBits(k, marks.inside, quota.max(before.inside).sub(before.inside)));
    const [pending, place] = [k.variable(taken), k.variable(before.below.add(before.inside.min(quota)))];
    k.loop(() => {
      const slots = pending.get();
      k.breakIf(slots.eq(0).or(place.get().ge(wanted)));
      take(place.get(), first.add(31).sub(leadingZeros(slots.and(slots.neg()))));
      pending.set(slots.and(slots.sub(1)));
      place.set(place.get().add(1));
    });
  };
  k.for(begin, end, takeTile, k.threads * items);
  return earlier.get();
}

/** Counts the candidates against a bucket, for every thread. Every thread must call it. */
export function blockTally(k: Builder, candidates: Candidates, bucket: Bucket): Tally {
  const { begin, end, items } = candidates;
  const tally = k.variable({ below: word(0), inside: word(0) });
  const count = (first: U32): void => {
    const { below, inside } = markSlots(k, candidates, first, bucket);
    tally.set(addTallies(tally.get(), { below: popcount(below), inside: popcount(inside) }));
  };
  k.for(begin.add(k.thread.mul(items)), end, count, k.threads * items);
  return blockTallyTotal(k, tally.get());
}

/** The sum of two tallies. */
export function addTallies(a: Tally, b: Tally): Tally {
  return { below: a.below.add(b.below), inside: a.inside.add(b.inside) };
}

/** The sum of the threads' tallies. Every thread must call it. */
export function blockTallyTotal(k: Builder, own: Tally): Tally {
  return blockScan(k, { layout: blocked(k, 1), items: [own] }, { combine: addTallies, commutative: true }).total;
}

/** One bit for each of a thread's slots. */
function markSlots(k: Builder, candidates: Candidates, first: U32, { low, high }: Bucket): Tally {
  const [below, notAbove] = [k.variable(word(0)), k.variable(word(0))];
  k.if(first.lt(candidates.end), () =>
    candidates.visit(first, (key, slot) => {
      const bit = word(1).shl(slot);
      below.set(select(precedes(key, low), below.get().or(bit), below.get()));
      notAbove.set(select(precedes(high, key), notAbove.get(), notAbove.get().or(bit)));
    }),
  );
  return { below: below.get(), inside: notAbove.get().xor(below.get()) };
}

/** The lowest `count` of the set bits. */
function lowestBits(k: Builder, bits: U32, count: U32): U32 {
  const dropped = k.variable(select(count.eq(0), bits, 0));
  k.if(count.ne(0).and(count.lt(popcount(bits))), () => {
    dropped.set(bits);
    k.for(0, count, () => dropped.set(dropped.get().and(dropped.get().sub(1))));
  });
  return bits.xor(dropped.get());
}
