// Combines one line's items in a team of threads: each lane folds a share, then the lanes join.
import { none, type Maybe, type TileRange } from "@upsweep/block-primitives";
import { range, readOne } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { select, word, type Builder, type Item, type U32 } from "@upsweep/kernel";
import { spanCount } from "../engine/tile-loop.ts";
import { append, joinLanes, type Team } from "../grouping/teams.ts";
import { statesOf, type Source } from "./fold.ts";

/**
 * Gives lane 0 the total of `count` items, which may be none, from any `start`. They are `stride` apart, which must
 * be 1 unless the tiling's run is. The grouping depends on these alone, so float results repeat. Every thread must call it.
 */
export function teamFold(
  k: Builder,
  source: Source,
  { start, count }: TileRange,
  stride: U32,
  team: Team,
): Maybe<Item> {
  const { items, reducer, tiling } = source;
  const { run } = tiling;
  const { lane, lanes } = team;
  const { like, stateOf } = statesOf(source);
  const total = k.variable(none(like));
  const foldEach = (from: U32, to: U32): void =>
    k.for(from, to, (index) => append(k, reducer, total, stateOf(readOne(items, index), index)));

  const beforeRuns = word(0)
    .sub(start)
    .and(run - 1)
    .min(count);
  const first = start.add(beforeRuns);
  const runs = count.sub(beforeRuns).div(run);
  if (run > 1) k.if(lane.eq(0), () => foldEach(start, first));

  // Where order does not matter the lanes take turns, which memory likes best.
  const share = spanCount(runs, lanes);
  const [from, to, gap] = reducer.commutative
    ? [lane, runs, lanes]
    : [lane.mul(share), lane.add(1).mul(share).min(runs), word(1)];
  const rows = range(tiling.items / run);
  const foldStep = (firstRun: U32): void => {
    const wanted = rows.map((row) => firstRun.add(gap.mul(row)));
    const starts = wanted.map((number) => first.add(number.min(to.sub(1)).mul(run === 1 ? stride : run)));
    const loaded = starts.map((index) => items.readRun(index, run));
    const totals = loaded.map((raws, row) =>
      raws.map((raw, at) => stateOf(raw, itemAt(starts, row).add(at))).reduce((a, b) => reducer.combine(a, b)),
    );
    const step = totals.reduce((earlier, later, row) =>
      select(itemAt(wanted, row).lt(to), reducer.combine(earlier, later), earlier),
    );
    append(k, reducer, total, step);
  };
  k.for(from, to, foldStep, gap.mul(rows.length));

  if (run > 1) k.if(lane.eq(lanes.sub(1)), () => foldEach(first.add(runs.mul(run)), start.add(count)));
  joinLanes(k, reducer, total, team);
  return total.get();
}
