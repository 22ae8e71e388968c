import { itemAt } from "@upsweep/core";

const GOLDEN_RATIO = 0x9e3779b9 | 0;

function scramble(state: number): number {
  const first = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** The seeded choices of one simulator. */
export class Chance {
  #state: number;

  constructor(seed: number) {
    this.#state = scramble(seed | 0);
  }

  /** A whole number from 0 up to, but not including, `end`. */
  below(end: number): number {
    this.#state = (this.#state + GOLDEN_RATIO) | 0;
    return Math.floor(((scramble(this.#state) >>> 0) / 2 ** 32) * end);
  }

  /** A copy in a random order. */
  shuffled(items: readonly number[]): number[] {
    const order: number[] = [];
    for (const item of items) {
      const place = this.below(order.length + 1);
      order.push(item);
      order[order.length - 1] = itemAt(order, place);
      order[place] = item;
    }
    return order;
  }

  /** Fills memory with garbage. */
  soil(words: Int32Array): void {
    const start = this.below(2 ** 32) | 0;
    for (let index = 0; index < words.length; index++) words[index] = scramble((start + index) | 0);
  }
}
