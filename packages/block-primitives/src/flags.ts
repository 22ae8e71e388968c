// One flag for each item of a tile, kept as the bits of one register, and the ranks of the flagged items.
import { itemAt, u32, UpsweepError } from "@upsweep/core";
import { range } from "@upsweep/collective";
import { popcount, select, word, type Bool, type Builder, type U32 } from "@upsweep/kernel";
import { addition } from "./counters.ts";
import { scanLanes } from "./scan.ts";
import type { Tile, TileLayout } from "./tile.ts";

/** A thread's flags: bit s belongs to its item number s. */
export type TileFlags = U32;

/** The most items that a thread can have flags for. */
export const MOST_FLAGS = 32;

const lowBits = (count: number): number => 2 ** count - 1;

/** Packs one condition for each item. */
export function packFlags({ items }: Tile<Bool>): TileFlags {
  if (items.length > MOST_FLAGS) {
    throw new UpsweepError(
      "limit",
      `A thread has flags for at most ${MOST_FLAGS} items, not ${items.length}. Use more threads with fewer items.`,
    );
  }
  return items.reduce((flags, isSet, slot) => flags.or(select(isSet, word(2 ** slot), 0)), word(0));
}

/** Whether a thread's item number `slot` is flagged. */
export function flagAt(flags: TileFlags, slot: number): Bool {
  return flags.and(2 ** slot).ne(0);
}

/** Flags the first `count` items of a tile. */
export function flagsBelow(k: Builder, layout: TileLayout, count: U32): TileFlags {
  return k.choose(
    count.eq(layout.size),
    () => word(lowBits(layout.items)),
    () => {
      // Comparing with constants spares the registers that the items' positions would take.
      const left = count.sub(layout.position(0).min(count));
      return packFlags({ layout, items: range(layout.items).map((slot) => left.gt(layout.offset(slot))) });
    },
  );
}

/** The flags of the run that starts at `slot`, in their own places. */
export function flagsOfRun({ run }: TileLayout, flags: TileFlags, slot: number): TileFlags {
  return flags.and(lowBits(run) * 2 ** slot);
}

/** How a team's flags lie among its threads. */
export interface TeamFlags {
  readonly count: U32;
  /** How many of the team's flags come before each of this thread's runs. */
  beforeRuns(): U32[];
  /** How many flags come before each of this thread's items, given those before the team. */
  ranks(beforeTeam: U32): U32[];
}

/** Counts flags within each team of a blocked or subgroup-striped tile. Every thread must call it. */
export function countTeamFlags(k: Builder, layout: TileLayout, flags: TileFlags): TeamFlags {
  const { lanes, run, runStarts } = layout;
  // The counts of several runs share a word, so that one scan of the lanes serves them all.
  const bits = Math.ceil(Math.log2(run * lanes + 1));
  const perWord = Math.floor(32 / bits);
  const scans = range(Math.ceil(runStarts.length / perWord)).map((index) => {
    const counts = runStarts
      .slice(index * perWord, (index + 1) * perWord)
      .reduce(
        (packed, slot, field) => packed.add(popcount(flagsOfRun(layout, flags, slot)).shl(field * bits)),
        word(0),
      );
    const { before, total } = scanLanes(k, layout, counts, addition);
    return { before: select(before.present, before.value, 0), total };
  });
  const ofRow = (row: number, part: "before" | "total"): U32 => {
    const packed = itemAt(scans, Math.floor(row / perWord))[part];
    return packed.shr((row % perWord) * bits).and(lowBits(bits));
  };
  const beforeRuns = (): U32[] => {
    let earlier = word(0);
    return runStarts.map((_, row) => {
      const before = earlier.add(ofRow(row, "before"));
      earlier = earlier.add(ofRow(row, "total"));
      return before;
    });
  };
  return {
    count: runStarts.reduce((sum, _, row) => sum.add(ofRow(row, "total")), word(0)),
    beforeRuns,
    ranks: (beforeTeam) =>
      beforeRuns().flatMap((before, row) => {
        const ranks = [beforeTeam.add(before)];
        for (const at of range(run - 1)) ranks.push(itemAt(ranks, at).add(flagAt(flags, row * run + at).cast(u32)));
        return ranks;
      }),
  };
}
