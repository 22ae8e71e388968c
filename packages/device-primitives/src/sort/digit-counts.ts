// Counts every digit of the keys in one read.
import { addition, blocked, blockLoad, blockScan, some, striped } from "@upsweep/block-primitives";
import {
  lengthOf,
  reader,
  readOne,
  type Extent,
  type KeyEncoder,
  type RadixKey,
  type Reader,
} from "@upsweep/collective";
import { itemAt, type Call, type DeviceArray, type IndexArray } from "@upsweep/core";
import { defineKernel, storageWords, word, type Builder, type U32, type Words } from "@upsweep/kernel";
import { forEachSpan, forEachTile, partOf, shareSpans, spanCount, wholeRange } from "../engine/tile-loop.ts";
import { fitTiling, spanOf, type Tiling } from "../engine/tiling.ts";
import { streamTuning } from "../tuning/stream.ts";
import { digitCounters } from "./digit-counters.ts";
import { BINS, placesOf } from "./digits.ts";

/** Gives `use` each digit's count, and where its items begin if the first begin at `first`. Every thread must call it. */
export function scanDigitCounts(
  k: Builder,
  counts: Words,
  first: U32,
  use: (digit: U32, count: U32, start: U32) => void,
): void {
  const earlier = k.variable(first);
  const scanTurn = (firstDigit: U32): void => {
    const digit = firstDigit.add(k.thread);
    const count = counts.load(digit);
    const scan = blockScan(k, { layout: blocked(k, 1), items: [count] }, addition);
    use(digit, count, itemAt(scan.exclusive(some(earlier.get())).items, 0).value);
    earlier.set(earlier.get().add(scan.total));
  };
  k.for(0, BINS, scanTurn, k.threads);
}

interface CountParameters {
  keys: Reader;
  encoder: KeyEncoder;
  length: U32;
  places: number;
  tiling: Tiling;
  counts: Words;
}

const countKernel = defineKernel(
  "countDigits",
  (k, { keys, encoder, length, places, tiling, counts }: CountParameters) => {
    const layout = striped(k, tiling.items, tiling.run);
    const span = spanOf(tiling);
    const { count, addTo } = digitCounters(k, 0, places, tiling.rowWords);
    forEachSpan(k, spanCount(length, span), true, (index) => {
      forEachTile(k, partOf(wholeRange(length), span, index), layout.size, (tile) => {
        k.if(
          tile.count.eq(layout.size),
          () =>
            blockLoad(k, layout, keys, { ...tile, count: word(layout.size) })
              .items.map(encoder)
              .forEach(count),
          () => k.for(k.thread, tile.count, (item) => count(encoder(readOne(keys, tile.start.add(item)))), k.threads),
        );
      });
    });
    addTo(counts);
  },
);

/** `counts` has one zeroed word for each value of each digit. */
export function countDigits(call: Call, keys: DeviceArray, extent: Extent, key: RadixKey, counts: IndexArray): void {
  const places = placesOf(key);
  const tiling = fitTiling(call, streamTuning(call, "digits"), [keys], { cost: 5 * places });
  const { threads, residentGroups } = tiling;
  const { groups } = shareSpans(call, extent, spanOf(tiling), true);
  countKernel(
    call,
    { groups, threads, residentGroups },
    {
      keys: reader(keys),
      encoder: key.encoder,
      length: lengthOf(extent),
      places,
      tiling,
      counts: storageWords(counts, "write"),
    },
  );
}
