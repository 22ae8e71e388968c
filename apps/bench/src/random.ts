// The random words behind every input.

/** How the keys of an input are spread. */
export const DISTRIBUTIONS = ["uniform", "equal", "sorted", "reversed", "few", "repeated"] as const;

/** What decides the items of every input. */
export interface Workload {
  readonly length: number;
  readonly distribution: (typeof DISTRIBUTIONS)[number];
  /** With 0, uniform inputs are those of peers/cub.cu. */
  readonly seed: number;
}

const FEW = 16;
const REPEATS = 100;

/** The high word of the 64-bit product of (aHigh, aLow) and (bHigh, bLow). */
function productHigh(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  const aBottom = aLow & 0xffff;
  const aTop = aLow >>> 16;
  const bBottom = bLow & 0xffff;
  const bTop = bLow >>> 16;
  const first = (Math.imul(aTop, bBottom) + (Math.imul(aBottom, bBottom) >>> 16)) | 0;
  const second = (Math.imul(aBottom, bTop) + (first & 0xffff)) | 0;
  return (
    (Math.imul(aTop, bTop) + (first >>> 16) + (second >>> 16) + Math.imul(aHigh, bLow) + Math.imul(aLow, bHigh)) | 0
  );
}

/** Stores SplitMix64's output for the counter `seed * 2^32 + counter` as item `index`. BigInt would take minutes. */
function storeMixed(words: Uint32Array, index: number, seed: number, counter: number): void {
  let high = productHigh(seed, counter + 1, 0x9e3779b9, 0x7f4a7c15);
  let low = Math.imul(counter + 1, 0x7f4a7c15);
  low ^= (low >>> 30) | (high << 2);
  high = productHigh(high ^ (high >>> 30), low, 0xbf58476d, 0x1ce4e5b9);
  low = Math.imul(low, 0x1ce4e5b9);
  low ^= (low >>> 27) | (high << 5);
  high = productHigh(high ^ (high >>> 27), low, 0x94d049bb, 0x133111eb);
  low = Math.imul(low, 0x133111eb);
  words[2 * index] = low ^ ((low >>> 31) | (high << 1));
  words[2 * index + 1] = high ^ (high >>> 31);
}

/** One 64-bit number an item, low word first. In a ramp both words are in order by themselves too. */
export function generateWords({ length, distribution, seed }: Workload): Uint32Array<ArrayBuffer> {
  const words = new Uint32Array(2 * length);
  const isRamp = distribution === "sorted" || distribution === "reversed";
  const distinct = distribution === "few" ? FEW : distribution === "repeated" ? Math.ceil(length / REPEATS) : undefined;
  for (let index = 0; index < length; index++) {
    if (isRamp) {
      const rank = distribution === "sorted" ? index : length - 1 - index;
      words[2 * index] = words[2 * index + 1] = (rank / length) * 2 ** 32;
    } else {
      storeMixed(words, index, seed, distribution === "equal" ? 0 : index);
      if (distinct !== undefined) storeMixed(words, index, seed, (words[2 * index] ?? 0) % distinct);
    }
  }
  return words;
}
