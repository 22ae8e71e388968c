import type { RadixKey } from "@upsweep/collective";

/** The bits that one pass sorts by. */
export const DIGIT_BITS = 8;
export const BINS = 2 ** DIGIT_BITS;

/** The digits in a key. */
export function placesOf({ bits }: Pick<RadixKey, "bits">): number {
  return Math.ceil(bits / DIGIT_BITS);
}
