// What lies beside each item of a tile of any layout: shifts, differences, and the heads and tails of runs.
import { bool, itemAt } from "@upsweep/core";
import { constant, select, word, type Bool, type Builder, type Index, type Item } from "@upsweep/kernel";
import { blockGather } from "./gather.ts";
import { some, type Maybe } from "./maybe.ts";
import { mapTile, positionsOf, runsOf, TileLayout, type Tile } from "./tile.ts";

/** What surrounds a tile. */
export interface TileEdges<T> {
  /** The item that precedes the tile. */
  readonly before?: T | undefined;
  /** The item that follows the tile's last valid one. */
  readonly after?: T | undefined;
  /** How many of the tile's items are valid. Default: all. */
  readonly count?: Index | undefined;
}

/** Gives each position the item `distance` after it, wrapping around the first `count`. Every thread must call it. */
export function blockShuffle<T extends Item>(k: Builder, tile: Tile<T>, distance: Index, count?: Index): Tile<T> {
  const size = word(count ?? tile.layout.size).max(1);
  const step =
    typeof distance === "number" && distance < 0 ? size.sub(word(-distance).rem(size)) : word(distance).rem(size);
  return blockGather(
    k,
    tile,
    mapTile(positionsOf(tile.layout), (position) => position.add(step).rem(size)),
  );
}

/**
 * Each item's neighbour on one side. At the edge it is `edge`, or else absent; the edge after is at `count`.
 * Every thread must call it.
 */
export function blockNeighbours<T extends Item>(
  k: Builder,
  tile: Tile<T>,
  side: "before" | "after",
  edge?: T,
  count?: Index,
): Tile<Maybe<T>> {
  const { layout } = tile;
  const isBefore = side === "before";
  const runs = runsOf(tile);
  // Only the ends of runs change threads.
  const ends = runs.map((run) => itemAt(run, isBefore ? run.length - 1 : 0));
  const runLayout = new TileLayout(k, runs.length, 1, layout.lanes);
  const received = blockShuffle(k, { layout: runLayout, items: ends }, isBefore ? -1 : 1).items;
  const items = runs.flatMap((run, row) =>
    isBefore ? [itemAt(received, row), ...run.slice(0, -1)] : [...run.slice(1), itemAt(received, row)],
  );
  return mapTile({ layout, items }, (neighbour, slot) => {
    const position = layout.position(slot);
    const inside = isBefore ? position.ne(0) : position.add(1).lt(count ?? layout.size);
    return edge === undefined ? { present: inside, value: neighbour } : some(select(inside, neighbour, edge));
  });
}

/** `difference(earlier, later)` of each item and the one before. With none before, the first item stays. Every thread must call it. */
export function blockAdjacentDifference<T extends Item>(
  k: Builder,
  tile: Tile<T>,
  difference: (earlier: T, later: T) => T,
  { before }: Pick<TileEdges<T>, "before"> = {},
): Tile<T> {
  return mapTile(blockNeighbours(k, tile, "before", before), ({ present, value }, slot) => {
    const item = itemAt(tile.items, slot);
    return select(present, difference(value, item), item);
  });
}

/** Whether each item starts a run. Items past `count` do not. Every thread must call it. */
export function blockHeads<T extends Item>(
  k: Builder,
  tile: Tile<T>,
  sameRun: (earlier: T, later: T) => Bool,
  { before, count }: TileEdges<T> = {},
): Tile<Bool> {
  return flagBoundaries(tile, blockNeighbours(k, tile, "before", before), sameRun, count);
}

/** Whether each item ends a run. Items past `count` do not. Every thread must call it. */
export function blockTails<T extends Item>(
  k: Builder,
  tile: Tile<T>,
  sameRun: (earlier: T, later: T) => Bool,
  { after, count }: TileEdges<T> = {},
): Tile<Bool> {
  const following = blockNeighbours(k, tile, "after", after, count);
  return flagBoundaries(tile, following, (later, item) => sameRun(item, later), count);
}

function flagBoundaries<T extends Item>(
  { layout, items }: Tile<T>,
  neighbours: Tile<Maybe<T>>,
  continues: (neighbour: T, item: T) => Bool,
  count: Index | undefined,
): Tile<Bool> {
  return mapTile(neighbours, ({ present, value }, slot) => {
    const isValid = count === undefined ? constant(bool, true) : layout.position(slot).lt(count);
    return isValid.and(present.and(continues(value, itemAt(items, slot))).not());
  });
}
