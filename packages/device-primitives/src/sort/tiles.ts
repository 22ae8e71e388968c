// Sorts tiles in workgroup memory, each by itself. For an array of one tile that is the whole sort, in one launch.
import {
  blockLoad,
  blockRadixSort,
  blockStore,
  mapTile,
  TileLayout,
  type RankMethod,
  type TileRange,
} from "@upsweep/block-primitives";
import {
  lengthOf,
  reader,
  writer,
  type KeyEncoder,
  type RadixKey,
  type Reader,
  type Writer,
} from "@upsweep/collective";
import { itemAt, type Call } from "@upsweep/core";
import { argument, defineKernel, type Builder, type U32 } from "@upsweep/kernel";
import { forEachSpan, partOf, spanCount, wholeRange } from "../engine/tile-loop.ts";
import type { RadixTuning } from "../tuning/radix.ts";
import { DIGIT_BITS, placesOf } from "./digits.ts";
import { payloadReader, type SortJob } from "./job.ts";
import type { Moved } from "./move.ts";

/** What {@link sortTile} reads and writes. The results may be the inputs. */
export interface TileSort {
  keys: Reader;
  sortedKeys: Writer | undefined;
  values: Moved | undefined;
  encoder: KeyEncoder;
  shape: { items: number; lanes: number; method: RankMethod };
}

/** Sorts a range that fits in the workgroup by its lowest `places` digits. Every thread must call it. */
export function sortTile(k: Builder, job: TileSort, range: TileRange, places: U32): void {
  const { keys, sortedKeys, values, encoder, shape } = job;
  const layout = new TileLayout(k, shape.items, 1, shape.lanes);
  const valueTile = values && blockLoad(k, layout, values.source, range);
  const pairs = mapTile(blockLoad(k, layout, keys, range), (key, slot) => ({
    key,
    value: valueTile === undefined ? [] : itemAt(valueTile.items, slot),
  }));
  const sorted = blockRadixSort(k, pairs, {
    key: ({ key }) => encoder(key),
    places,
    bits: DIGIT_BITS,
    method: shape.method,
    count: range.count,
  });
  k.barrier({ storage: true });
  const store = (target: Writer, part: "key" | "value"): void =>
    blockStore(
      k,
      mapTile(sorted, (pair) => pair[part]),
      target,
      range,
    );
  if (sortedKeys !== undefined) store(sortedKeys, "key");
  if (values !== undefined) store(values.target, "value");
}

const tilesKernel = defineKernel(
  "sortTiles",
  (k, { length, places, ...job }: TileSort & { length: U32; places: U32 }) => {
    const size = k.threads * job.shape.items;
    forEachSpan(k, spanCount(length, size), false, (tile) =>
      sortTile(k, job, partOf(wholeRange(length), size, tile), places),
    );
  },
);

/** Up to this many items, a smaller tile than that of the passes is quicker. */
const SMALL_TILE = 2048;

/** The most items of an array that is one tile. */
export function oneTileCapacity({ threads, items }: RadixTuning): number {
  return threads === 1 ? 0 : threads * items;
}

/** Gives the size of the tiles. The results may be the inputs. */
export function sortEachTile(
  call: Call,
  { extent, keys, sortedKeys, values }: SortJob,
  key: RadixKey,
  { threads, items, lanes, method }: RadixTuning,
): number {
  const shape = { items: extent.length <= SMALL_TILE ? Math.min(items, SMALL_TILE / threads) : items, lanes, method };
  tilesKernel(
    call,
    { groups: Math.ceil(extent.length / (threads * shape.items)), threads },
    {
      keys: reader(keys),
      sortedKeys: sortedKeys && writer(sortedKeys),
      values: values && { source: payloadReader(values.source), target: writer(values.target) },
      encoder: key.encoder,
      places: argument(placesOf(key)),
      length: lengthOf(extent),
      shape,
    },
  );
  return threads * shape.items;
}
