// Scans a tile: each thread's runs, then the lanes of each team, then the teams.
import { itemAt, UpsweepError } from "@upsweep/core";
import type { Semigroup } from "@upsweep/collective";
import { word, type Builder, type Flow, type Index, type Item } from "@upsweep/kernel";
import { blockExchange } from "./exchange.ts";
import { blockBroadcast } from "./gather.ts";
import { join, none, prepend, some, type Maybe } from "./maybe.ts";
import { sharedItems } from "./shared-items.ts";
import { scanByDoubling, subgroupScan } from "./subgroup-scan.ts";
import { blocked, mapTile, runsOf, zipTiles, type Tile, type TileLayout } from "./tile.ts";

/** A tile whose total is known. Finishing it needs no barrier, so whatever precedes the tile can come late. */
export interface TileScan<T extends Item> {
  /** All of the tile's items combined, in every thread. */
  readonly total: T;
  /** Each item combined with all before it. */
  inclusive(prefix?: Maybe<T>): Tile<T>;
  /** All that comes before each item. */
  exclusive(prefix?: Maybe<T>): Tile<Maybe<T>>;
  /** Like `inclusive`, where something surely precedes the tile. */
  inclusiveFrom(start: ScanStart<T>): Tile<T>;
  /** Like `exclusive`, where something surely precedes the tile. */
  exclusiveFrom(start: ScanStart<T>): Tile<T>;
}

/** What precedes a tile, or a function that every thread runs once on the tile's total to learn that. */
export type ScanStart<T extends Item> = T | ((total: T) => T);

interface Scanned<T extends Item> {
  readonly before: Maybe<T>;
  readonly total: T;
}

/**
 * Scans a tile. Blocked and subgroup-striped ones are the quickest, since others are exchanged on the way. `count`,
 * from 1 up, keeps the items past it out of the total. Every thread must call it.
 */
export function blockScan<T extends Item>(
  k: Builder,
  tile: Tile<T>,
  operator: Semigroup<T>,
  count?: Index,
): TileScan<T> {
  const { lanes } = tile.layout;
  const scan =
    (k.subgroup?.width ?? 1) % lanes === 0 ? scanInTeams(k, tile, operator) : scanExchanged(k, tile, operator);
  const total = count === undefined ? scan.total : blockBroadcast(k, scan.inclusive(), word(count).sub(1));
  const prefixOf = (start: ScanStart<T>): Maybe<T> => some(typeof start === "function" ? start(total) : start);
  return {
    ...scan,
    total,
    inclusiveFrom: (start) => scan.inclusive(prefixOf(start)),
    exclusiveFrom: (start) => mapTile(scan.exclusive(prefixOf(start)), ({ value }) => value),
  };
}

/** Carries a scan from tile to tile of one workgroup. Make it before the loop over the tiles. */
export function runningPrefix<T extends Item>(k: Flow, operator: Semigroup<T>, initial: T): (total: T) => T {
  const carried = k.variable(initial);
  return (total) => {
    const prefix = carried.get();
    carried.set(operator.combine(prefix, total));
    return prefix;
  };
}

type OpenScan<T extends Item> = Pick<TileScan<T>, "total" | "inclusive" | "exclusive">;

function scanExchanged<T extends Item>(k: Builder, tile: Tile<T>, operator: Semigroup<T>): OpenScan<T> {
  const scan = scanInTeams(k, blockExchange(k, tile, blocked(k, tile.layout.items)), operator);
  const values = blockExchange(
    k,
    mapTile(scan.exclusive(), ({ value }) => value),
    tile.layout,
  );
  const exclusive = (prefix?: Maybe<T>): Tile<Maybe<T>> =>
    mapTile(values, (value, slot) => {
      const before = { present: tile.layout.position(slot).ne(0), value };
      return prefix === undefined ? before : join(operator, prefix, before);
    });
  return {
    total: scan.total,
    exclusive,
    inclusive: (prefix) => zipTiles(exclusive(prefix), tile, (before, item) => prepend(operator, before, item)),
  };
}

function scanInTeams<T extends Item>(k: Builder, tile: Tile<T>, operator: Semigroup<T>): OpenScan<T> {
  const { layout } = tile;
  const runs = runsOf(tile);
  let teamTotal = none(itemAt(tile.items, 0));
  const beforeInTeam = runs.map((run) => {
    const row = scanLanes(
      k,
      layout,
      run.reduce((earlier, later) => operator.combine(earlier, later)),
      operator,
    );
    const before = join(operator, teamTotal, row.before);
    teamTotal = some(prepend(operator, teamTotal, row.total));
    return before;
  });
  const teams = scanTeams(k, layout, teamTotal.value, operator);

  const finish = <Result>(
    prefix: Maybe<T> | undefined,
    pick: (before: Maybe<T>, through: T) => Result,
  ): Tile<Result> => {
    const beforeTeam = prefix === undefined ? teams.before : join(operator, prefix, teams.before);
    const items = runs.flatMap((run, row) => {
      const start = join(operator, beforeTeam, itemAt(beforeInTeam, row));
      return scanRun(run, start, (before, item) => prepend(operator, before, item), pick);
    });
    return { layout, items };
  };
  return {
    total: teams.total,
    inclusive: (prefix) => finish(prefix, (_, through) => through),
    exclusive: (prefix) => finish(prefix, (before) => before),
  };
}

/** Scans one thread's consecutive items. `pick` makes each result from what came before the item and through it. */
export function scanRun<T extends Item, Result>(
  run: readonly T[],
  start: Maybe<T>,
  step: (before: Maybe<T>, item: T, place: number) => T,
  pick: (before: Maybe<T>, through: T) => Result,
): Result[] {
  let before = start;
  return run.map((item, place) => {
    const through = step(before, item, place);
    const result = pick(before, through);
    before = some(through);
    return result;
  });
}

/** Scans one item from each lane of a team. Every thread must call it. */
export function scanLanes<T extends Item>(
  { subgroup }: Builder,
  { lanes, lane }: TileLayout,
  item: T,
  operator: Semigroup<T>,
): Scanned<T> {
  if (lanes === 1) return { before: none(item), total: item };
  if (subgroup === undefined || lanes > subgroup.width) {
    throw new UpsweepError("argument", "This scan needs a blocked or subgroup-striped tile. Use blockExchange first.");
  }
  const through = subgroupScan(subgroup, item, operator, lanes);
  return {
    before: { present: lane.ne(0), value: subgroup.shuffle(through, subgroup.lane.sub(1)) },
    total: subgroup.shuffle(through, lanes === subgroup.width ? lanes - 1 : subgroup.lane.or(lanes - 1)),
  };
}

/** Scans one item from each team, which all of its lanes hold, and totals up to team `last`. Every thread must call it. */
export function scanTeams<T extends Item>(
  k: Builder,
  { lanes, lane, team }: TileLayout,
  item: T,
  operator: Semigroup<T>,
  last: Index = k.threads / lanes - 1,
): Scanned<T> {
  const { subgroup } = k;
  const count = k.threads / lanes;
  if (count === 1) return { before: none(item), total: item };
  return k.phase(() => {
    const totals = sharedItems(k, "teamTotals", item, count);
    const share = (held: T): void => {
      k.barrier();
      k.if(lane.eq(0), () => totals.store(team, held));
      k.barrier();
    };
    k.if(lane.eq(0), () => totals.store(team, item));
    k.barrier();
    if (subgroup !== undefined && count <= subgroup.width) {
      const through = subgroupScan(
        subgroup,
        totals.load(subgroup.lane.min(count - 1)),
        operator,
        2 ** Math.ceil(Math.log2(count)),
      );
      return {
        before: { present: team.ne(0), value: subgroup.shuffle(through, team.sub(1)) },
        total: subgroup.shuffle(through, last),
      };
    }
    const earlier = (distance: number): T => totals.load(team.max(distance).sub(distance));
    const through = scanByDoubling(operator, item, team, count, (held, distance) => {
      if (distance > 1) share(held);
      return earlier(distance);
    });
    share(through);
    return { before: { present: team.ne(0), value: earlier(1) }, total: totals.load(last) };
  });
}
