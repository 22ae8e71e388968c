// Checks of outputs, in linear time: sorting 2^26 items on the host would take longer than the benchmark.
import type { Workload } from "./random.ts";

type Items = Uint32Array | Float32Array;

const ROUNDING = 2 ** -24;

/** Throws unless `holds`. */
export function expectThat(holds: boolean, problem: string): void {
  if (!holds) throw new Error(`wrong output: ${problem}`);
}

function fail(problem: string, index: number): void {
  expectThat(false, `${problem} at item ${index}`);
}

/** The bits of an array as words. */
export function wordsOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint32Array {
  return new Uint32Array(buffer, byteOffset, byteLength / 4);
}

/** A hash of the multiset of pairs `(first[i], second[i])`, over every `stride`th word. */
function digest(first: Uint32Array, second: Uint32Array, stride: number): string {
  let sum = 0;
  let squares = 0;
  for (let index = 0; index < first.length; index += stride) {
    let hash = Math.imul((first[index] ?? 0) + 1, 0x9e3779b1);
    hash = Math.imul((hash ^ (hash >>> 15)) + (second[index] ?? 0), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    hash ^= hash >>> 16;
    sum = (sum + hash) | 0;
    squares = (squares + Math.imul(hash, hash >>> 9)) | 0;
  }
  return [first.length, second.length, sum, squares].join();
}

/** `sorted` must hold the items of `keys` in ascending order, and each must have kept its value. */
export function checkSorted(keys: Items, sorted: Items, values = keys, sortedValues = sorted): void {
  for (let index = 1; index < sorted.length; index++) {
    if (!((sorted[index - 1] ?? 0) <= (sorted[index] ?? 0))) fail("out of order", index);
  }
  const same = digest(wordsOf(keys), wordsOf(values), 1) === digest(wordsOf(sorted), wordsOf(sortedValues), 1);
  expectThat(same, "not a permutation of the input");
}

/** The `origins` of equal keys must ascend. */
export function checkStable(sorted: Items, origins: Uint32Array): void {
  for (let index = 1; index < sorted.length; index++) {
    const tied = sorted[index - 1] === sorted[index];
    if (tied && (origins[index - 1] ?? 0) >= (origins[index] ?? 0)) fail("not stable", index);
  }
}

/** For items of two words: `sorted` must be a permutation of `items`, ascending by `major`, then by `minor`. */
export function checkSortedWide(
  items: Uint32Array,
  sorted: Uint32Array,
  major: (index: number) => number,
  minor: (index: number) => number,
): void {
  for (let index = 1; index < sorted.length / 2; index++) {
    const step = major(index) - major(index - 1);
    if (!(step > 0 || (step === 0 && minor(index) >= minor(index - 1)))) fail("out of order", index);
  }
  const same = digest(items, items.subarray(1), 2) === digest(sorted, sorted.subarray(1), 2);
  expectThat(same, "not a permutation of the input");
}

/** `sums` must be the wrapping running sums of `items`. */
export function checkIntegerSums(items: Uint32Array, sums: Uint32Array): void {
  expectThat(sums.length === items.length, `${sums.length} sums`);
  for (let index = 0, sum = 0; index < items.length; index++) {
    sum = (sum + (items[index] ?? 0)) | 0;
    if (((sums[index] ?? 0) | 0) !== sum) fail("wrong sum", index);
  }
}

/**
 * `sums` must be the last `count` running sums of `items`. A serial loop's error bound would pass a lost tile, so
 * uniform input, whose rounding errors mostly cancel, is held to a tighter one.
 */
export function checkFloatSums(
  items: Float32Array,
  sums: Float32Array,
  { distribution }: Workload,
  count = items.length,
): void {
  expectThat(sums.length === count, `${sums.length} sums`);
  const [skipped, cancels] = [items.length - count, distribution === "uniform"];
  for (let index = 0, exact = 0, peak = 1; index < items.length; index++) {
    exact += items[index] ?? 0;
    if (Math.abs(exact) > peak) peak = Math.abs(exact);
    if (index < skipped) continue;
    const tolerance = ROUNDING * peak * (cancels ? 4 * Math.sqrt(index) : index);
    if (!(Math.abs((sums[index - skipped] ?? 0) - exact) <= tolerance)) fail("wrong sum", index);
  }
}

/** `products` must be the running products of the 2-by-2 matrices in `items`. */
export function checkMatrixProducts(items: Uint32Array, products: Uint32Array): void {
  expectThat(products.length === items.length, `${products.length} words`);
  for (let word = 0; word < items.length; word++) {
    const row = (word & ~1) - 4;
    const column = word & ~2;
    const expected =
      word < 4
        ? (items[word] ?? 0)
        : Math.imul(products[row] ?? 0, items[column] ?? 0) + Math.imul(products[row + 1] ?? 0, items[column + 2] ?? 0);
    if (((products[word] ?? 0) ^ expected) !== 0) fail("wrong product", word >>> 2);
  }
}

/** `best` must be the `k` largest items, best first, from `origins`. Ties go to the lowest index if `stable`. */
export function checkTop(
  items: Float32Array,
  k: number,
  best: Float32Array,
  origins: Uint32Array,
  stable = true,
): void {
  const count = Math.min(k, items.length);
  expectThat(best.length === count && origins.length === count && new Set(origins).size === count, "wrong count");
  best.forEach((item, index) => {
    if (items[origins[index] ?? 0] !== item) fail("wrong index", index);
    if (item > (best[index - 1] ?? Infinity)) fail("out of order", index);
  });
  if (stable) checkStable(best, origins);
  const [worst, tiesEnd, chosen] = [best.at(-1) ?? 0, stable ? (origins.at(-1) ?? 0) : 0, new Set(origins)];
  for (let index = 0; index < items.length; index++) {
    const item = items[index] ?? 0;
    if ((item > worst || (item === worst && index < tiesEnd)) && !chosen.has(index)) fail("missed", index);
  }
}

/** `heads` and `totals` must hold the key and the sum of each short run of equal `keys`. */
export function checkRunSums(keys: Uint32Array, items: Float32Array, heads: Uint32Array, totals: Float32Array): void {
  let run = 0;
  for (let index = 0, exact = 0; index < keys.length; index++) {
    exact += items[index] ?? 0;
    if (index + 1 < keys.length && keys[index + 1] === keys[index]) continue;
    if (heads[run] !== keys[index] || !(Math.abs((totals[run] ?? 0) - exact) < 1e-4)) fail("wrong run", run);
    exact = 0;
    run++;
  }
  expectThat(heads.length === run && totals.length === run, `${heads.length} runs`);
}

/** `kept` must be the odd `items`, in their order. */
export function checkOddKept(items: Uint32Array, kept: Uint32Array): void {
  let count = 0;
  for (let index = 0; index < items.length; index++) {
    const isOdd = (items[index] ?? 0) & 1;
    if ((isOdd & Number(kept[count] !== items[index])) === 1) fail("wrong item", count);
    count += isOdd;
  }
  expectThat(kept.length === count, `${kept.length} items`);
}

/** `found` must hold `itemOf(index)` for each index below `length` that `keeps`, in order. */
export function checkKept(
  found: Items,
  length: number,
  keeps: (index: number) => boolean,
  itemOf: (index: number) => number | undefined,
): void {
  let count = 0;
  for (let index = 0; index < length; index++) {
    if (keeps(index) && found[count++] !== itemOf(index)) fail("wrong item", count - 1);
  }
  expectThat(found.length === count, `${found.length} items`);
}
