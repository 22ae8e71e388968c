// Stores a tile's flagged items side by side.
import { itemAt, wordCount } from "@upsweep/core";
import { range, writeOne, type Raw, type Semigroup, type Writer } from "@upsweep/collective";
import { select, word, type Builder, type U32 } from "@upsweep/kernel";
import { countTeamFlags, flagAt, type TileFlags } from "./flags.ts";
import { scanTeams } from "./scan.ts";
import { sharedItems, type SharedItems } from "./shared-items.ts";
import type { Tile, TileLayout } from "./tile.ts";

/** A tile's flags, counted. */
export interface RankedFlags {
  readonly flags: TileFlags;
  /** The tile's flags in all, in every thread. */
  readonly count: U32;
  /** How many of the tile's flags come before each of this thread's items. It needs no barrier. */
  readonly ranks: () => U32[];
}

/** Adds lists of counts, place by place. */
export const listAddition: Semigroup<readonly U32[]> = {
  combine: (earlier, later) => earlier.map((count, at) => count.add(itemAt(later, at))),
  commutative: true,
};

/** Counts several sets of flags of a blocked or subgroup-striped tile at once. Every thread must call it. */
export function blockRankFlags(k: Builder, layout: TileLayout, sets: readonly TileFlags[]): RankedFlags[] {
  const teams = sets.map((flags) => countTeamFlags(k, layout, flags));
  const counts = teams.map(({ count }) => count);
  const { before, total } = scanTeams(k, layout, counts, listAddition);
  return teams.map((team, set) => ({
    flags: itemAt(sets, set),
    count: itemAt(total, set),
    ranks: () => team.ranks(select(before.present, itemAt(before.value, set), 0)),
  }));
}

/**
 * Stores each flagged item at `origin` plus its rank, except those whose rank is below `skipped`. Where the tile
 * fits in workgroup memory it goes through there, so that neighbouring threads store neighbouring items.
 * Every thread must call it.
 */
export function blockStoreFlagged(
  k: Builder,
  { layout, items }: Tile<Raw>,
  { flags, count, ranks }: RankedFlags,
  target: Writer,
  origin: U32,
  skipped?: U32,
): void {
  const forEachFlagged = (store: (rank: U32, item: Raw) => void): void =>
    ranks().forEach((rank, slot) => k.if(flagAt(flags, slot), () => store(rank, itemAt(items, slot))));

  if (k.threads === 1 || layout.size * wordCount(target.dtype) > k.freeWords) {
    return forEachFlagged((rank, item) => {
      const store = (): void => writeOne(target, origin.add(rank), item);
      if (skipped === undefined) store();
      else k.if(rank.ge(skipped), store);
    });
  }
  k.phase(() => {
    const packed = sharedItems(k, "compacted", itemAt(items, 0), layout.size);
    forEachFlagged((rank, item) => packed.store(rank, item));
    k.barrier();
    storeShared(k, packed, skipped ?? word(0), count, target, origin);
  });
}

/** Stores the shared items from `begin` to `end`. Narrow ones go a whole word at a time, except at the two ends. */
function storeShared(k: Builder, packed: SharedItems<Raw>, begin: U32, end: U32, target: Writer, origin: U32): void {
  const storeEach = (from: U32, to: U32): void =>
    k.for(from.add(k.thread), to, (rank) => writeOne(target, origin.add(rank), packed.load(rank)), k.threads);
  const perWord = 4 / target.dtype.bytes;
  if (perWord <= 1) return storeEach(begin, end);

  const beforeBoundary = word(0)
    .sub(origin.add(begin))
    .and(perWord - 1);
  const firstWhole = begin.add(beforeBoundary).min(end);
  const endOfWhole = end.sub(end.sub(firstWhole).and(perWord - 1));
  const storeWord = (rank: U32): void =>
    target.writeRun(
      origin.add(rank),
      range(perWord).map((at) => packed.load(rank.add(at))),
    );
  storeEach(begin, firstWhole);
  k.for(firstWhole.add(k.thread.mul(perWord)), endOfWhole, storeWord, k.threads * perWord);
  storeEach(endOfWhole, end);
}
