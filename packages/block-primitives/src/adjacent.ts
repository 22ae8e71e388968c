// Each item's predecessor in a tile, and the flags of the items that start a run.
import { itemAt, UpsweepError } from "@upsweep/core";
import { select, type Bool, type Builder, type Item, type U32 } from "@upsweep/kernel";
import { packFlags, type TileFlags } from "./flags.ts";
import { mapTile, runsOf, type Tile } from "./tile.ts";

/**
 * The item before each one in a blocked or subgroup-striped tile. Within a team they pass by shuffle;
 * `fetchBefore` gives the item before the position at which a team starts. Every thread must call it.
 */
export function blockPrevious<T extends Item>(k: Builder, tile: Tile<T>, fetchBefore: (position: U32) => T): Tile<T> {
  const { subgroup } = k;
  const { layout } = tile;
  const { lanes, lane, team } = layout;
  if (lanes > (subgroup?.width ?? 1)) {
    throw new UpsweepError(
      "argument",
      "blockPrevious needs a blocked or subgroup-striped tile. Use blockExchange first.",
    );
  }
  let lastOfEarlierRun = fetchBefore(team.mul(lanes * layout.items));
  const items = runsOf(tile).flatMap((run) => {
    const last = itemAt(run, run.length - 1);
    // The last lane sends the end of the row before, which is what the first lane needs.
    const before =
      subgroup === undefined || lanes === 1
        ? lastOfEarlierRun
        : subgroup.shuffle(
            select(lane.eq(lanes - 1), lastOfEarlierRun, last),
            select(lane.eq(0), subgroup.lane.add(lanes - 1), subgroup.lane.sub(1)),
          );
    lastOfEarlierRun = last;
    return [before, ...run.slice(0, -1)];
  });
  return { layout, items };
}

/** Flags the items that are not in the same run as the one before. See {@link blockPrevious} for `fetchBefore`. */
export function blockHeadFlags<T extends Item>(
  k: Builder,
  tile: Tile<T>,
  sameRun: (earlier: T, later: T) => Bool,
  fetchBefore: (position: U32) => T,
): TileFlags {
  const previous = blockPrevious(k, tile, fetchBefore);
  return packFlags(mapTile(tile, (item, slot) => sameRun(itemAt(previous.items, slot), item).not()));
}
