// Moves a tile's items between threads through workgroup memory, one word of each item at a time.
import { itemAt, UpsweepError } from "@upsweep/core";
import { range } from "@upsweep/collective";
import { withWords, wordsOf, type Builder, type Item, type U32 } from "@upsweep/kernel";
import { positionsOf, type Tile, type TileLayout } from "./tile.ts";

/**
 * Moves each item to the position given by its rank. The ranks must be a permutation. `strided` says that those of
 * neighbouring threads are a power of two apart. Every thread must call it.
 */
export function blockScatter<T extends Item>(
  k: Builder,
  tile: Tile<T>,
  ranks: readonly U32[],
  layout = tile.layout,
  strided = false,
): Tile<T> {
  return { layout, items: k.phase(() => range(layout.items).map(sendTile(k, tile, ranks, layout, strided))) };
}

/**
 * The first half of {@link blockScatter}. Gives the item that arrives at a slot, until the enclosing phase ends. Its
 * last word waits in workgroup memory, so other work can use the registers. Every thread must call it.
 */
export function sendTile<T extends Item>(
  k: Builder,
  tile: Tile<T>,
  ranks: readonly U32[],
  layout: TileLayout,
  strided = false,
): (slot: number) => T {
  // Threads that are an even number of items apart would otherwise meet in a few banks.
  const padded =
    strided || [tile.layout, layout].some(({ items, run, lanes }) => (lanes === 1 ? items : run) % 2 === 0);
  const place = (position: U32): U32 => (padded ? position.add(position.shr(5)) : position);
  const sent = tile.items.map(wordsOf);
  const send = (plane: number): ((slot: number) => U32) => {
    const words = k.shared("exchange", layout.size + (padded ? layout.size >> 5 : 0));
    sent.forEach((item, slot) => words.store(place(itemAt(ranks, slot)), itemAt(item, plane)));
    k.barrier();
    return (slot) => words.load(place(layout.position(slot)));
  };
  const lastPlane = itemAt(sent, 0).length - 1;
  if (lastPlane < 0) return () => itemAt(tile.items, 0);
  const arrived = range(lastPlane).map((plane) => k.phase(() => range(layout.items).map(send(plane))));
  const waiting = send(lastPlane);
  return (slot) => withWords(itemAt(tile.items, 0), [...arrived.map((plane) => itemAt(plane, slot)), waiting(slot)]);
}

/** The same tile in another layout. Every thread must call it. */
export function blockExchange<T extends Item>(k: Builder, tile: Tile<T>, layout: TileLayout): Tile<T> {
  if (layout.size !== tile.layout.size) {
    throw new UpsweepError(
      "argument",
      `blockExchange: a tile of ${tile.layout.size} items cannot take a layout of ${layout.size}. Give both as many items a thread.`,
    );
  }
  if (layout.matches(tile.layout)) return { layout, items: tile.items };
  return blockScatter(k, tile, positionsOf(tile.layout).items, layout);
}
