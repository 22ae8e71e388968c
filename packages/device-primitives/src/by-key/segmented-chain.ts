// Carries an open segment through an array's tiles, however long or short the segments are.
import {
  blockLoad,
  blockSegmentedScan,
  flagsBelow,
  mapTile,
  segmented,
  type Maybe,
  type SegmentedTileScan,
  type TileRange,
} from "@upsweep/block-primitives";
import { zeroItem, type Extent, type Reader, type Reducer, type Reduction } from "@upsweep/collective";
import { itemAt, type Call, type DeviceArray, type DType } from "@upsweep/core";
import { select, word, type Builder, type Item, type Parameter, type U32 } from "@upsweep/kernel";
import { fitFlaggedTiling } from "../compact/flagged-tiling.ts";
import { indicesOf, type Flagging, type Marker, type Marks } from "../compact/marker.ts";
import { runChain, type Chain } from "../engine/chain.ts";
import { planChain, planUnlinked, type ChainLaunch } from "../engine/chain-plan.ts";
import type { Tiling } from "../engine/tiling.ts";
import { streamTuning, type StreamFamily } from "../tuning/stream.ts";
import { withFirstHead } from "./run-starts.ts";

/** What the kernels over segments share. */
export interface Segments {
  readonly values: Reader;
  readonly starts: Marker;
  readonly reducer: Reducer;
  /** Comes before the first item of every segment. */
  readonly initial: Item | undefined;
  readonly chain: Chain;
}

/** A scanned tile and all that came before it. */
export interface SegmentedTile {
  readonly range: TileRange;
  readonly marks: Marks;
  readonly scanned: SegmentedTileScan<Item>;
  /** The part of the tile's first segment that lies in earlier tiles. */
  readonly open: Maybe<Item>;
  /** How many segments started in earlier tiles. */
  readonly earlierStarts: U32;
  /** Folds `initial` into a result. */
  readonly complete: (item: Item) => Item;
}

/**
 * Scans every tile of a chain in accumulators of type `dtype`, and has `finish` write it. Only with `countsStarts` does
 * that get the right `earlierStarts`. Every thread must call it.
 */
export function runSegments(
  k: Builder,
  { values, starts, reducer, initial, chain }: Segments,
  { dtype, countsStarts }: { dtype: DType; countsStarts: boolean },
  finish: (tile: SegmentedTile) => void,
): void {
  runChain(k, chain, {
    operator: segmented(reducer),
    like: { heads: word(0), open: zeroItem(dtype) },
    forgetsEarlier: countsStarts ? undefined : ({ heads }) => heads.ne(0),
    visit(range, layout) {
      const loaded = blockLoad(k, layout, values, range);
      const marks = starts(k, layout, range);
      const heads = withFirstHead(k, itemAt(marks.flags, 0), range).and(flagsBelow(k, layout, range.count));
      const lifted = mapTile(indicesOf(layout, range), (index, slot) =>
        reducer.lift(itemAt(loaded.items, slot), index),
      );
      const scanned = blockSegmentedScan(k, lifted, heads, reducer);
      return {
        total: scanned.total,
        finish: ({ present, value }) =>
          finish({
            range,
            marks,
            scanned,
            open: { present, value: value.open },
            earlierStarts: select(present, value.heads, 0),
            complete: (item) => (initial === undefined ? item : reducer.combine(initial, item)),
          }),
      };
    },
  });
}

/** A pass over segments as the host describes it. The arrays must have been staged. */
export interface SegmentedPass {
  readonly extent: Extent;
  /** Its first set of flags says where segments start. The first item always starts one. */
  readonly starts: Flagging;
  readonly values: DeviceArray;
  readonly reduction: Reduction;
  readonly initial: Parameter<Item> | undefined;
  readonly output: DeviceArray;
}

/** What the host knows of where segments start. */
export interface Spacing {
  /** One starts at every multiple of this. */
  readonly period?: number;
  readonly meanLength?: number;
}

/** Up to this mean length, a stretch's last tile usually has a start, so its first read is short. */
const SHORT_SEGMENT = 4096;

/** Shapes the tiles of a pass. `compacted` are the arrays that get one item for each segment. */
export function planSegments(
  call: Call,
  { extent, starts, values, reduction, output }: SegmentedPass,
  compacted: readonly DeviceArray[],
  { scattered = false, period, meanLength = Infinity }: Spacing & { readonly scattered?: boolean } = {},
): ChainLaunch[] {
  const stateWords = reduction.stateWords + 1;
  // Flags that come from no array cost as many registers as keys do, and a larger tile would spill them.
  const held = [...(starts.marked.length === 0 ? [values] : starts.marked), values];
  const isReduced = compacted.includes(output);
  const tilingOf = (family: StreamFamily): Tiling =>
    fitFlaggedTiling(
      call,
      streamTuning(call, family),
      { tiled: isReduced ? held : [...held, output], held, compacted },
      { stateWords, cost: starts.cost + 2 * reduction.cost, scattered },
    );
  const ofSegments =
    meanLength <= SHORT_SEGMENT && streamTuning(call, "rows").stretches !== undefined ? "rows" : "segments";
  const family = starts.marked.length === 0 ? ofSegments : isReduced ? "totals" : "byKey";
  const unlinked = period === undefined ? undefined : planUnlinked(call, extent, tilingOf("rows"), period);
  return unlinked ?? planChain(call, extent, tilingOf(family), stateWords);
}
