import type { RadixKey } from "@upsweep/collective";
import { select, word, type U32 } from "@upsweep/kernel";

/** The bits that one pass sorts by. */
export const DIGIT_BITS = 8;
export const BINS = 2 ** DIGIT_BITS;

/** The digits in a key. */
export function placesOf({ bits }: Pick<RadixKey, "bits">): number {
  return Math.ceil(bits / DIGIT_BITS);
}

/** The 32 bits of a many-word integer from `first` up. */
export function bitsFrom(words: readonly U32[], first: U32): U32 {
  const [at, shift] = [first.shr(5), first.and(31)];
  const pick = (skipped: number): U32 =>
    words.slice(skipped).reduce((chosen, bits, index) => select(at.eq(index), bits, chosen), word(0));
  return pick(0)
    .shr(shift)
    .or(pick(1).shl(1).shl(word(31).sub(shift)));
}

/** A many-word integer with its bits below `cut` all cleared, or with `fill` all set. */
export function roundedAt(words: readonly U32[], cut: U32, fill = false): U32[] {
  return words.map((bits, at) => {
    const below = select(
      cut.ge(32 * (at + 1)),
      2 ** 32 - 1,
      word(1)
        .shl(cut.max(32 * at))
        .sub(1),
    );
    return fill ? bits.or(below) : bits.and(below.not());
  });
}
