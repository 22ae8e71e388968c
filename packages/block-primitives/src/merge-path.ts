// Searches in sorted items, each by one thread. Whatever a comparator answers, they end and stay within their bounds.
import { select, word, type Bool, type Flow, type Index, type Item, type U32 } from "@upsweep/kernel";

/** Consecutive items, perhaps none. */
export type Run = {
  readonly start: U32;
  readonly count: U32;
};

/** Two sorted runs of one array. In their merge, the left one goes first on ties. */
export interface SortedRuns<T extends Item> {
  readonly left: Run;
  readonly right: Run;
  readonly load: (index: U32) => T;
  /** Whether `a` sorts strictly before `b`. */
  readonly before: (a: T, b: T) => Bool;
}

/** The first index from `begin` up for which `holds` is false, or else `end`. It must be false from there on. */
export function partitionPoint(k: Flow, begin: Index, end: Index, holds: (index: U32) => Bool): U32 {
  const bounds = k.variable({ low: word(begin), high: word(end) });
  k.loop(() => {
    const { low, high } = bounds.get();
    k.breakIf(low.ge(high));
    // Arrays are shorter than 2^31, so the sum does not wrap.
    const middle = low.add(high).shr(1);
    bounds.set(select(holds(middle), { low: middle.add(1), high }, { low, high: middle }));
  });
  return bounds.get().low;
}

/** Runs `body` on the powers of two from at most `most` down to 1: the steps of searches that go side by side. */
export function forEachHalvedStep(k: Flow, most: number, body: (step: U32) => void): void {
  const steps = Math.floor(Math.log2(most)) + 1;
  k.for(0, steps, (turn) => body(word(2 ** (steps - 1)).shr(turn)));
}

/**
 * How many of the first `diagonal` items of a merge come from the left run. With a `stride`, the search starts on
 * multiples of it, so threads whose diagonals are such multiples probe the same few items, which stay in the cache.
 */
export function mergePath<T extends Item>(k: Flow, runs: SortedRuns<T>, diagonal: U32, stride = 1): U32 {
  const { left, right, load, before } = runs;
  const [low, high] = [diagonal.sub(diagonal.min(right.count)), diagonal.min(left.count)];
  const lastOfRight = right.start.add(diagonal).sub(1);
  const isTaken = (index: U32): Bool => before(load(lastOfRight.sub(index)), load(left.start.add(index))).not();
  if (stride === 1) return partitionPoint(k, low, high, isTaken);

  const strides = (index: U32): U32 => index.add(stride - 1).div(stride);
  const above = partitionPoint(k, strides(low), strides(high), (step) => isTaken(step.mul(stride))).mul(stride);
  return partitionPoint(k, above.sub(above.min(stride - 1)).max(low), above.min(high), isTaken);
}
