// Ranks a tile of evenly spread words in one step: the high bits choose a bin, and the few items of a bin are compared.
import { range } from "@upsweep/collective";
import { itemAt, u32 } from "@upsweep/core";
import { word, type Bool, type Builder, type U32, type Words } from "@upsweep/kernel";
import { addition, anyThread } from "./counters.ts";
import { blockScan } from "./scan.ts";
import { blocked, type Tile } from "./tile.ts";

/** How `blockRankSpread` ranks a tile. */
export interface SpreadOptions {
  /** How many of the tile's items to rank. The others keep their positions. */
  readonly count: U32;
  /** The most items that a bin may have. The time grows with its square. */
  readonly mostInBin: number;
}

/** A bin's word has its number of items above this many bits, and the rank of its first item in them. */
const START_BITS = 16;
/** Few bins have more items than this, so a subgroup seldom enters the loop over the rest. */
const UNROLLED = 4;

/**
 * Gives `use` the place of each item in a stable sort of the tile, or runs `otherwise` if the words are spread too
 * unevenly over the range of u32. The threads must be a power of two. Every thread must call it.
 */
export function blockRankSpread(
  k: Builder,
  { layout, items }: Tile<U32>,
  { count, mostInBin }: SpreadOptions,
  use: (ranks: U32[]) => void,
  otherwise: () => void,
): void {
  const binBits = Math.ceil(Math.log2(layout.size));
  const ownBins = 2 ** binBits / k.threads;
  const ifValid = (slot: number, then: () => U32, padding: U32): U32 =>
    k.choose(layout.position(slot).lt(count), then, () => padding);

  const { crowded, claims } = k.phase(() => {
    // One spare word for each thread keeps the threads in different banks.
    const bins = k.shared("bins", (ownBins + 1) * k.threads);
    const own = bins.from(k.thread.mul(ownBins + 1));
    const binOf = (slot: number): U32 => {
      const bin = itemAt(items, slot).shr(32 - binBits);
      return bin.add(bin.div(ownBins));
    };
    range(ownBins).forEach((at) => own.store(at, 0));
    k.barrier();
    const turns = items.map((_, slot) => ifValid(slot, () => bins.atomic("add", binOf(slot), 1), word(0)));
    k.barrier();
    return {
      crowded: describeBins(k, own, ownBins, mostInBin),
      claims: turns.map((turn, slot) => ({
        turn,
        bin: ifValid(slot, () => bins.load(binOf(slot)), layout.position(slot)),
      })),
    };
  });

  const rank = (): U32[] => {
    // The position stands in for the bits that the bin's items share, which settles ties.
    const tagOf = (slot: number): U32 => itemAt(items, slot).shl(binBits).or(layout.position(slot));
    const tags = k.shared("tags", layout.size);
    claims.forEach(({ turn, bin }, slot) => tags.store(bin.and(2 ** START_BITS - 1).add(turn), tagOf(slot)));
    k.barrier();
    return claims.map(({ bin }, slot) => {
      const [start, rivals, tag] = [bin.and(2 ** START_BITS - 1), bin.shr(START_BITS), tagOf(slot)];
      const place = k.variable(start);
      const compare = (at: U32): void => place.set(place.get().add(tags.load(start.add(at)).lt(tag).cast(u32)));
      range(UNROLLED).forEach((at) => k.if(rivals.gt(at), () => compare(word(at))));
      k.for(UNROLLED, rivals, compare);
      return place.get();
    });
  };
  k.if(crowded, otherwise, () => use(k.phase(rank)));
}

/** Replaces each thread's counts with the words of its bins, and tells whether any bin of the tile has too many items. */
function describeBins(k: Builder, own: Words, ownBins: number, mostInBin: number): Bool {
  const counts = range(ownBins).map((at) => own.load(at));
  const starts = blockScan(k, { layout: blocked(k, ownBins), items: counts }, addition).exclusiveFrom(word(0));
  counts.forEach((count, at) => own.store(at, itemAt(starts.items, at).add(count.shl(START_BITS))));
  const most = counts.reduce((a, b) => a.max(b));
  return anyThread(k, () => most.gt(mostInBin));
}
