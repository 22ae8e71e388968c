// Scans a tile afresh from each head flag. Lanes learn of each other's flags by ballot, so only values are shuffled.
import { itemAt } from "@upsweep/core";
import type { Semigroup } from "@upsweep/collective";
import { leadingZeros, select, word, type Bool, type Builder, type Item, type U32 } from "@upsweep/kernel";
import type { RankedFlags } from "./compact.ts";
import { countTeamFlags, flagAt, flagsOfRun, type TileFlags } from "./flags.ts";
import { join, none, prepend, some, type Maybe } from "./maybe.ts";
import { scanRun, scanTeams } from "./scan.ts";
import { scanByDoubling } from "./subgroup-scan.ts";
import { runsOf, type Tile, type TileLayout } from "./tile.ts";

/** Consecutive items in short: how many are heads, and all combined from the last head on. */
export type Stretch<T extends Item> = { readonly heads: U32; readonly open: T };

/** Joins neighbouring stretches. */
export function segmented<T extends Item>(operator: Semigroup<T>): Semigroup<Stretch<T>> {
  return {
    commutative: false,
    combine: (earlier, later) => ({
      heads: earlier.heads.add(later.heads),
      open: extend(operator, some(earlier.open), later.heads.ne(0), later.open),
    }),
  };
}

/** A tile whose total is known. Finishing it needs no barrier, so whatever precedes the tile can come late. */
export interface SegmentedTileScan<T extends Item> {
  /** The whole tile, in every thread. */
  readonly total: Stretch<T>;
  readonly heads: RankedFlags;
  /** Each item combined with those before it in its segment. `prefix` is the open segment that precedes the tile. */
  inclusive(prefix?: Maybe<T>): Tile<T>;
  /** The inclusive result of the item before each one. For a head, that is the total of the segment before. */
  previous(prefix?: Maybe<T>): Tile<Maybe<T>>;
}

/** Scans the segments of a blocked or subgroup-striped tile. Every thread must call it. */
export function blockSegmentedScan<T extends Item>(
  k: Builder,
  tile: Tile<T>,
  heads: TileFlags,
  operator: Semigroup<T>,
): SegmentedTileScan<T> {
  const { layout } = tile;
  const runs = runsOf(tile);
  const counted = countTeamFlags(k, layout, heads);
  let teamOpen = none(itemAt(tile.items, 0));
  const openInTeam = runs.map((run, row) => {
    const first = row * layout.run;
    const open = run.reduce((earlier, later, at) => extend(operator, some(earlier), flagAt(heads, first + at), later));
    const { before, total } = scanRow(k, layout, { cut: flagsOfRun(layout, heads, first).ne(0), open }, operator);
    const opened = follow(operator, teamOpen, before.cut, before.open);
    teamOpen = some(extend(operator, teamOpen, total.cut, total.open));
    return opened;
  });
  const teams = scanTeams(k, layout, { heads: counted.count, open: teamOpen.value }, segmented(operator));

  const finish = <Result>(prefix: Maybe<T> | undefined, pick: (before: Maybe<T>, through: T) => Result) => {
    const beforeTeam = follow(operator, prefix, teams.before.value.heads.ne(0), {
      present: teams.before.present,
      value: teams.before.value.open,
    });
    const items = counted.beforeRuns().flatMap((earlierHeads, row) => {
      const start = follow(operator, beforeTeam, earlierHeads.ne(0), itemAt(openInTeam, row));
      const step = (before: Maybe<T>, item: T, place: number): T =>
        extend(operator, before, flagAt(heads, row * layout.run + place), item);
      return scanRun(itemAt(runs, row), start, step, pick);
    });
    return { layout, items };
  };
  return {
    total: teams.total,
    heads: {
      flags: heads,
      count: teams.total.heads,
      ranks: () => counted.ranks(select(teams.before.present, teams.before.value.heads, 0)),
    },
    inclusive: (prefix) => finish(prefix, (_, through) => through),
    previous: (prefix) => finish(prefix, (before) => before),
  };
}

/** `later`, with the open segment before it folded in unless a head cuts that off. */
function extend<T extends Item>(operator: Semigroup<T>, earlier: Maybe<T>, cut: Bool, later: T): T {
  return prepend(operator, { present: earlier.present.and(cut.not()), value: earlier.value }, later);
}

/** Like `extend`, where either side may be empty. */
function follow<T extends Item>(
  operator: Semigroup<T>,
  earlier: Maybe<T> | undefined,
  cut: Bool,
  later: Maybe<T>,
): Maybe<T> {
  if (earlier === undefined) return later;
  const isCut = later.present.and(cut);
  return join(operator, { present: earlier.present.and(isCut.not()), value: earlier.value }, later);
}

interface Part<Open> {
  /** Whether it holds a head. */
  readonly cut: Bool;
  readonly open: Open;
}

/** Scans one run from each lane of a team. */
function scanRow<T extends Item>(
  { subgroup }: Builder,
  { lanes, lane }: TileLayout,
  own: Part<T>,
  operator: Semigroup<T>,
): { before: Part<Maybe<T>>; total: Part<T> } {
  if (subgroup === undefined || lanes === 1) return { before: { cut: lane.ne(0), open: none(own.open) }, total: own };
  const firstLane = lanes === subgroup.width ? word(0) : subgroup.lane.sub(lane);
  const votes = subgroup
    .ballot(own.cut)
    .shr(firstLane)
    .and(2 ** lanes - 1);
  // This lane's vote moves to the top bit, so the leading zeros count the lanes back to the nearest head.
  const upToHere = votes.shl(word(31).sub(lane));
  const reach = leadingZeros(upToHere).min(lane);
  const back = (held: T, distance: number): T => subgroup.shuffle(held, subgroup.lane.sub(distance));
  const through = scanByDoubling(operator, own.open, reach, lanes, back);
  return {
    before: { cut: upToHere.shl(1).ne(0), open: { present: lane.ne(0), value: back(through, 1) } },
    total: { cut: votes.ne(0), open: subgroup.shuffle(through, firstLane.add(lanes - 1)) },
  };
}
