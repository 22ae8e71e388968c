// Moves tiles between arrays and registers. Full tiles take wide accesses and no guards.
import { itemAt } from "@upsweep/core";
import { range, type Prefetcher } from "@upsweep/collective";
import { word, type Builder, type Index, type Item, type U32 } from "@upsweep/kernel";
import { forEachIndex } from "./counters.ts";
import { runsOf, type Tile, type TileLayout } from "./tile.ts";

/** Which items of an array a tile covers. */
export interface TileRange {
  /** A multiple of the layout's run. */
  readonly start: U32;
  /** From 1 up to the tile's size. */
  readonly count: U32;
  /** The start of a full tile that some workgroup will load soon, to bring into the cache meanwhile. */
  readonly upcoming?: U32 | undefined;
}

/** What tiles are loaded from: a `Readable` for typed items, or a `Reader` for their raw words. */
export interface TileSource<T> {
  readRun(index: U32, count: number): T[];
  readonly prefetcher?: Prefetcher;
}

/** What tiles are stored to: a `Writable` or a `Writer`. */
export interface TileTarget<T> {
  writeRun(index: U32, items: readonly T[], end?: U32): void;
}

/** Cuts `length` items into tiles, and runs `body` on each in some workgroup. Any number of workgroups covers them all. */
export function forEachGroupTile(
  k: Builder,
  { size }: TileLayout,
  length: Index,
  body: (range: TileRange) => void,
): void {
  const end = word(length);
  const visit = (tile: U32): void => {
    const start = tile.mul(size);
    body({ start, count: end.sub(start).min(size) });
  };
  k.for(k.group, end.add(size - 1).div(size), visit, k.groupCount);
}

/** Loads a tile. Positions past `count` repeat the last item, so that operators never see anything but input. */
export function blockLoad<T extends Item>(
  k: Builder,
  layout: TileLayout,
  source: TileSource<T>,
  { start, count, upcoming }: TileRange,
): Tile<T> {
  const first = start.add(layout.position(0));
  const items = k.choose(
    count.eq(layout.size),
    () => layout.runStarts.flatMap((slot) => source.readRun(first.add(layout.offset(slot)), layout.run)),
    () => {
      const last = start.add(count).sub(1);
      return range(layout.items).flatMap((slot) => source.readRun(first.add(layout.offset(slot)).min(last), 1));
    },
  );
  if (upcoming !== undefined) blockPrefetch(k, layout, source, { start: upcoming, count: word(layout.size) });
  return { layout, items };
}

/** Asks for a tile's items to be brought into the cache, and does not wait for them. */
export function blockPrefetch(
  k: Builder,
  { size }: TileLayout,
  { prefetcher }: TileSource<unknown>,
  { start, count }: TileRange,
): void {
  if (prefetcher === undefined) return;
  const { stride, prefetch } = prefetcher;
  forEachIndex(k, Math.floor(size / stride), (line) => prefetch(start.add(line.mul(stride).min(count.sub(1)))));
}

/** Stores the first `count` items of a tile. */
export function blockStore<T>(
  k: Builder,
  tile: Tile<NoInfer<T>>,
  target: TileTarget<T>,
  { start, count }: TileRange,
): void {
  const { layout } = tile;
  const first = start.add(layout.position(0));
  const store = (end?: U32): void =>
    runsOf(tile).forEach((run, row) =>
      target.writeRun(first.add(layout.offset(itemAt(layout.runStarts, row))), run, end),
    );
  k.if(count.eq(layout.size), store, () => store(start.add(count)));
}
