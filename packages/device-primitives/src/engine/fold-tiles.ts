import { prepend, some, type Maybe, type TileRange } from "@upsweep/block-primitives";
import type { Semigroup } from "@upsweep/collective";
import { select, type Builder, type Item } from "@upsweep/kernel";
import { forEachTile } from "./tile-loop.ts";

/**
 * Combines `start` and the totals of a range's tiles, in order. `totalOf` may ask what came before its tile,
 * and gives a value made of input to stand in where nothing did.
 */
export function foldTiles<T extends Item>(
  k: Builder,
  range: TileRange,
  size: number,
  operator: Semigroup<T>,
  start: Maybe<T>,
  totalOf: (tile: TileRange, before: (standIn: T) => Maybe<T>) => T,
): Maybe<T> {
  const carry = k.variable(start);
  forEachTile(k, range, size, (tile) => {
    const { present, value } = carry.get();
    const before = (standIn: T): Maybe<T> => ({ present, value: select(present, value, standIn) });
    const total = totalOf(tile, before);
    carry.set(some(prepend(operator, before(total), total)));
  });
  return carry.get();
}
