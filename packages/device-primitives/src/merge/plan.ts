// Cuts merges into tiles along their merge paths. The kernels that merge learn all about a tile from its plan.
import { forEachIndex, mergePath, type Run } from "@upsweep/block-primitives";
import { range, readOne, type Reader, type Relate } from "@upsweep/collective";
import { itemAt, u32, type Call, type IndexArray } from "@upsweep/core";
import { defineKernel, select, storageWords, word, type Parameter, type U32, type Words } from "@upsweep/kernel";
import { zeroWords } from "../engine/clear.ts";
import { forEachSpan, spanCount } from "../engine/tile-loop.ts";

/** Two runs of the input, and the index at which their merge starts in the output. */
export type Merge = { readonly left: Run; readonly right: Run; readonly output: U32 };

/** The merges of one launch. Each has consecutive tiles, all full but its last. */
export interface Merges {
  readonly tiles: U32;
  /**
   * The merge that a tile belongs to, and how many of its items lie in earlier tiles. A sort adds the first tile of
   * the line that it is sorting.
   */
  locate(tile: U32): Merge & { readonly diagonal: U32; readonly firstTile?: U32 };
}

// A plan starts with the number of tiles. After each tile's words lies a flag. That of a line's first tile stays set
// once two neighbouring tiles of the line disagree.
const [TILES_AT, HEADER_WORDS] = [0, 1];
const [BROKEN_AT, TILE_WORDS] = [5, 6];

const entryOf = (plan: Words, tile: U32): Words => plan.from(tile.mul(TILE_WORDS).add(HEADER_WORDS));

/** The places on the merge path that one workgroup finds. The last is also the next workgroup's first. */
const SPLITS = 64;

interface PlanParameters {
  keys: Reader;
  before: Relate;
  merges: Merges;
  size: number;
  plan: Words;
}

const planKernel = defineKernel("planMerges", (k, { keys, before, merges, size, plan }: PlanParameters) => {
  const { tiles } = merges;
  k.if(k.group.or(k.thread).eq(0), () => plan.store(TILES_AT, tiles));
  forEachSpan(k, spanCount(tiles, SPLITS - 1), true, (batch) => {
    const forEachTileOfBatch = (count: number, body: (tile: U32, place: U32) => void): void =>
      forEachIndex(k, count, (place) => {
        const tile = batch.mul(SPLITS - 1).add(place);
        k.if(tile.lt(tiles), () => body(tile, place));
      });
    k.phase(() => {
      const splits = k.shared("splits", SPLITS);
      forEachTileOfBatch(SPLITS, (tile, place) => {
        const { left, right, diagonal } = merges.locate(tile);
        splits.store(place, mergePath(k, { left, right, before, load: (at) => readOne(keys, at) }, diagonal, size));
      });
      k.barrier();
      forEachTileOfBatch(SPLITS - 1, (tile, place) => {
        const { left, right, output, diagonal, firstTile } = merges.locate(tile);
        const remaining = left.count.add(right.count).sub(diagonal);
        const count = remaining.min(size);
        const begin = splits.load(place);
        const end = k.choose(
          remaining.gt(size),
          () => splits.load(place.add(1)),
          () => left.count,
        );
        // Unsorted input or an inconsistent comparator can make the path turn back. The runs stay in range even so.
        const leftCount = end.max(begin).sub(begin).min(count);
        if (firstTile !== undefined)
          k.if(begin.add(leftCount).ne(end), () => entryOf(plan, firstTile).atomicStore(BROKEN_AT, 1));
        const rightStart = right.start.add(diagonal).sub(begin);
        const entry = entryOf(plan, tile);
        [left.start.add(begin), leftCount, rightStart, count, output.add(diagonal)].forEach((bits, at) =>
          entry.store(at, bits),
        );
      });
    });
  });
});

/** Room for the plans of merges with at most `tiles` tiles, one after another. */
export function planScratch(call: Call, tiles: number): IndexArray {
  return call.scratch(u32, HEADER_WORDS + TILE_WORDS * tiles);
}

/** Must come before the first plan whose tiles are read with {@link losslessTile}. */
export function clearPlan(call: Call, plan: IndexArray): void {
  zeroWords(call, plan, plan.length);
}

/** Writes the plan for tiles of `size` items. */
export function planMerges(
  call: Call,
  plan: IndexArray,
  parameters: { keys: Parameter<Reader>; before: Parameter<Relate>; merges: Parameter<Merges>; size: number },
): void {
  const { processor, maxThreads, maxGroups } = call.capabilities;
  const batches = Math.ceil((plan.length - HEADER_WORDS) / TILE_WORDS / (SPLITS - 1));
  const grid = {
    groups: Math.min(batches, maxGroups),
    threads: processor === "cpu" ? 1 : Math.min(maxThreads, SPLITS),
  };
  planKernel(call, grid, { ...parameters, plan: storageWords(plan, "write") });
}

/** The number of tiles in a plan. */
export function plannedTiles(plan: Words): U32 {
  return plan.load(TILES_AT);
}

/** The part of a merge that one tile does. */
export function plannedTile(plan: Words, tile: U32): Merge {
  const entry = entryOf(plan, tile);
  const words = range(BROKEN_AT).map((at) => entry.load(at));
  return {
    left: { start: itemAt(words, 0), count: itemAt(words, 1) },
    right: { start: itemAt(words, 2), count: itemAt(words, 3).sub(itemAt(words, 1)) },
    output: itemAt(words, 4),
  };
}

/** For merges that keep their place in the array: where the planned tiles would lose items, each is only copied. */
export function losslessTile(plan: Words, tile: U32, firstTile: U32): Merge {
  const planned = plannedTile(plan, tile);
  const { left, right, output } = planned;
  const whole = { start: output, count: left.count.add(right.count) };
  const copy: Merge = { left: whole, right: { start: right.start, count: word(0) }, output };
  return select(entryOf(plan, firstTile).load(BROKEN_AT).eq(0), planned, copy);
}
