// Finishes the sort of lines that are nearly in order, by exchanging neighbours.
import { anyThread, sharedItems, type Teams } from "@upsweep/block-primitives";
import { precedes } from "@upsweep/collective";
import { bool, itemAt } from "@upsweep/core";
import { constant, select, word, type Bool, type Builder, type U32 } from "@upsweep/kernel";

/** An encoded key, and the position in the tile that it came from. */
export type Entry = { readonly key: readonly U32[]; readonly origin: U32 };

/** Each moves an item up to two places. */
const MOST_ROUNDS = 8;

/**
 * Each lane holds an even number of consecutive entries of its team's line. Equal keys keep their order. `unsorted` says
 * that some line of the workgroup may need more than this can do, and may guard barriers. Every thread must call it.
 */
export function mendOrder(
  k: Builder,
  entries: readonly Entry[],
  team: Teams & { lane: U32 },
): { entries: readonly Entry[]; unsorted: Bool } {
  const held = k.variable(entries);
  const unsorted = k.variable(constant(bool, true));
  k.for(0, MOST_ROUNDS, () => {
    const round = exchangeNeighbours(k, held.get(), team);
    held.set(round.entries);
    unsorted.set(anyThread(k, () => round.changed));
    k.breakIf(unsorted.get().not());
  });
  return { entries: held.get(), unsorted: unsorted.get() };
}

function exchangeNeighbours(k: Builder, own: readonly Entry[], { lane, lowBit, laneBits }: Teams & { lane: U32 }) {
  const [first, last] = [itemAt(own, 0), itemAt(own, own.length - 1)];
  const laneStep = word(1).shl(lowBit);
  // At either end of a line an entry meets itself, which changes nothing.
  const from = (sent: Entry, exists: Bool, thread: U32, otherwise: Entry): Entry =>
    k.phase(() => {
      const ends = sharedItems(k, "ends", sent, k.threads);
      ends.store(k.thread, sent);
      k.barrier();
      return select(exists, ends.load(select(exists, thread, k.thread)), otherwise);
    });
  const entries = [
    from(last, lane.ne(0), k.thread.sub(laneStep), first),
    ...own,
    from(first, lane.add(1).shr(laneBits).eq(0), k.thread.add(laneStep), last),
  ];
  let changed = constant(bool, false);
  for (const parity of [0, 1]) {
    for (let at = parity; at + 1 < entries.length; at += 2) {
      const [earlier, later] = [itemAt(entries, at), itemAt(entries, at + 1)];
      const swaps = precedes(later.key, earlier.key);
      [entries[at], entries[at + 1]] = [select(swaps, later, earlier), select(swaps, earlier, later)];
      changed = changed.or(swaps);
    }
  }
  return { entries: entries.slice(1, -1), changed };
}
