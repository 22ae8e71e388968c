import { select, word, type Builder, type Index, type Item, type U32 } from "@upsweep/kernel";
import { blockScatter } from "./exchange.ts";
import { blockRank, type RankOptions } from "./rank.ts";
import { mapTile, type Tile } from "./tile.ts";

/** The digit at `place`, counted from the lowest, of an integer of many words. `bits` divides 32. */
export function digitOf(words: readonly U32[], place: Index, bits: number): U32 {
  const bit = word(place).mul(bits);
  const holder = words.reduce((chosen, candidate, index) => select(bit.ge(32 * index), candidate, chosen));
  return holder.shr(bit).and(2 ** bits - 1);
}

/** The digits of a tile. Positions past `count` get the greatest, so that a stable rank leaves them where they are. */
export function digitsOfTile<T>(tile: Tile<T>, digit: (item: T) => U32, bits: number, count: U32): Tile<U32> {
  return mapTile(tile, (item, slot) => select(tile.layout.position(slot).lt(count), digit(item), 2 ** bits - 1));
}

/** How `blockRadixSort` orders a tile. */
export interface RadixSortOptions<T> extends Omit<RankOptions, "onDigit"> {
  /** The words, low first, of the integer that an item sorts by. */
  readonly key: (item: T) => readonly U32[];
  /** How many of the key's digits to sort by, from the lowest. */
  readonly places: Index;
  /** How many of the tile's items to sort. */
  readonly count: U32;
}

/** Sorts a tile stably. Its layout must suit `blockRank`. Every thread must call it. */
export function blockRadixSort<T extends Item>(k: Builder, tile: Tile<T>, options: RadixSortOptions<T>): Tile<T> {
  const { key, bits, count } = options;
  const items = k.variable(tile.items);
  k.for(0, options.places, (place) => {
    const current = { layout: tile.layout, items: items.get() };
    const digits = digitsOfTile(current, (item) => digitOf(key(item), place, bits), bits, count);
    items.set(blockScatter(k, current, blockRank(k, digits, options)).items);
  });
  return { layout: tile.layout, items: items.get() };
}
