import type { Semigroup } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { select, type Builder, type Item, type U32 } from "@upsweep/kernel";
import { some, type Maybe } from "./maybe.ts";
import { blockScan, scanTeams } from "./scan.ts";
import { subgroupScan } from "./subgroup-scan.ts";
import { blocked, mapTile, runsOf, TileLayout, type Tile } from "./tile.ts";

/**
 * Combines the first `count` items of a tile, or all of them, and gives every thread the result.
 * Every thread must call it.
 */
export function blockReduce<T extends Item>(k: Builder, tile: Tile<T>, operator: Semigroup<T>, count?: U32): T {
  // Where order does not matter, a thread's items count as one run, and lanes meet only once.
  const { commutative } = operator;
  const runs = <U>(held: Tile<U>): (readonly U[])[] => (commutative ? [held.items] : runsOf(held));
  const layout = commutative ? blocked(k, 1) : new TileLayout(k, tile.layout.runStarts.length, 1, tile.layout.lanes);
  const fold = (run: readonly T[]): T => run.reduce((earlier, later) => operator.combine(earlier, later));
  if (count === undefined) return blockScan(k, { layout, items: runs(tile).map(fold) }, operator).total;

  if (tile.items.length === 1) return reduceFirst(k, itemAt(tile.items, 0), operator, count);

  // The items that are present come first, so the earlier operand says whether the result is.
  const guarded: Semigroup<Maybe<T>> = {
    commutative,
    combine: (earlier, later) => ({
      present: earlier.present,
      value: select(later.present, operator.combine(earlier.value, later.value), earlier.value),
    }),
  };
  const foldGuarded = (): Maybe<T>[] =>
    runs(mapTile(tile, (value, slot) => ({ present: tile.layout.position(slot).lt(count), value }))).map((run) =>
      run.reduce((earlier, later) => guarded.combine(earlier, later)),
    );
  const items = k.choose(count.eq(tile.layout.size), () => runs(tile).map((run) => some(fold(run))), foldGuarded);
  return blockScan(k, { layout, items }, guarded).total.value;
}

/** Combines one item from each of the first `count` threads. Later ones do not affect a scan, so it needs no guards. */
function reduceFirst<T extends Item>(k: Builder, item: T, operator: Semigroup<T>, count: U32): T {
  const { subgroup } = k;
  const layout = blocked(k, 1);
  const last = count.max(1).min(k.threads).sub(1);
  const lastTeam = last.div(layout.lanes);
  const lastLane = select(layout.team.eq(lastTeam), last, layout.lanes - 1);
  const ofTeam = subgroup?.shuffle(subgroupScan(subgroup, item, operator), lastLane) ?? item;
  return scanTeams(k, layout, ofTeam, operator, lastTeam).total;
}
