// Teams: threads of one workgroup that share a line. Their size is a launch argument, so one kernel suits all lengths.
import { prepend, sharedItems, some, type Maybe } from "@upsweep/block-primitives";
import type { Semigroup } from "@upsweep/collective";
import type { Call, DeviceArray } from "@upsweep/core";
import { word, type Bool, type Builder, type Item, type U32, type Variable } from "@upsweep/kernel";
import { fitTiling, type Tiling, type Workload } from "../engine/tiling.ts";
import { streamTuning } from "../tuning/stream.ts";

/** A thread's place in its team. `lanes` is the same in the whole workgroup, and fit to guard barriers. */
export interface Team {
  readonly lane: U32;
  readonly lanes: U32;
  /** How many threads apart the lanes are. */
  readonly spacing: U32;
}

/** Fits the tiles to the arrays, to workgroup memory and to lines of about `length` items. */
export function fitTeamTiling(
  call: Call,
  arrays: readonly DeviceArray[],
  length: number,
  workload: Workload & { readonly stateWords: number },
  tuning = streamTuning(call, "lines"),
): Tiling {
  const sharedWords = call.capabilities.workgroupBytes / 4;
  let { threads } = tuning;
  while (threads > 1 && threads * (workload.stateWords + 1) > sharedWords) threads /= 2;
  // A thread loads all of its items at once, even those that a short line lacks.
  const useful = length <= 4 ? 4 : length <= (workload.scattered === true ? 16 : 512) ? 16 : Infinity;
  const mostItems = Math.min(useful, workload.mostItems ?? Infinity);
  const tiling = fitTiling(call, { ...tuning, threads }, arrays, { ...workload, mostItems });
  return { ...tiling, quickLanes: workload.stateWords === 1 ? 32 : 16 };
}

/** Enough lanes to read a short row in one step, and a longer one in a few. */
export function lanesForRow({ threads, items, quickLanes = 1 }: Tiling, length: number): number {
  const steps = length / items;
  return Math.min(threads, 2 ** Math.round(Math.log2(Math.max(1, Math.min(steps, quickLanes), steps / 4))));
}

/** Folds a later item into a total. The operator runs only where there is a total already. */
export function append<T extends Item>(k: Builder, operator: Semigroup<T>, total: Variable<Maybe<T>>, later: T): void {
  const { present, value } = total.get();
  k.if(
    present,
    () => total.set(some(operator.combine(value, later))),
    () => total.set(some(later)),
  );
}

/** Runs `body` on 1, 2, 4 and so on, below `lanes`. */
function forEachDistance(k: Builder, lanes: U32, body: (distance: U32) => void): void {
  const next = k.variable(word(1));
  k.loop(() => {
    const distance = next.get();
    k.breakIf(distance.ge(lanes));
    body(distance);
    next.set(distance.shl(1));
  });
}

/** Combines the lanes' totals, in order, into that of lane 0. Every thread must call it. */
export function joinLanes<T extends Item>(
  k: Builder,
  operator: Semigroup<T>,
  total: Variable<Maybe<T>>,
  { lane, lanes, spacing }: Team,
): void {
  if (k.threads === 1) return;
  const { subgroup } = k;
  const joinsAt = (distance: U32): Bool => lane.and(distance.shl(1).sub(1)).eq(0).and(lane.add(distance).lt(lanes));
  const take = ({ present, value }: Maybe<T>): void => k.if(present, () => append(k, operator, total, value));
  const throughMemory = (): void => {
    const totals = sharedItems(k, "laneTotals", total.get(), k.threads);
    forEachDistance(k, lanes, (distance) => {
      const place = lane.and(distance.shl(1).sub(1));
      const partner = k.thread.add(distance.mul(spacing));
      k.if(place.eq(distance), () => totals.store(k.thread, total.get()));
      k.barrier();
      k.if(joinsAt(distance).and(partner.lt(k.threads)), () => take(totals.load(partner)));
    });
  };
  if (subgroup === undefined) return k.phase(throughMemory);
  // Without barriers, a team with a short line does not wait for the others.
  const byShuffles = (): void =>
    forEachDistance(k, lanes, (distance) => {
      const partner = subgroup.shuffle(total.get(), subgroup.lane.add(distance.mul(spacing)));
      k.if(joinsAt(distance), () => take(partner));
    });
  k.if(word(subgroup.width).rem(lanes.mul(spacing)).eq(0), byShuffles, () => k.phase(throughMemory));
}

/** Scans one item from each lane. Every thread must call it. */
export function scanTeam<T extends Item>(
  k: Builder,
  operator: Semigroup<T>,
  item: T,
  { lane, lanes, spacing }: Team,
): { before: Maybe<T>; total: T } {
  return k.phase(() => {
    const totals = sharedItems(k, "laneTotals", item, k.threads);
    const earlier = (distance: U32): Maybe<T> => ({
      present: lane.ge(distance),
      value: totals.load(k.thread.sub(distance.min(lane).mul(spacing))),
    });
    totals.store(k.thread, item);
    k.barrier();
    forEachDistance(k, lanes, (distance) => {
      const through = prepend(operator, earlier(distance), totals.load(k.thread));
      k.barrier();
      totals.store(k.thread, through);
      k.barrier();
    });
    const last = k.thread.add(lanes.sub(1).sub(lane).mul(spacing)).min(k.threads - 1);
    return { before: earlier(word(1)), total: totals.load(last) };
  });
}
