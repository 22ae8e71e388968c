// Merges sorted runs of a tile in workgroup memory: each thread finds its place on the merge path and merges on from there.
import { range } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { select, word, type Bool, type Builder, type Index, type Item, type U32 } from "@upsweep/kernel";
import { mergePath, type SortedRuns } from "./merge-path.ts";
import { sharedItems } from "./shared-items.ts";
import { blocked, type Tile } from "./tile.ts";

/** A merged item, and its position in the tile before the merge. */
export type Merged<T extends Item> = { readonly item: T; readonly source: U32 };

/** Which runs of a tile to merge. */
export interface MergeOptions<T extends Item> {
  /** Whether `a` sorts strictly before `b`. It also sees the items past `count`, which `blockLoad` makes of input. */
  readonly before: (a: T, b: T) => Bool;
  /** The position at which the left run ends and the right one starts. */
  readonly middle: Index;
  /** The position at which the right run ends. Default: the end of the tile. */
  readonly count?: Index | undefined;
  /** Where the left run starts, for groups of threads that each merge their own part of the tile. Default 0. */
  readonly start?: Index | undefined;
  /** The size of teams, a power of two, that an inconsistent comparator affects apart. It takes a word a thread more. */
  readonly lanes?: U32 | undefined;
}

/**
 * Merges two neighbouring runs of a tile of any layout into blocked order, the left one first on ties. An odd number
 * of items a thread avoids bank conflicts. If an inconsistent comparator would lose items, the tile keeps its order.
 * Every thread must call it.
 */
export function blockMerge<T extends Item>(k: Builder, tile: Tile<T>, options: MergeOptions<T>): Tile<Merged<T>> {
  const layout = blocked(k, tile.layout.items);
  const { before, start = 0, middle, count = layout.size, lanes } = options;
  const [left, right] = [
    { start: word(start), count: word(middle).sub(start) },
    { start: word(middle), count: word(count).sub(middle) },
  ];
  const first = layout.position(0);
  const like = itemAt(tile.items, 0);

  const items = k.phase(() => {
    // A run that is used up still has its next item read.
    const shared = sharedItems(k, "merging", like, layout.size + 1);
    const leftStarts = k.shared("leftStarts", k.threads);
    const flags = k.shared("broken", lanes === undefined ? 1 : k.threads);
    const leader = lanes === undefined ? word(0) : k.thread.and(lanes.neg());
    const broken = flags.from(leader);
    tile.items.forEach((item, slot) => shared.store(tile.layout.position(slot), item));
    k.if(k.thread.eq(0), () => shared.store(layout.size, like));
    k.if(k.thread.eq(leader), () => broken.atomicStore(0, 0));
    k.barrier();

    const runs = { left, right, before, load: (index: U32) => shared.load(index) };
    const diagonal = first.min(count).sub(start);
    const taken = mergePath(k, runs, diagonal);
    leftStarts.store(k.thread, left.start.add(taken));
    k.barrier();

    const { merged, leftEnd } = mergeSteps(runs, taken, diagonal.sub(taken), layout.items);
    k.if(first.add(layout.items).lt(count), () =>
      k.if(leftStarts.load(k.thread.add(1)).ne(leftEnd), () => broken.atomicStore(0, 1)),
    );
    k.barrier();
    return k.choose(
      broken.atomicLoad(0).eq(0),
      () => merged,
      () => merged.map((_, slot) => ({ item: shared.load(first.add(slot)), source: first.add(slot) })),
    );
  });
  return { layout, items };
}

/** The next items of a merge, with one load for each and no branch. */
function mergeSteps<T extends Item>(
  { left, right, load, before }: SortedRuns<T>,
  leftTaken: U32,
  rightTaken: U32,
  steps: number,
): { merged: Merged<T>[]; leftEnd: U32 } {
  const headAt = (source: U32): Merged<T> => ({ item: load(source), source });
  const rightEnd = right.start.add(right.count);
  let [leftHead, rightHead] = [headAt(left.start.add(leftTaken)), headAt(right.start.add(rightTaken))];
  const merged = range(steps).map(() => {
    const rightLeads = leftHead.source.ge(right.start).or(before(rightHead.item, leftHead.item));
    const takesRight = rightHead.source.lt(rightEnd).and(rightLeads);
    const taken = select(takesRight, rightHead, leftHead);
    const next = headAt(taken.source.add(1));
    [leftHead, rightHead] = [select(takesRight, leftHead, next), select(takesRight, next, rightHead)];
    return taken;
  });
  return { merged, leftEnd: leftHead.source };
}

/** The words of workgroup memory that {@link blockMerge} takes, for items of `itemWords` registers. */
export function blockMergeWords(threads: number, items: number, itemWords: number): number {
  return (threads * items + 1) * itemWords + threads + 1;
}
