// Ranks and sorts by digits for any thread count and layout, by choosing teams and passes that suit `blockRank`.
import { itemAt, u32, UpsweepError } from "@upsweep/core";
import { toValue, word, type Builder, type Index, type Item, type U32, type Words } from "@upsweep/kernel";
import { blockExchange, blockScatter } from "./exchange.ts";
import { blockNeighbours } from "./neighbours.ts";
import { blockRadixSort, digitsOfTile } from "./radix-sort.ts";
import { blockRank, type RankMethod } from "./rank.ts";
import { mapTile, positionsOf, TileLayout, type Tile } from "./tile.ts";

/** How to rank a tile. */
export interface DigitRankOptions<T> {
  /** An item's digit. Only its low `bits` count. */
  readonly digit: (item: T) => U32;
  readonly bits: number;
  /** Ranks the greatest digit first. Equal digits still keep their order. */
  readonly descending?: boolean | undefined;
  /** How many of the tile's items to rank. The others get their own positions. Default: all. */
  readonly count?: Index | undefined;
}

/** A ranked tile. */
export interface DigitRanks {
  /** Each item's place in a stable sort by digit. */
  readonly ranks: Tile<U32>;
  /** The first rank of each of the 2^bits buckets in output order, then the count. It lasts until the `k.phase` ends. */
  readonly offsets: Words;
}

interface Plan {
  readonly layout: TileLayout;
  readonly method: RankMethod;
  /** The widest digit that one pass takes. */
  readonly bits: number;
}

function planRanks(k: Builder, items: number, freeWords: number): Plan {
  const width = k.subgroup?.width ?? 0;
  const method = width >= 16 ? "ballots" : "atomics";
  let lanes = method === "ballots" ? width : Math.min(k.threads, 32);
  while (k.threads % lanes !== 0) lanes++;
  // Beside each team's counters lies a scan's word for each thread. A thread unrolls the digits that it scans.
  const bins = Math.min((freeWords - k.threads) / (k.threads / lanes), 4 * k.threads, 256);
  return { layout: new TileLayout(k, items, 1, lanes), method, bits: Math.floor(Math.log2(Math.max(bins, 2))) };
}

/** Sorts a tile stably by the low `bits` of a key of words, low first. Every thread must call it. */
export function blockSortByWords<T extends Item>(
  k: Builder,
  tile: Tile<T>,
  { key, bits, count }: { readonly key: (item: T) => readonly U32[]; readonly bits: number; readonly count: U32 },
): Tile<T> {
  if (bits === 0) return tile;
  const plan = planRanks(k, tile.layout.items, k.freeWords);
  const digitBits = 2 ** Math.floor(Math.log2(plan.bits));
  const options = { key, count, method: plan.method, bits: digitBits, places: Math.ceil(bits / digitBits) };
  return blockExchange(k, blockRadixSort(k, blockExchange(k, tile, plan.layout), options), tile.layout);
}

/** Ranks a tile of any layout by a digit, without moving its items. Every thread must call it. */
export function blockRankBy<T>(k: Builder, tile: Tile<T>, options: DigitRankOptions<T>): DigitRanks {
  const { bits, descending = false } = options;
  checkBits(k, bits);
  const [bins, count] = [2 ** bits, word(options.count ?? tile.layout.size)];
  const bucketOf = (item: T): U32 =>
    toValue(u32, options.digit(item), "The digit")
      .and(bins - 1)
      .xor(descending ? bins - 1 : 0);
  const buckets = digitsOfTile(tile, bucketOf, bits, count);
  const room = k.freeWords - bins - 1;
  const plan = planRanks(k, tile.layout.items, room);
  if (bits > plan.bits || room < 2 * tile.layout.size + 4) return rankBySorting(k, buckets, bits, count);

  const offsets = k.shared("offsets", bins + 1);
  k.if(k.thread.eq(0), () => offsets.store(bins, count));
  const items = blockRank(k, blockExchange(k, buckets, plan.layout), {
    bits,
    method: plan.method,
    onDigit: (bucket, _turn, _count, firstRank) => offsets.store(bucket, firstRank),
  });
  return { ranks: blockExchange(k, { layout: plan.layout, items }, tile.layout), offsets };
}

function checkBits(k: Builder, bits: number): void {
  if (!Number.isInteger(bits) || bits < 0) {
    throw new UpsweepError("argument", `blockRankBy: bits must be a whole number from 0 up, not ${bits}.`);
  }
  if (2 ** bits + 1 <= k.freeWords) return;
  throw new UpsweepError(
    "limit",
    `blockRankBy: the offsets of ${bits}-bit digits take ${2 ** bits + 1} words of workgroup memory, and ${k.freeWords} are free. Use fewer bits, or blockSort.`,
  );
}

/** For wide digits. The offsets come last and need no scratch, so they may take all of the free memory. */
function rankBySorting(k: Builder, buckets: Tile<U32>, bits: number, count: U32): DigitRanks {
  const { layout } = buckets;
  const tagged = mapTile(buckets, (bucket, slot) => ({ bucket, source: layout.position(slot) }));
  const sorted = blockSortByWords(k, tagged, { key: ({ bucket }) => [bucket], bits, count });
  const sources = sorted.items.map(({ source }) => source);
  const ranks = blockScatter(k, positionsOf(layout), sources);
  const ends = mapTile(sorted, ({ bucket }) => bucket.add(1));
  const begins = blockNeighbours(k, ends, "before", word(0));

  const offsets = k.shared("offsets", 2 ** bits + 1);
  ends.items.forEach((end, slot) => {
    const position = layout.position(slot);
    k.for(itemAt(begins.items, slot).value, end, (bucket) => offsets.store(bucket, position));
  });
  k.if(layout.position(layout.items - 1).eq(layout.size - 1), () =>
    k.for(itemAt(ends.items, layout.items - 1), 2 ** bits + 1, (bucket) => offsets.store(bucket, count)),
  );
  k.barrier();
  return { ranks, offsets };
}
