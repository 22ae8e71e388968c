import { itemAt } from "@upsweep/core";
import { select, word, type Builder, type Index, type Item, type U32 } from "@upsweep/kernel";
import { addition } from "./counters.ts";
import { partitionPoint } from "./merge-path.ts";
import { blockScan } from "./scan.ts";
import { sharedItems } from "./shared-items.ts";
import { mapTile, positionsOf, type Tile, type TileLayout } from "./tile.ts";

/** A decoded item, with its run's position in the tile of runs, and its own place in that run. */
export type Decoded<T extends Item> = { readonly item: T; readonly run: U32; readonly place: U32 };

/** A tile of runs in workgroup memory, until the enclosing `k.phase` ends. */
export interface RunDecoder<T extends Item> {
  /** The sum of the lengths, which must be below 2^32. It may guard barriers. */
  readonly total: U32;
  /** The decoded items from `start` on. Those past `total` are unspecified. It needs no barrier. */
  window(layout: TileLayout, start?: Index): Tile<Decoded<T>>;
}

/** Prepares to repeat each of the first `count` values as often as its length says. Every thread must call it. */
export function blockRunLengthDecode<T extends Item>(
  k: Builder,
  runs: Tile<{ readonly value: T; readonly length: U32 }>,
  count: Index = runs.layout.size,
): RunDecoder<T> {
  const { layout } = runs;
  const lengths = mapTile(runs, ({ length }, slot) => select(layout.position(slot).lt(count), length, 0));
  const scanned = blockScan(k, lengths, addition).inclusive();
  const starts = k.shared("runStarts", layout.size + 1);
  const values = sharedItems(k, "runValues", itemAt(runs.items, 0).value, layout.size);
  k.if(k.thread.eq(0), () => starts.store(0, 0));
  runs.items.forEach(({ value }, slot) => {
    starts.store(layout.position(slot).add(1), itemAt(scanned.items, slot));
    values.store(layout.position(slot), value);
  });
  return {
    total: starts.loadUniform(layout.size),
    window: (windowLayout, start = 0) =>
      mapTile(positionsOf(windowLayout), (position) => {
        const index = word(start).add(position);
        const run = partitionPoint(k, 0, layout.size - 1, (candidate) => starts.load(candidate.add(1)).le(index));
        return { item: values.load(run), run, place: index.sub(starts.load(run)) };
      }),
  };
}
