// The two ways to do one tile of a merge: together in workgroup memory, or by one thread's loop.
import {
  blockExchange,
  blockMerge,
  blockStore,
  mapTile,
  striped,
  type Keyed,
  type Merged,
  type Tile,
  type TileRange,
} from "@upsweep/block-primitives";
import { range, readOne, writeOne, type Raw, type Reader, type Relate, type Writer } from "@upsweep/collective";
import { u32 } from "@upsweep/core";
import { select, type Builder, type Flow, type U32 } from "@upsweep/kernel";
import type { Merge } from "./plan.ts";

/** The arrays that a merge or a sort reads. */
export interface Sources {
  readonly keys: Reader;
  readonly values: Reader | undefined;
}

/** The arrays that it writes. */
export interface Targets {
  readonly keys: Writer | undefined;
  readonly values: Writer | undefined;
}

/** The index in the input of a position in a tile, whose left run comes first. */
export const indexIn = ({ left, right }: Merge, position: U32): U32 =>
  position.add(select(position.lt(left.count), left.start, right.start.sub(left.count)));

/** Loads the runs of a tile, which must not be empty, end to end and striped. */
export function loadRuns(k: Builder, keys: Reader, merge: Merge, items: number): Raw[] {
  const { left, right } = merge;
  const count = left.count.add(right.count);
  const [last, rightShift] = [count.sub(1), right.start.sub(left.count)];
  const layout = striped(k, items);
  // With the slot's offset added last, a full tile's loads take half as many instructions.
  const fromLeft = left.count.sub(k.thread.min(left.count));
  const [leftFirst, rightFirst] = [left.start.add(k.thread), rightShift.add(k.thread)];
  const indexAt = (offset: number): U32 => select(fromLeft.gt(offset), leftFirst, rightFirst).add(offset);
  return k.choose(
    count.eq(layout.size),
    () => range(items).map((slot) => readOne(keys, indexAt(layout.offset(slot)))),
    () => range(items).map((slot) => readOne(keys, indexIn(merge, layout.position(slot).min(last)))),
  );
}

/** Merges what {@link loadRuns} gave into blocked order. Each source is a position in the loaded tile. */
export function mergeTile(k: Builder, loaded: readonly Raw[], before: Relate, merge: Merge): Tile<Merged<Raw>> {
  const tile = { layout: striped(k, loaded.length), items: loaded };
  return blockMerge(k, tile, { before, middle: merge.left.count, count: merge.left.count.add(merge.right.count) });
}

/** Stores a tile of keys, and the values at the indices beside them. `inPlace` is for targets that are the sources. */
export function storePairs(
  k: Builder,
  pairs: Tile<Keyed<Raw, readonly U32[]>>,
  values: Reader | undefined,
  targets: Targets,
  tile: TileRange,
  inPlace: boolean,
): void {
  const layout = striped(k, pairs.layout.items);
  const keys =
    targets.keys &&
    blockExchange(
      k,
      mapTile(pairs, ({ key }) => key),
      layout,
    );
  const indices = blockExchange(
    k,
    mapTile(pairs, ({ value }) => value),
    layout,
  );
  const fetched = values && mapTile(indices, (index) => index.flatMap((at) => readOne(values, at)));
  if (inPlace) k.barrier({ storage: true });
  if (keys !== undefined && targets.keys !== undefined) blockStore(k, keys, targets.keys, tile);
  if (fetched !== undefined && targets.values !== undefined) blockStore(k, fetched, targets.values, tile);
}

/** Visits the items of a merge in order, with the index that each has in the input. */
export function walkMerge(
  k: Flow,
  keys: Reader,
  before: Relate,
  { left, right }: Merge,
  visit: (item: Raw, source: U32) => void,
): void {
  const [leftEnd, rightEnd] = [left.start.add(left.count), right.start.add(right.count)];
  const cursors = k.variable({ leftAt: left.start, rightAt: right.start });
  k.loop(() => {
    const { leftAt, rightAt } = cursors.get();
    k.breakIf(leftAt.ge(leftEnd));
    k.breakIf(rightAt.ge(rightEnd));
    const [leftHead, rightHead] = [readOne(keys, leftAt), readOne(keys, rightAt)];
    const takesRight = before(rightHead, leftHead);
    visit(select(takesRight, rightHead, leftHead), select(takesRight, rightAt, leftAt));
    const step = takesRight.cast(u32);
    cursors.set({ leftAt: leftAt.add(step.xor(1)), rightAt: rightAt.add(step) });
  });
  const { leftAt, rightAt } = cursors.get();
  const rest = select(leftAt.lt(leftEnd), { begin: leftAt, end: leftEnd }, { begin: rightAt, end: rightEnd });
  k.for(rest.begin, rest.end, (index) => visit(readOne(keys, index), index));
}

/** The classic merge, by one thread. */
export function mergeSerially(k: Flow, sources: Sources, targets: Targets, before: Relate, merge: Merge): void {
  const next = k.variable(merge.output);
  walkMerge(k, sources.keys, before, merge, (item, source) => {
    const index = next.get();
    if (targets.keys !== undefined) writeOne(targets.keys, index, item);
    if (targets.values !== undefined && sources.values !== undefined)
      writeOne(targets.values, index, readOne(sources.values, source));
    next.set(index.add(1));
  });
}
