// Sorts an array that fits in one workgroup, in one launch.
import { blockLoad, blockRadixSort, blockStore, mapTile, TileLayout, type RankMethod } from "@upsweep/block-primitives";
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
import { argument, defineKernel, type U32 } from "@upsweep/kernel";
import { wholeRange } from "../engine/tile-loop.ts";
import type { RadixTuning } from "../tuning.ts";
import { DIGIT_BITS, placesOf } from "./digits.ts";
import { payloadReader, type SortJob } from "./job.ts";
import type { Moved } from "./pass.ts";

interface OneTileParameters {
  keys: Reader;
  sortedKeys: Writer | undefined;
  values: Moved | undefined;
  encoder: KeyEncoder;
  places: U32;
  length: U32;
  shape: { items: number; lanes: number; method: RankMethod };
}

const oneTileKernel = defineKernel(
  "sortOneTile",
  (k, { keys, sortedKeys, values, encoder, places, length, shape }: OneTileParameters) => {
    const layout = new TileLayout(k, shape.items, 1, shape.lanes);
    const range = wholeRange(length);
    k.if(length.ne(0), () => {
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
        count: length,
      });
      // The output may be the input.
      k.barrier({ storage: true });
      if (sortedKeys !== undefined)
        blockStore(
          k,
          mapTile(sorted, ({ key }) => key),
          sortedKeys,
          range,
        );
      if (values !== undefined)
        blockStore(
          k,
          mapTile(sorted, ({ value }) => value),
          values.target,
          range,
        );
    });
  },
);

/** Up to this many items, a smaller tile than that of the passes is quicker. */
const SMALL_TILE = 2048;

/** The most items that {@link sortOneTile} takes. */
export function oneTileCapacity({ threads, items }: RadixTuning): number {
  return threads === 1 ? 0 : threads * items;
}

export function sortOneTile(
  call: Call,
  { extent, keys, sortedKeys, values }: SortJob,
  key: RadixKey,
  { threads, items, lanes, method }: RadixTuning,
): void {
  oneTileKernel(
    call,
    { groups: 1, threads },
    {
      keys: reader(keys),
      sortedKeys: sortedKeys && writer(sortedKeys),
      values: values && { source: payloadReader(values.source), target: writer(values.target) },
      encoder: key.encoder,
      places: argument(placesOf(key)),
      length: lengthOf(extent),
      shape: { items: extent.length <= SMALL_TILE ? Math.min(items, SMALL_TILE / threads) : items, lanes, method },
    },
  );
}
