// Checks ranks that atomics gave out. Hardware tends to serve lanes in order, but no specification promises it.
import { bool, itemAt } from "@upsweep/core";
import { range } from "@upsweep/collective";
import { constant, word, type Bool, type Builder, type Index, type U32, type Words } from "@upsweep/kernel";
import { anyThread } from "./counters.ts";
import { striped, type TileLayout } from "./tile.ts";

/** A claim has an item's digit above this many bits, and its rank in them. */
export const POSITION_BITS = 16;
const POSITION_MASK = 2 ** POSITION_BITS - 1;

/** The stable ranks, from claims that may have shuffled equal digits. Every thread must call it. */
export function stabilise(k: Builder, layout: TileLayout, claims: readonly U32[]): U32[] {
  const ranks = claims.map((claim) => claim.and(POSITION_MASK));
  const sorted = striped(k, layout.items);
  const slots = range(layout.items);
  return k.phase(() => {
    // Each item's digit and position, at its rank and after a leading zero. Stable ranks make these ascend.
    const padded = k.shared("tags", layout.size + 1);
    const tags = padded.from(1);
    k.if(k.thread.eq(0), () => padded.store(0, 0));
    claims.forEach((claim, slot) =>
      tags.store(
        itemAt(ranks, slot),
        claim
          .and(~POSITION_MASK >>> 0)
          .or(layout.position(0))
          .add(layout.offset(slot)),
      ),
    );
    const disordered = anyThread(k, () =>
      slots
        .map((slot) => padded.load(sorted.position(slot)).gt(tags.load(sorted.position(slot))))
        .reduce((a, b) => a.or(b)),
    );
    const mend = (): U32[] => {
      sortNearlySorted(k, tags, layout.size);
      const positions = slots.map((slot) => tags.load(sorted.position(slot)).and(POSITION_MASK));
      k.barrier();
      positions.forEach((position, slot) => tags.store(position, sorted.position(slot)));
      k.barrier();
      return slots.map((slot) => tags.load(layout.position(slot)));
    };
    return k.choose(disordered, mend, () => ranks);
  });
}

/** How `sortNearlySorted` orders words. */
export interface NearlySortedOptions {
  /** Default: the lesser word first. */
  readonly before?: (a: U32, b: U32) => Bool;
  /** Gives up once a word has had to move about this far. */
  readonly farthest?: number;
}

/**
 * Sorts shared words stably by odd-even transposition, which takes as many steps as the farthest one has to move, and
 * tells whether it finished. `length` is from 1 up. Every thread must call it.
 */
export function sortNearlySorted(k: Builder, words: Words, length: Index, options: NearlySortedOptions = {}): Bool {
  const { before = (a, b) => a.lt(b), farthest = 2 ** 31 } = options;
  const swapNeighbours = (): Bool => {
    const swapped = k.variable(constant(bool, false));
    for (const parity of [0, 1]) {
      const order = (left: U32): void => {
        const [a, b] = [words.load(left), words.load(left.add(1))];
        k.if(before(b, a), () => {
          words.store(left, b);
          words.store(left.add(1), a);
          swapped.set(true);
        });
      };
      k.barrier();
      k.for(k.thread.mul(2).add(parity), word(length).sub(1), order, 2 * k.threads);
    }
    return swapped.get();
  };
  const isSorted = k.variable(constant(bool, false));
  k.for(0, Math.ceil(farthest / 2), () => {
    isSorted.set(anyThread(k, swapNeighbours).not());
    k.breakIf(isSorted.get());
  });
  return isSorted.get();
}
