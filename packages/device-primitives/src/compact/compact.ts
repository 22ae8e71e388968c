// The one pass behind every compacting primitive: flag a tile, count, look back, and store the flagged items.
import {
  blockLoad,
  blockRankFlags,
  blockStoreFlagged,
  flagsBelow,
  listAddition,
  mapTile,
  type Tile,
} from "@upsweep/block-primitives";
import { reader, writer, type Extent, type Raw, type Reader, type Writer } from "@upsweep/collective";
import { itemAt, type Call, type DeviceArray, type DeviceCount } from "@upsweep/core";
import { defineKernel, select, storageWords, word, type Words } from "@upsweep/kernel";
import { runChain, type Chain } from "../engine/chain.ts";
import { CHAIN_BUFFERS, planChain } from "../engine/chain-plan.ts";
import { bufferCountOf } from "../engine/staging.ts";
import { streamTuning } from "../tuning/stream.ts";
import { atLeastOneGroup, isLastTile, zeroCountsIfEmpty } from "./counting.ts";
import { fitFlaggedTiling } from "./flagged-tiling.ts";
import { indicesOf, markedItems, type Flagging, type Marker } from "./marker.ts";

/** What a column of the result is made of: an array, the items that the marker loaded, or the items' indices. */
export type Column<Source> = Source | "marked" | "indices";

interface CompactParameters {
  marker: Marker;
  columns: readonly Column<Reader>[];
  parts: readonly { set: number; targets: readonly Writer[]; count: Words }[];
  chain: Chain;
}

const compactKernel = defineKernel("compact", (k, { marker, columns, parts, chain }: CompactParameters) => {
  const counts = parts.map(({ count }) => count);
  zeroCountsIfEmpty(k, chain, counts);
  runChain(k, chain, {
    operator: listAddition,
    like: parts.map(() => word(0)),
    visit(range, layout) {
      // These loads come first, so that they are under way while the marker waits for its own.
      const loaded = columns.map((column) =>
        typeof column === "string" ? column : blockLoad(k, layout, column, range),
      );
      const marks = marker(k, layout, range);
      const valid = flagsBelow(k, layout, range.count);
      const sets = parts.map(({ set }) => itemAt(marks.flags, set).and(valid));
      const ranked = blockRankFlags(k, layout, sets);
      const tileOf = (column: Column<Tile<Raw>>): Tile<Raw> => {
        if (column === "indices") return mapTile(indicesOf(layout, range), (index) => [index]);
        return column === "marked" ? markedItems(marks) : column;
      };
      return {
        total: ranked.map(({ count }) => count),
        finish(prefix) {
          parts.forEach(({ targets, count }, part) => {
            const kept = itemAt(ranked, part);
            const origin = select(prefix.present, itemAt(prefix.value, part), 0);
            k.if(isLastTile(chain, range).and(k.thread.eq(0)), () => count.store(0, origin.add(kept.count)));
            targets.forEach((target, at) => blockStoreFlagged(k, tileOf(itemAt(loaded, at)), kept, target, origin));
          });
        },
      };
    },
  });
});

/** Where the items of one set of flags go: an array for each column, and their count. */
export interface Part {
  readonly targets: readonly DeviceArray[];
  readonly count: DeviceCount;
}

/** The arrays must have been staged. */
export interface Compaction extends Flagging {
  readonly columns: readonly Column<DeviceArray>[];
  /** One for each of the marker's first sets of flags. */
  readonly parts: readonly Part[];
  /** Takes a pass for each part, where they cannot all be bound at once. */
  readonly onePartAtATime?: boolean;
}

/** The buffers that a compaction into one part binds beside its arrays and its marker's. */
export const COMPACT_BUFFERS = CHAIN_BUFFERS + 1;

/** Keeps the flagged items of each column, in order, and writes their count. */
export function compact(call: Call, extent: Extent, compaction: Compaction): void {
  const { marker, marked, cost, findsRuns = false, columns, onePartAtATime = false } = compaction;
  const arrays = columns.filter((column) => typeof column !== "string");
  const numbered = compaction.parts.map((part, set) => ({ ...part, set }));
  for (const parts of onePartAtATime ? numbered.map((part) => [part]) : [numbered]) {
    const tiled = [...marked, ...arrays];
    const compacted = parts.flatMap(({ targets }) => targets);
    const tiling = fitFlaggedTiling(
      call,
      streamTuning(call, parts.length > 1 ? "partition" : findsRuns ? "runs" : "compact"),
      { tiled, held: tiled, compacted },
      { cost },
    );
    for (const { grid, chain } of planChain(call, extent, tiling, parts.length)) {
      compactKernel(call, atLeastOneGroup(grid), {
        marker,
        columns: columns.map((column) => (typeof column === "string" ? column : reader(column))),
        parts: parts.map(({ set, targets, count }) => ({
          set,
          targets: targets.map(writer),
          count: storageWords(count.cell, "write"),
        })),
        chain,
      });
    }
  }
}

/** Whether one kernel can bind these arrays and `otherBuffers` more. */
export function canBind(call: Call, arrays: readonly DeviceArray[], otherBuffers: number): boolean {
  return bufferCountOf(arrays) + otherBuffers <= call.capabilities.maxBindings;
}
