// Carries a running state through an array's tiles in one pass. Scans and their relatives say what one tile does.
import {
  join,
  prepend,
  some,
  subgroupStriped,
  type Maybe,
  type TileLayout,
  type TileRange,
} from "@upsweep/block-primitives";
import { lengthOf, type Extent, type Semigroup } from "@upsweep/collective";
import { bool, type Call } from "@upsweep/core";
import {
  argument,
  constant,
  select,
  storageWords,
  type Builder,
  type Grid,
  type Item,
  type Passed,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { zeroedScratch } from "./clear.ts";
import { lookBack, slotWords, type Step } from "./look-back.ts";
import {
  fillingGroups,
  forEachSpan,
  forEachSpanInOrder,
  forEachTile,
  partOf,
  shareSpans,
  spanCount,
  wholeRange,
} from "./tile-loop.ts";
import { spanOf, type Tiling } from "./tiling.ts";

/** A chain as its kernel receives it. */
export interface Chain {
  readonly length: U32;
  readonly tiling: Tiling;
  readonly repeats: boolean;
  /** A ticket counter and the look-back's slots. Absent where no workgroup needs another. */
  readonly scratch: Words | undefined;
  /** Without scratch, the items that a workgroup takes by itself. Default: all. */
  readonly share?: U32 | undefined;
}

export interface ChainPlan {
  readonly grid: Grid;
  readonly chain: Passed<Chain>;
}

/** The buffers that a chain binds: its scratch and its count. */
export const CHAIN_BUFFERS = 2;

/** One workgroup is through this many spans in the time that a second launch would take. */
export const SERIAL_SPANS = 2;

/** Prepares a chain whose state has `stateWords` registers. The grid has no workgroups if the extent is empty. */
export function planChain(call: Call, extent: Extent, tiling: Tiling, stateWords: number): ChainPlan {
  const span = spanOf(tiling);
  const { threads, residentGroups } = tiling;
  const serial = extent.length <= SERIAL_SPANS * span || call.capabilities.concurrentGroups === 1;
  const { groups, repeats } = serial
    ? { groups: Math.min(extent.length, 1), repeats: false }
    : shareSpans(call, extent, span);
  const scratch = serial
    ? undefined
    : storageWords(zeroedScratch(call, 1, { extent, span, wordsPerSpan: slotWords(stateWords) }), "write");
  return { grid: { groups, threads, residentGroups }, chain: { length: lengthOf(extent), tiling, repeats, scratch } };
}

/**
 * For a state that starts afresh at every multiple of `period`: gives each workgroup whole periods, so that none
 * looks back. Gives nothing if they are too few and long to fill the device.
 */
export function planUnlinked(call: Call, extent: Extent, tiling: Tiling, period: number): ChainPlan | undefined {
  const { threads, residentGroups, run } = tiling;
  let aligned = period;
  while (aligned % run !== 0) aligned *= 2;
  const share = aligned * Math.max(1, Math.floor(spanOf(tiling) / aligned));
  if (share > SERIAL_SPANS * spanOf(tiling) && extent.length < (share * fillingGroups(call)) / 2) return undefined;
  const { groups, repeats } = shareSpans(call, extent, share);
  return {
    grid: { groups, threads, residentGroups },
    chain: { length: lengthOf(extent), tiling, repeats, scratch: undefined, share: argument(share) },
  };
}

/** What a chained kernel does. */
export interface Links<T extends Item> {
  readonly operator: Semigroup<T>;
  /** Any item with the form and types of the state. */
  readonly like: T;
  /** Comes before the first tile. */
  readonly initial?: T | undefined;
  /**
   * Reads a tile as far as its total. It may run more than once for a tile, so only `finish` may write.
   * The total of the array's last tile is never used.
   */
  visit(tile: TileRange, layout: TileLayout): Step<T>;
}

/** Visits and finishes every tile of a chain. Every thread must call it. */
export function runChain<T extends Item>(
  k: Builder,
  { length, tiling, repeats, scratch, share }: Chain,
  links: Links<T>,
): void {
  const { operator, like, initial } = links;
  const layout = subgroupStriped(k, tiling.items, tiling.run);
  const finishTiles = (range: TileRange, prefix: Maybe<T>): void =>
    void foldTiles(k, range, layout.size, operator, prefix, (tile, before) => {
      const step = links.visit(tile, layout);
      step.finish(before(step.total));
      return step.total;
    });
  const nothing = { present: constant(bool, false), value: like };
  if (share !== undefined) {
    return forEachSpan(k, spanCount(length, share), repeats, (index) =>
      finishTiles(partOf(wholeRange(length), share, index), nothing),
    );
  }
  if (scratch === undefined) return finishTiles(wholeRange(length), initial === undefined ? nothing : some(initial));

  const span = spanOf(tiling);
  forEachSpanInOrder(k, spanCount(length, span), repeats, scratch, (own) => {
    lookBack(k, scratch.from(1), own, tiling.patience, operator, (index) => {
      const range = partOf(wholeRange(length), span, index);
      // Workgroups wait for each other, so they load in step, and memory would stand idle while they finish.
      const upcoming =
        tiling.ahead === undefined ? undefined : range.start.add(tiling.ahead).min(length.max(span).sub(span));
      const step: Step<T> =
        tiling.rounds === 1
          ? links.visit({ ...range, upcoming }, layout)
          : {
              total: foldTiles(k, range, layout.size, operator, nothing, (tile) => links.visit(tile, layout).total)
                .value,
              finish: (prefix) => finishTiles(range, prefix),
            };
      return {
        total: step.total,
        finish: (prefix) => step.finish(initial === undefined ? prefix : join(operator, some(initial), prefix)),
      };
    });
  });
}

/**
 * Combines `start` and the totals of a range's tiles, in order. `totalOf` may ask what came before its tile,
 * and gives a value made of input to stand in where nothing did.
 */
export function foldTiles<T extends Item>(
  k: Builder,
  range: TileRange,
  size: number,
  operator: Semigroup<T>,
  start: Maybe<T>,
  totalOf: (tile: TileRange, before: (standIn: T) => Maybe<T>) => T,
): Maybe<T> {
  const carry = k.variable(start);
  forEachTile(k, range, size, (tile) => {
    const { present, value } = carry.get();
    const before = (standIn: T): Maybe<T> => ({ present, value: select(present, value, standIn) });
    const total = totalOf(tile, before);
    carry.set(some(prepend(operator, before(total), total)));
  });
  return carry.get();
}
