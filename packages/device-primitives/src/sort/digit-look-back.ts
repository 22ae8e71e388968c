// For each digit, finds how many items of earlier tiles have it, with bounded waiting.
//
// A tile has one word for each digit. It holds first the tile's own count, then the count up to and including
// the tile. Its top bit alternates from pass to pass, so the words are cleared only once for a whole sort.
import { forEachIndex, sharedCounters } from "@upsweep/block-primitives";
import { range } from "@upsweep/collective";
import { bool } from "@upsweep/core";
import { constant, select, word, type Builder, type U32, type Words } from "@upsweep/kernel";
import type { RadixTuning } from "../tuning/radix.ts";
import { BINS } from "./digits.ts";

/** Above any tile's own count, and with any array's length still below the top bit. */
const INCLUSIVE = 2 ** 20;

export class DigitLookBack {
  readonly #k: Builder;
  readonly #slots: Words;
  readonly #tile: U32;
  readonly #phase: U32;
  readonly #tuning: RadixTuning;
  /** By this thread's turn: the tile's own count, the earlier items found so far, and the earlier tiles still to add. */
  readonly #own: Words;
  readonly #found: Words;
  readonly #remaining: Words;

  /** `pass` counts the passes that used the slots before this one. */
  constructor(k: Builder, slots: Words, pass: U32, tile: U32, tuning: RadixTuning) {
    this.#k = k;
    this.#slots = slots;
    this.#tile = tile;
    this.#phase = pass.add(1).shl(31);
    this.#tuning = tuning;
    const turns = Math.ceil(BINS / k.threads);
    this.#own = k.private("ownCounts", turns);
    this.#found = k.private("earlierCounts", turns);
    this.#remaining = k.private("remainingTiles", turns);
  }

  /** Publishes the tile's count of a digit. Digits are shared among threads as by `forEachIndex`. */
  announce(digit: U32, turn: U32, count: U32): void {
    this.#own.store(turn, count);
    this.#found.store(turn, 0);
    this.#remaining.store(turn, this.#tile);
    this.#publish(this.#tile, digit, count);
  }

  /**
   * Gives `use` each digit's number of items in earlier tiles. Where one of those is late, `recount` must count its
   * digits into zeroed shared counters. Every thread must call it.
   */
  resolve(recount: (tile: U32, counters: Words) => void, use: (digit: U32, turn: U32, earlier: U32) => void): void {
    const k = this.#k;
    const patience = k.variable(word(this.#tuning.patience));
    k.loop(() => {
      const stalled = k.phase(() => {
        const latest = sharedCounters(k, "stalled", 1);
        forEachIndex(k, BINS, (digit, turn) => {
          this.#walk(digit, turn, patience.get());
          const [found, remaining] = [this.#found.load(turn), this.#remaining.load(turn)];
          const finish = (): void => {
            this.#publish(this.#tile, digit, found.add(this.#own.load(turn)).add(INCLUSIVE));
            use(digit, turn, found);
          };
          k.if(remaining.eq(0), finish, () => void latest.atomic("max", 0, remaining));
        });
        return latest.loadUniform(0);
      });
      k.breakIf(stalled.eq(0));
      this.#help(stalled.sub(1), recount);
      patience.set(1);
    });
  }

  #publish(tile: U32, digit: U32, count: U32): void {
    this.#slots.atomicStore(tile.mul(BINS).add(digit), count.or(this.#phase));
  }

  /** Adds earlier tiles, nearest first, until one has an inclusive count or `patience` looks brought nothing. */
  #walk(digit: U32, turn: U32, patience: U32): void {
    const k = this.#k;
    const misses = k.variable(word(0));
    k.loop(() => {
      const before = this.#remaining.load(turn);
      k.breakIf(before.eq(0).or(misses.get().ge(patience)));
      const words = range(this.#tuning.batch).map((back) =>
        this.#slots.atomicLoad(
          before
            .max(back + 1)
            .sub(back + 1)
            .mul(BINS)
            .add(digit),
        ),
      );
      let [found, remaining, going] = [this.#found.load(turn), before, constant(bool, true)];
      for (const slot of words) {
        const count = slot.xor(this.#phase);
        going = going.and(count.lt(2 ** 31)).and(remaining.ne(0));
        const inclusive = count.ge(INCLUSIVE);
        found = found.add(select(going, select(inclusive, count.sub(INCLUSIVE), count), 0));
        remaining = select(going, select(inclusive, 0, remaining.sub(1)), remaining);
      }
      this.#found.store(turn, found);
      this.#remaining.store(turn, remaining);
      misses.set(misses.get().add(select(remaining.eq(before), word(1), 0)));
    });
  }

  /** Publishing may overwrite the late tile's inclusive count, which only makes a later walk longer. */
  #help(late: U32, recount: (tile: U32, counters: Words) => void): void {
    const k = this.#k;
    k.phase(() => {
      const counters = sharedCounters(k, "recounted", BINS);
      recount(late, counters);
      k.barrier();
      forEachIndex(k, BINS, (digit, turn) => {
        k.if(this.#remaining.load(turn).eq(late.add(1)), () => {
          const count = counters.load(digit);
          this.#publish(late, digit, count);
          this.#found.store(turn, this.#found.load(turn).add(count));
          this.#remaining.store(turn, late);
        });
      });
    });
  }
}
