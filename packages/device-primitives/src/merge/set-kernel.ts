// Merges two sorted arrays and keeps some of the items, in one pass. Whether an item is kept follows from the one before.
import {
  addition,
  blockRankFlags,
  blockStoreFlagged,
  flagsBelow,
  mapTile,
  packFlags,
  sharedItems,
} from "@upsweep/block-primitives";
import { readOne, writeOne, type Raw, type Reader, type Relate, type Writer } from "@upsweep/collective";
import { bool, itemAt } from "@upsweep/core";
import { constant, defineKernel, select, word, type Bool, type Builder, type U32, type Words } from "@upsweep/kernel";
import { isLastTile } from "../compact/counting.ts";
import { runChain, type Chain } from "../engine/chain.ts";
import { plannedTile, type Merge } from "./plan.ts";
import type { Outlet } from "./set-outlets.ts";
import { loadRuns, mergeTile, walkMerge } from "./tile.ts";

/** Which distinct items to keep: all, or those of the right array that the left one has, or lacks. */
export type Kept = "all" | "rightInLeft" | "rightNotInLeft";

interface SetParameters {
  keys: Reader;
  before: Relate;
  /** The index of the right array's first item. */
  boundary: U32;
  kept: Kept;
  plan: Words;
  chain: Chain;
  outlet: Outlet;
}

/** An item, and whether it is from the right array. */
type Sided = { readonly item: Raw; readonly isRight: Bool };

/** The kept items of one tile. */
interface Selection {
  readonly total: U32;
  /** Stores them from `origin` on, and gives where they end. */
  store(target: Writer, origin: U32): U32;
}

export const setKernel = defineKernel("setOperation", (k, parameters: SetParameters) => {
  const { plan, chain, outlet } = parameters;
  outlet.begin?.(k, chain);
  runChain(k, chain, {
    operator: addition,
    like: word(0),
    visit(range, { size }) {
      const merge = plannedTile(plan, range.start.div(size));
      const isLast = isLastTile(chain, range);
      const { total, store } =
        k.threads === 1 ? selectSerially(k, parameters, merge, isLast) : selectTogether(k, parameters, merge);
      return {
        total,
        finish: ({ present, value }) => outlet.deliver(k, chain, range, select(present, value, 0), store),
      };
    },
  });
});

/** Equal items lie side by side, the left array's first. `previous` means nothing where `isFirst` holds. */
function isKept({ before, kept }: SetParameters, previous: Sided, next: Sided, isFirst: Bool): Bool {
  const startsRun = isFirst.or(before(previous.item, next.item));
  if (kept === "all") return startsRun;
  return next.isRight.and(kept === "rightNotInLeft" ? startsRun : startsRun.or(previous.isRight).not());
}

/** The item that the merge puts just before a tile, or for the first tile one of its own. */
function itemBefore({ keys, before, boundary }: SetParameters, { left, right }: Merge): Sided {
  const at = (source: U32): Sided => ({ item: readOne(keys, source), isRight: source.ge(boundary) });
  const [hasLeft, hasRight] = [left.start.gt(0), right.start.gt(boundary)];
  const own = select(left.count.gt(0), left.start, right.start);
  const onLeft = select(hasLeft, left.start.sub(1), select(hasRight, right.start.sub(1), own));
  const [fromLeft, fromRight] = [at(onLeft), at(select(hasRight, right.start.sub(1), onLeft))];
  return select(before(fromRight.item, fromLeft.item), fromLeft, fromRight);
}

function selectTogether(k: Builder, parameters: SetParameters, merge: Merge): Selection {
  const { keys, before, chain } = parameters;
  const beforeTile = itemBefore(parameters, merge);
  const merged = mapTile(
    mergeTile(k, loadRuns(k, keys, merge, chain.tiling.items), before, merge),
    ({ item, source }) => ({ item, isRight: source.ge(merge.left.count) }),
  );
  const { layout, items } = merged;
  const beforeThread = k.phase(() => {
    const lasts = sharedItems(k, "lasts", beforeTile, k.threads);
    lasts.store(k.thread, itemAt(items, items.length - 1));
    k.barrier();
    return select(k.thread.eq(0), beforeTile, lasts.load(k.thread.max(1).sub(1)));
  });
  const flags = mapTile(merged, (next, slot) => {
    const isFirst = slot === 0 ? merge.output.or(k.thread).eq(0) : constant(bool, false);
    return isKept(parameters, items[slot - 1] ?? beforeThread, next, isFirst);
  });
  const valid = flagsBelow(k, layout, merge.left.count.add(merge.right.count));
  const ranked = itemAt(blockRankFlags(k, layout, [packFlags(flags).and(valid)]), 0);
  return {
    total: ranked.count,
    store(target, origin) {
      blockStoreFlagged(
        k,
        mapTile(merged, ({ item }) => item),
        ranked,
        target,
        origin,
      );
      return origin.add(ranked.count);
    },
  };
}

function selectSerially(k: Builder, parameters: SetParameters, merge: Merge, isLast: Bool): Selection {
  const walk = (origin: U32, target?: Writer): U32 => {
    const state = k.variable({ previous: itemBefore(parameters, merge), isFirst: merge.output.eq(0), end: origin });
    walkMerge(k, parameters.keys, parameters.before, merge, (item, source) => {
      const { previous, isFirst, end } = state.get();
      const next = { item, isRight: source.ge(parameters.boundary) };
      const keeps = isKept(parameters, previous, next, isFirst);
      if (target !== undefined) k.if(keeps, () => writeOne(target, end, item));
      state.set({ previous: next, isFirst: false, end: select(keeps, end.add(1), end) });
    });
    return state.get().end;
  };
  return {
    // No tile looks back at the last one, so it need not count.
    total: k.choose(
      isLast,
      () => word(0),
      () => walk(word(0)),
    ),
    store: (target, origin) => walk(origin, target),
  };
}
