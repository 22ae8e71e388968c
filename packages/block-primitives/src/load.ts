// Moves tiles between arrays and registers. Full tiles take wide accesses and no guards.
import { itemAt } from "@upsweep/core";
import { range, readOne, type Raw, type Reader, type Writer } from "@upsweep/collective";
import type { Builder, U32 } from "@upsweep/kernel";
import { runsOf, type Tile, type TileLayout } from "./tile.ts";

/** Which items of an array a tile covers. */
export interface TileRange {
  /** A multiple of the layout's run. */
  readonly start: U32;
  /** From 1 up to the tile's size. */
  readonly count: U32;
}

/** Loads a tile. Positions past `count` repeat the last item, so that operators never see anything but input. */
export function blockLoad(k: Builder, layout: TileLayout, source: Reader, { start, count }: TileRange): Tile<Raw> {
  const first = start.add(layout.position(0));
  const items = k.choose(
    count.eq(layout.size),
    () => layout.runStarts.flatMap((slot) => source.readRun(first.add(layout.offset(slot)), layout.run)),
    () => {
      const last = start.add(count).sub(1);
      return range(layout.items).map((slot) => readOne(source, first.add(layout.offset(slot)).min(last)));
    },
  );
  return { layout, items };
}

/** Stores the first `count` items of a tile. */
export function blockStore(k: Builder, tile: Tile<Raw>, target: Writer, { start, count }: TileRange): void {
  const { layout } = tile;
  const first = start.add(layout.position(0));
  const store = (end?: U32): void =>
    runsOf(tile).forEach((run, row) =>
      target.writeRun(first.add(layout.offset(itemAt(layout.runStarts, row))), run, end),
    );
  k.if(count.eq(layout.size), store, () => store(start.add(count)));
}
