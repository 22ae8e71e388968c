// Counts bins in workgroup memory, and adds the counts to totals that all workgroups share.
import { itemAt } from "@upsweep/core";
import { select, word, type Builder, type U32, type Words } from "@upsweep/kernel";
import { forEachIndex, increment, sharedCounters } from "./counters.ts";
import type { Maybe } from "./maybe.ts";

/** A workgroup's share of a histogram. Every thread must call each method. */
export interface BlockHistogram {
  /** Counts those of a thread's bins that are present. */
  add(bins: readonly Maybe<U32>[]): void;
  /** Brings the totals up to date. Nothing may be added after it. */
  finish(): void;
}

/** The counters of a {@link blockHistogram}. */
export interface HistogramRoom {
  /** At least `copies` for each bin. */
  readonly words: number;
  /** A power of two. Neighbouring threads use different copies, so that they do not wait for each other. */
  readonly copies: number;
  /** Whether one more bin fits. Absent bins are counted there, which is quicker than a branch. */
  readonly hasSpare?: boolean;
}

/** With fewer copies than this, threads that count one bin wait for each other too long. */
const ENOUGH_COPIES = 8;

/** A histogram with a counter for each of `bins` bins. Every thread must call it. */
export function blockHistogram(k: Builder, totals: Words, bins: U32, room: HistogramRoom): BlockHistogram {
  const { words, copies, hasSpare = false } = room;
  const counters = sharedCounters(k, "binCounters", words);
  const own = counters.from(k.thread.and(copies - 1));
  const count = (bin: U32): void => void increment(k, own, bin.mul(copies));
  const addEach = (held: readonly Maybe<U32>[]): void =>
    held.forEach(({ present, value }) =>
      hasSpare ? count(select(present, value, bins)) : k.if(present, () => count(value)),
    );
  return {
    add(held) {
      if (held.length === 1 || copies >= Math.min(ENOUGH_COPIES, k.threads)) return addEach(held);
      const first = itemAt(held, 0).value;
      const alike = held.map(({ present, value }) => present.and(value.eq(first))).reduce((a, b) => a.and(b));
      k.if(
        alike,
        () => void own.atomic("add", first.mul(copies), held.length),
        () => addEach(held),
      );
    },
    finish() {
      const addUp = (bin: U32): void => {
        const total = k.variable(word(0));
        // Each thread starts at another copy, and so in another bank.
        const load = (turn: U32): U32 => counters.load(bin.mul(copies).add(turn.add(bin).and(copies - 1)));
        k.for(0, copies, (turn) => total.set(total.get().add(load(turn))));
        k.if(total.get().ne(0), () => void totals.atomic("add", bin, total.get()));
      };
      k.barrier();
      k.for(k.thread, bins, addUp, k.threads);
    },
  };
}

const SAMPLE_EVERY = 4;
const GOLDEN_RATIO = 0x9e3779b1;

/**
 * A histogram of more bins than workgroup memory holds. A sample of each tile claims 2^bits counters, which the
 * tile's frequent bins are likely to win; the other bins go straight to the totals. Every thread must call it.
 */
export function blockSparseHistogram(k: Builder, totals: Words, bits: number): BlockHistogram {
  const [owners, counters] = [sharedCounters(k, "binOwners", 2 ** bits), sharedCounters(k, "binCounters", 2 ** bits)];
  const placeOf = (bin: U32): U32 => bin.mul(GOLDEN_RATIO).shr(32 - bits);
  const count = (bin: U32): void =>
    k.if(
      owners.load(placeOf(bin)).eq(bin),
      () => void increment(k, counters, placeOf(bin)),
      () => void totals.atomic("add", bin, 1),
    );
  return {
    add(held) {
      // The sample moves along, so that it meets each of several interleaved channels.
      const sample = held.filter((_, slot) => slot % SAMPLE_EVERY === Math.floor(slot / SAMPLE_EVERY) % SAMPLE_EVERY);
      for (const { present, value } of sample) k.if(present, () => owners.atomicStore(placeOf(value), value));
      k.barrier();
      for (const { present, value } of held) k.if(present, () => count(value));
      k.barrier();
      forEachIndex(k, 2 ** bits, (place) => {
        const counted = counters.load(place);
        k.if(counted.ne(0), () => {
          totals.atomic("add", owners.load(place), counted);
          counters.store(place, 0);
        });
      });
      k.barrier();
    },
    finish() {},
  };
}

/** A histogram that adds each item to the totals, for workgroups of one thread. */
export function directHistogram(k: Builder, totals: Words): BlockHistogram {
  return {
    add: (held) => held.forEach(({ present, value }) => k.if(present, () => void totals.atomic("add", value, 1))),
    finish() {},
  };
}
