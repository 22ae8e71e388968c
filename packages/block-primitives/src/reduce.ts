import type { Semigroup } from "@upsweep/collective";
import { select, type Builder, type Item, type U32 } from "@upsweep/kernel";
import { some, type Maybe } from "./maybe.ts";
import { blockScan } from "./scan.ts";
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
  const items =
    tile.items.length === 1
      ? foldGuarded()
      : k.choose(count.eq(tile.layout.size), () => runs(tile).map((run) => some(fold(run))), foldGuarded);
  return blockScan(k, { layout, items }, guarded).total.value;
}
