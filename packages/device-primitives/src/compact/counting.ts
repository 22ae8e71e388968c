// How a chained kernel leaves the length of its result on the device.
import type { TileRange } from "@upsweep/block-primitives";
import type { Bool, Builder, Grid, Words } from "@upsweep/kernel";
import type { Chain } from "../engine/chain.ts";

/** A chain's grid with a workgroup even for empty input, whose counts must still be written. */
export function atLeastOneGroup(grid: Grid): Grid {
  return { ...grid, groups: Math.max(grid.groups, 1) };
}

/** Zeroes the counts if the chain has no tile to write them. */
export function zeroCountsIfEmpty(k: Builder, { length }: Chain, counts: readonly Words[]): void {
  k.if(length.or(k.group).or(k.thread).eq(0), () => counts.forEach((count) => count.store(0, 0)));
}

export function isLastTile({ length }: Chain, { start, count }: TileRange): Bool {
  return start.add(count).eq(length);
}
