// Sorts and selects typed items, with the options that the device's sort and top-k have.
import { checkOptions, itemAt, UpsweepError } from "@upsweep/core";
import { encodeKey, precedes, type KeyFields, type OrderOptions } from "@upsweep/collective";
import { select, word, type Bool, type Builder, type Index, type Item, type U32 } from "@upsweep/kernel";
import { blockBitonicSort } from "./bitonic-sort.ts";
import { tileCandidates } from "./candidates.ts";
import { blockSortByWords } from "./digit-ranks.ts";
import { blockExchange } from "./exchange.ts";
import { MOST_FLAGS } from "./flags.ts";
import { blockGather } from "./gather.ts";
import { blockMergeSort } from "./merge-sort.ts";
import { sharedItems } from "./shared-items.ts";
import { blocked, mapTile, positionsOf, striped, type Tile } from "./tile.ts";
import { blockTopK } from "./top-k.ts";

/** Which order a tile is to be in. */
export interface BlockSortOptions<T> extends Omit<OrderOptions, "by"> {
  /** The fields to order by. Default: all of the item's, first to last. */
  readonly by?: ((item: T) => KeyFields) | undefined;
  /** Whether `a` sorts strictly before `b`. It chooses merge sort, and excludes `by`, `bits` and `nans`. */
  readonly compare?: ((a: T, b: T) => Bool) | undefined;
  /** How many of the tile's items are valid; the same in every thread. Default: all. */
  readonly count?: Index | undefined;
}

const KEY_OPTIONS = { by: "function", bits: "any", nans: "any", count: "any" } as const;

/** Sorts a tile stably and keeps its layout. Positions past `count` end up unspecified. Every thread must call it. */
export function blockSort<T extends Item>(k: Builder, tile: Tile<T>, options: BlockSortOptions<T> = {}): Tile<T> {
  checkOptions("blockSort", options, { ...KEY_OPTIONS, descending: "boolean", compare: "function" });
  const { by = (item: T): KeyFields => item, compare, descending = false } = options;
  const count = word(options.count ?? tile.layout.size);
  if (compare === undefined) {
    const encode = (item: T) => encodeKey("blockSort", by(item), options);
    const { bits } = encode(itemAt(tile.items, 0));
    return blockSortByWords(k, tile, { key: (item) => encode(item).words, bits, count });
  }
  if ((options.by ?? options.bits ?? options.nans) !== undefined) {
    throw new UpsweepError("argument", "blockSort: compare decides the whole order. Leave out by, bits and nans.");
  }
  const before = descending ? (a: T, b: T): Bool => compare(b, a) : compare;
  const keyed = mapTile(tile, (key) => ({ key, value: [] }));
  const sorted = mapTile(blockMergeSort(k, keyed, { before, count }), ({ key }) => key);
  return blockExchange(k, sorted, tile.layout);
}

/** Which items of a tile are the best. */
export interface BlockBestOptions<T> extends Omit<BlockSortOptions<T>, "compare" | "descending"> {
  /** Takes the least items, not the greatest. */
  readonly smallest?: boolean | undefined;
}

/** A chosen item, and its position in the tile that it was chosen from. */
export type Chosen<T extends Item> = { readonly item: T; readonly position: U32 };

/** Selection packs two counts of a tile's candidates into one word. */
const MOST_CANDIDATES = 2 ** 15;

/**
 * Top-k of a tile: the best `wanted` items, best first and ties by position, as the first items of a striped tile.
 * `wanted` is clamped to `count`. Every thread must call it.
 */
export function blockBest<T extends Item>(
  k: Builder,
  tile: Tile<T>,
  wanted: number,
  options: BlockBestOptions<T> = {},
): Tile<Chosen<T>> {
  checkOptions("blockBest", options, { ...KEY_OPTIONS, smallest: "boolean" });
  if (!Number.isInteger(wanted) || wanted < 1) {
    throw new UpsweepError("argument", `blockBest: the number wanted must be a whole number from 1 up, not ${wanted}.`);
  }
  const { layout } = tile;
  const { by = (item: T): KeyFields => item, smallest = false } = options;
  const encoded = mapTile(tile, (item) => encodeKey("blockBest", by(item), { ...options, descending: !smallest }));
  const keys = mapTile(encoded, ({ words }) => (words.length > 0 ? words : [word(0)]));
  const [room, count] = [Math.min(wanted, layout.size), word(options.count ?? layout.size)];
  const places = positionsOf(striped(k, Math.ceil(room / k.threads)));

  const fitsSelection = layout.items <= MOST_FLAGS && layout.size <= MOST_CANDIDATES;
  const positions = fitsSelection
    ? selectPositions(k, keys, places, room, count)
    : sortPositions(k, keys, places, itemAt(encoded.items, 0).bits, count);
  return mapTile(blockGather(k, tile, positions), (item, slot) => ({ item, position: itemAt(positions.items, slot) }));
}

function selectPositions(k: Builder, keys: Tile<U32[]>, places: Tile<U32>, room: number, count: U32): Tile<U32> {
  const wanted = count.min(room);
  const atPlaces = (load: (place: U32) => U32): Tile<U32> =>
    mapTile(places, (place) => select(place.lt(wanted), load(place.min(room - 1)), 0));
  const candidates = tileCandidates(k, blockExchange(k, keys, blocked(k, keys.layout.items)), count);
  const found = k.phase(() => {
    const taken = k.shared("taken", room);
    blockTopK(k, candidates, { wanted }, (place, position) => taken.store(place, position));
    k.barrier();
    return atPlaces((place) => taken.load(place));
  });
  // With the position as its lowest word, no two keys are equal.
  const ranked = blockGather(k, keys, found).items.map((key, slot) => [itemAt(found.items, slot), ...key]);
  return k.phase(() => {
    const best = sharedItems(k, "best", itemAt(ranked, 0), room);
    places.items.forEach((place, slot) => k.if(place.lt(wanted), () => best.store(place, itemAt(ranked, slot))));
    blockBitonicSort(k, best, wanted, precedes);
    return atPlaces((place) => itemAt(best.load(place), 0));
  });
}

function sortPositions(k: Builder, keys: Tile<U32[]>, places: Tile<U32>, bits: number, count: U32): Tile<U32> {
  const { layout } = keys;
  const tagged = mapTile(keys, (words, slot) => ({ words, position: layout.position(slot) }));
  const sorted = blockSortByWords(k, tagged, { key: ({ words }) => words, bits, count });
  return blockGather(
    k,
    mapTile(sorted, ({ position }) => position),
    places,
  );
}
