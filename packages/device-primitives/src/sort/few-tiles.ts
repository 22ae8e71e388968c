// Sorts an array of a few tiles in two launches, where passes would take longer to launch than to run.
//
// Each tile is sorted by itself. An item's place is then the number of items before it in all of the tiles.
import { forEachHalvedStep } from "@upsweep/block-primitives";
import { lengthOf, precedes, range, reader, readOne, writeOne, writer } from "@upsweep/collective";
import type { KeyEncoder, RadixKey, Reader, Writer } from "@upsweep/collective";
import { itemAt, type Call } from "@upsweep/core";
import { defineKernel, select, word, type U32 } from "@upsweep/kernel";
import { forEachItem, itemGrid, partOf, spanCount, wholeRange } from "../engine/tile-loop.ts";
import type { RadixTuning } from "../tuning/radix.ts";
import { sparesFor, type SortJob } from "./job.ts";
import { sortEachTile } from "./tiles.ts";
import type { Moved } from "./move.ts";

interface PlaceParameters {
  keys: Reader;
  sortedKeys: Writer | undefined;
  values: Moved | undefined;
  encoder: KeyEncoder;
  length: U32;
  size: number;
}

/** The tiles that a thread searches side by side, so that their loads overlap. */
const SEARCHES = 8;

const placeKernel = defineKernel(
  "placeAmongTiles",
  (k, { keys, sortedKeys, values, encoder, length, size }: PlaceParameters) => {
    const lastTile = spanCount(length, size).sub(1);
    forEachItem(k, length, (index) => {
      const item = readOne(keys, index);
      const key = encoder(item);
      // The index settles ties, so one rule serves earlier tiles, later ones and the item's own.
      const goesFirst = (other: U32) => precedes([other, ...encoder(readOne(keys, other))], [index, ...key]);
      const place = k.variable(word(0));
      const search = (firstTile: U32): void => {
        const tiles = range(SEARCHES).map((at) => partOf(wholeRange(length), size, firstTile.add(at).min(lastTile)));
        const counts = k.variable(tiles.map(() => word(0)));
        forEachHalvedStep(k, size, (step) => {
          const narrow = (known: U32, at: number): U32 => {
            const { start, count } = itemAt(tiles, at);
            const tried = known.add(step).min(count);
            return select(goesFirst(start.add(tried).sub(1)), tried, known);
          };
          counts.set(counts.get().map(narrow));
        });
        place.set(
          counts
            .get()
            .reduce((sum, count, at) => sum.add(select(firstTile.add(at).le(lastTile), count, 0)), place.get()),
        );
      };
      k.for(0, lastTile.add(1), search, SEARCHES);
      if (sortedKeys !== undefined) writeOne(sortedKeys, place.get(), item);
      if (values !== undefined) writeOne(values.target, place.get(), readOne(values.source, index));
    });
  },
);

/** The spares may be the inputs, or else the result may. */
export function sortFewTiles(
  call: Call,
  job: SortJob,
  key: RadixKey,
  tuning: RadixTuning,
  spares = sparesFor(call, job),
): void {
  const { extent, sortedKeys, values } = job;
  const inTiles = {
    ...job,
    sortedKeys: spares.keys,
    values: values && spares.values && { ...values, target: spares.values },
  };
  const size = sortEachTile(call, inTiles, key, tuning);
  placeKernel(call, itemGrid(call, extent.length), {
    keys: reader(spares.keys),
    sortedKeys: sortedKeys && writer(sortedKeys),
    values: values && spares.values && { source: reader(spares.values), target: writer(values.target) },
    encoder: key.encoder,
    length: lengthOf(extent),
    size,
  });
}
