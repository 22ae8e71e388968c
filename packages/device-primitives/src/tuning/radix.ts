import type { RankMethod } from "@upsweep/block-primitives";
import { f32, wordCount, type Call, type DType } from "@upsweep/core";
import { subgroupWidth } from "@upsweep/kernel";
import { floorPowerOfTwo, isLargeNvidia, patienceOf, takesLargestTiles } from "./cards.ts";
import { overridesOf } from "./overrides.ts";

/** For the passes of radix sort. With one thread, a pass is a serial loop over `items` items. */
export interface RadixTuning {
  readonly threads: number;
  readonly items: number;
  /** The threads that share digit counters. */
  readonly lanes: number;
  readonly method: RankMethod;
  /** How many earlier tiles a look-back reads at once. */
  readonly batch: number;
  /** Up to this many tiles are sorted apart, and each item then searches all of them for its place. */
  readonly fewTiles: number;
  /** Bounds the grid even where the length is known, which makes a dropped pass cheaper. */
  readonly boundsGrid?: boolean;
  /** Where the grid is bounded, has a workgroup load each tile's keys while it writes the tile before. */
  readonly loadsAhead?: boolean;
  /** Has a workgroup fetch into the cache its own values, and the keys of the tile that many after its own. */
  readonly tilesAhead?: number | undefined;
  /** Gives full tiles stores of their own, which need no guards. */
  readonly unguardsFullTiles?: boolean;
  readonly patience: number;
  readonly residentGroups: number | undefined;
}

/** `words` is the size of a key and its value together, and `widest` that of the larger. */
export function radixTuning(call: Call, words: number, widest = words): RadixTuning {
  const { capabilities, device } = call;
  const common = { patience: patienceOf(capabilities), residentGroups: undefined };
  const changes = overridesOf(device).radix;
  if (capabilities.processor === "cpu") {
    const items = capabilities.concurrentGroups === 1 ? 2 ** 31 : 2 ** 16;
    return { ...common, threads: 1, items, lanes: 1, method: "atomics", batch: 1, fewTiles: 0, ...changes };
  }
  const largest = takesLargestTiles(call);
  // Where registers cannot be capped only one large workgroup fits on a unit, so it had better be wide.
  const capped = largest && capabilities.capsRegisters === true;
  const threads = largest && !capped ? 512 : floorPowerOfTwo(Math.min(capabilities.maxThreads, 256));
  const width = subgroupWidth(capabilities, threads);
  const sharedWords = capabilities.workgroupBytes / 4;
  // NVIDIA's atomics serve lanes in order. Each team has 256 counters, so narrow subgroups would need too many.
  const byBallots =
    capabilities.vendor !== "nvidia" &&
    width !== undefined &&
    width >= 16 &&
    (threads / width) * 256 <= sharedWords / 2;
  // A thread holds each item's rank and its key or its value, and with both a quarter word for the digit.
  const wordsHeld = widest > 1 ? words + 1 : words > 1 ? 2.35 : 2;
  const registers = (largest ? 93 : 36) * Math.max(1, 256 / threads);
  const most = largest ? (words > 1 ? 39 : 45) : 4096 / threads;
  // Beside the tile lie 256 destinations, 256 counters for a late tile and a few flags.
  const room = Math.floor((sharedWords - 520) / threads);
  return {
    ...common,
    threads,
    items: Math.min(Math.floor(registers / wordsHeld) || Number(wordsHeld <= 93), room, most),
    lanes: byBallots ? width : Math.min(threads, 32),
    method: byBallots ? "ballots" : "atomics",
    batch: capped && words > widest ? 2 : largest && !capped && words === 1 ? 8 : 4,
    fewTiles: isLargeNvidia(capabilities) && !largest ? 24 : 8,
    residentGroups: capped ? 2 : undefined,
    tilesAhead: capped ? Math.ceil(capabilities.concurrentGroups / 8) : undefined,
    unguardsFullTiles: capped && words === 1,
    boundsGrid: largest && !capped,
    loadsAhead: largest && !capped && widest === 1,
    ...changes,
  };
}

/** For finishing a radix sort in workgroup memory, once its top digits are in order. */
export interface BucketTuning {
  /** The least length at which it is tried. */
  readonly shortest: number;
  /** A power of two. */
  readonly threads: number;
  /** A tile is also the largest bucket. */
  readonly items: number;
  /** A sample of the keys rules buckets out if one of them gets this many. One as large as a tile gets about 32. */
  readonly crowdedAt: number;
  /** So does a digit near the cut, if one of its values has more than 1 in this many keys. */
  readonly skewedAt: number;
  /** The most keys that may share one of a tile's bins before the tile is sorted digit by digit instead. */
  readonly mostInBin: number;
  /** Among repeated keys, the same holds for one that is farther than this from its place. */
  readonly farthestMended: number;
  readonly residentGroups: number | undefined;
}

/** `words` is the size of a key and its value together. Gives nothing where every digit is to get a pass. */
export function bucketTuning(
  { capabilities, device }: Call,
  length: number,
  keyType: DType,
  places: number,
  words: number,
): BucketTuning | undefined {
  // Passes over lone words are as quick as buckets, the top half of an f32 leaves too few of them, and the fields of a
  // record seldom spread evenly over a tile's range.
  const gains = isLargeNvidia(capabilities) && words > 1 && keyType !== f32 && keyType.kind !== "record";
  const threads = floorPowerOfTwo(Math.min(capabilities.maxThreads, 1024));
  const tuning = {
    shortest: gains ? (places > 4 ? 2 ** 21 : 2 ** 24) : Infinity,
    threads,
    items: 8192 / threads,
    crowdedAt: 20,
    skewedAt: 16,
    mostInBin: 32,
    farthestMended: 256,
    residentGroups: words === 2 && wordCount(keyType) === 1 ? 2 : 1,
    ...overridesOf(device).buckets,
  };
  return places >= 4 && words <= 4 && length >= tuning.shortest ? tuning : undefined;
}
