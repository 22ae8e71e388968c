// Tile shapes and strategies as plain data, chosen from a device's capabilities and the size of the items.
import { blockMergeWords, type RankMethod } from "@upsweep/block-primitives";
import type { Call, Capabilities, Device } from "@upsweep/core";
import { subgroupWidth } from "@upsweep/kernel";

/** For kernels that stream through an array a tile at a time: reductions, scans and copies. */
export interface StreamTuning {
  /** A power of two. */
  readonly threads: number;
  /** The words of items that one thread holds. */
  readonly words: number;
  /** The consecutive tiles that a workgroup takes as one span. Past 1, a scan reads its span twice. */
  readonly rounds: number;
  /** How often to look for another workgroup's result before computing it instead. */
  readonly patience: number;
  readonly residentGroups: number | undefined;
  /** Lets a compacting tile outgrow workgroup memory, and so store its items from registers. */
  readonly storesDirectly?: boolean;
  /** How many one-word items ahead of its own a workgroup that looks back fetches into the cache. */
  readonly ahead?: number | undefined;
}

/** For the passes of radix sort. With one thread, a pass is a serial loop over `items` items. */
export interface RadixTuning {
  readonly threads: number;
  readonly items: number;
  /** The threads that share digit counters. */
  readonly lanes: number;
  readonly method: RankMethod;
  /** How many earlier tiles a look-back reads at once. */
  readonly batch: number;
  readonly patience: number;
  readonly residentGroups: number | undefined;
}

/** For merges and merge sort. With one thread, a tile is a serial loop over `items` items. */
export interface MergeTuning {
  readonly threads: number;
  /** An odd number keeps the threads in different banks of workgroup memory. */
  readonly items: number;
  /** The threads that sort a tile before the first merge: a multiple of `threads`. Twice as many save a pass. */
  readonly sortThreads: number;
  readonly residentGroups: number | undefined;
  readonly sortResidentGroups: number | undefined;
}

/** For top-k. Thread counts are powers of two, up to 2,048. */
export interface TopKTuning {
  readonly threads: number;
  /** The threads of a workgroup that has a line to itself, where lines are few and candidates many. */
  readonly soloThreads: number;
  /** The words that one thread reads in the pass over the input. */
  readonly readWords: number;
  /** Lines up to this length are ranked by counting, many to a workgroup. */
  readonly shortLine: number;
  /** Levels are added until none has more candidates than this, where k allows it. */
  readonly stepCandidates: number;
  /** Past this many candidates at one level, the whole device shares a line, unless the lines fill it. */
  readonly soloCandidates: number;
  /** How many lines fill the device with one workgroup each. */
  readonly fillingLines: number;
  /** The greatest k that is sorted by the workgroup that chose the items. */
  readonly sortRoom: number;
}

/** For histograms. */
export interface BinsTuning extends Pick<StreamTuning, "threads" | "words" | "residentGroups"> {
  /** The most workgroups. Each adds all of its counters to the result, so more than run at once are a waste. */
  readonly groups: number;
  /** The most workgroup memory for counters. With more bins, only the frequent ones are counted there. */
  readonly counterWords: number;
  /** The most copies of each counter: a power of two. */
  readonly copies: number;
}

/** A workgroup whose teams of threads each sort a line. With one thread, it sorts lines up to `items` serially. */
export interface TeamShape {
  /** A power of two. */
  readonly threads: number;
  /** What one thread holds: a power of two for a network, and best an odd number for merging. */
  readonly items: number;
  /** The longest line that it is used for. */
  readonly longest: number;
  /** Comparators always merge. */
  readonly method: "network" | "merge";
  readonly residentGroups?: number | undefined;
}

/** For sorts along an axis or in segments. */
export interface LineSortTuning {
  /** A line gets the first shape that holds it. Longer ones take the passes of radix sort or merge sort. */
  readonly shapes: readonly TeamShape[];
  /** Along an outer axis, a workgroup must hold this many neighbouring lines. Otherwise they are transposed. */
  readonly columns: number;
}

/** Every family of kernels that is tuned apart. */
export interface Tuning {
  readonly copy: StreamTuning;
  readonly reduce: StreamTuning;
  readonly scan: StreamTuning;
  /** Filters and their relatives. Tiles shrink to fit workgroup memory, as they do for `byKey`. */
  readonly compact: StreamTuning;
  readonly byKey: StreamTuning;
  /** Scans of rows and segments. */
  readonly segments: StreamTuning;
  /** Reductions of many lines or segments, and scans along outer axes. `rounds` has no effect. */
  readonly lines: StreamTuning;
  readonly decode: StreamTuning;
  readonly digits: StreamTuning;
  readonly radix: RadixTuning;
  readonly merge: MergeTuning;
  readonly lineSort: LineSortTuning;
  readonly topK: TopKTuning;
  readonly bins: BinsTuning;
}

/** Any fields of any families of {@link Tuning}. */
export type TuningOverrides = { readonly [Family in keyof Tuning]?: Partial<Tuning[Family]> };

const overrides = new WeakMap<Device, TuningOverrides>();

/** Replaces parts of a device's tuning, for benchmarks and tests. Only the rounding of float sums depends on it. */
export function tune(device: Device, changes: TuningOverrides): void {
  overrides.set(device, changes);
}

/** The cards that the large tiles were measured on. Others get tiles that suit any GPU. */
function isLargeNvidia({ vendor, workgroupBytes, maxThreads }: Capabilities): boolean {
  return vendor === "nvidia" && workgroupBytes >= 47 * 1024 && maxThreads >= 512;
}

/** The largest tiles fill such a card only from a few million items on, and they take a second to compile. */
function takesLargestTiles({ capabilities, longestInput }: Call): boolean {
  return isLargeNvidia(capabilities) && longestInput >= 4096 * capabilities.concurrentGroups;
}

/** Apple's and Arm's GPUs can starve a workgroup that another one waits for, so there waiting is short. */
const patienceOf = ({ vendor, processor }: Capabilities): number =>
  processor === "cpu" ? 2 ** 14 : vendor === "nvidia" ? 512 : 16;

const floorPowerOfTwo = (value: number): number => 2 ** Math.floor(Math.log2(value));

type StreamFamily = { [Family in keyof Tuning]: Tuning[Family] extends StreamTuning ? Family : never }[keyof Tuning];

/**
 * The largest tiles, where registers can be capped and where they cannot. The second kind of driver also lets all
 * the workgroups on a unit share only about 48 KiB, so there a kernel takes either all of that or little.
 */
const LARGEST_TILES: { readonly [Family in StreamFamily]?: readonly [Partial<StreamTuning>, Partial<StreamTuning>] } = {
  scan: [
    { threads: 512, words: 80, residentGroups: 1, ahead: 2 ** 21 },
    { threads: 512, words: 80 },
  ],
  compact: [
    { residentGroups: 4, ahead: 2 ** 21 },
    { threads: 512, storesDirectly: true },
  ],
  byKey: [
    { words: 64, residentGroups: 2, ahead: 2 ** 19 },
    { threads: 512, words: 64, storesDirectly: true },
  ],
  segments: [
    { words: 64, residentGroups: 2, ahead: 2 ** 21 },
    { words: 64, rounds: 2 },
  ],
  decode: [{}, { words: 8 }],
  digits: [
    { threads: 512, words: 16 },
    { threads: 512, words: 16 },
  ],
};

export function streamTuning(call: Call, family: StreamFamily): StreamTuning {
  const { capabilities, device } = call;
  const largest = takesLargestTiles(call);
  const shape =
    capabilities.processor === "cpu"
      ? { threads: 1, words: 8, rounds: 2 ** 13 }
      : {
          threads: floorPowerOfTwo(Math.min(capabilities.maxThreads, 256)),
          words: largest && family !== "copy" ? 32 : 16,
          rounds: 1,
        };
  return {
    ...shape,
    patience: patienceOf(capabilities),
    residentGroups: undefined,
    ...(largest ? LARGEST_TILES[family]?.[capabilities.capsRegisters === true ? 0 : 1] : undefined),
    ...overrides.get(device)?.[family],
  };
}

/** `words` is the size of a key and its value together, and `widest` that of the larger. */
export function radixTuning(call: Call, words: number, widest = words): RadixTuning {
  const { capabilities, device } = call;
  const common = { patience: patienceOf(capabilities), residentGroups: undefined };
  const changes = overrides.get(device)?.radix;
  if (capabilities.processor === "cpu") {
    const items = capabilities.concurrentGroups === 1 ? 2 ** 31 : 2 ** 16;
    return { ...common, threads: 1, items, lanes: 1, method: "atomics", batch: 1, ...changes };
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
  // Beside the tile lie 256 destinations, 256 counters for a late tile and a few flags.
  const room = Math.floor((sharedWords - 520) / threads);
  return {
    ...common,
    threads,
    items: Math.min(Math.floor(registers / wordsHeld) || Number(wordsHeld <= 93), room, largest ? 45 : 4096 / threads),
    lanes: byBallots ? width : Math.min(threads, 32),
    method: byBallots ? "ballots" : "atomics",
    batch: 4,
    residentGroups: capped ? 2 : undefined,
    ...changes,
  };
}

/** Only keys lie in workgroup memory. Where not even the smallest tile holds them, the launch is a `limit` error. */
export function mergeTuning({ capabilities, device }: Call, keyWords: number, valueWords: number): MergeTuning {
  const changes = overrides.get(device)?.merge;
  if (capabilities.processor === "cpu") {
    const items = capabilities.concurrentGroups === 1 ? 2 ** 31 : 2 ** 16;
    return { threads: 1, items, sortThreads: 1, residentGroups: undefined, sortResidentGroups: undefined, ...changes };
  }
  const registers = Math.max(keyWords + Math.min(valueWords, 1), valueWords);
  let items = Math.max(1, Math.min(17, 2 * Math.ceil(24 / registers) - 1));
  let sortThreads = floorPowerOfTwo(Math.min(capabilities.maxThreads, isLargeNvidia(capabilities) ? 512 : 256));
  // A few words are left for a scan or a ticket. Below 11 items a thread, its search costs more than its merge.
  const fits = (count: number): boolean =>
    4 * (blockMergeWords(sortThreads, count, keyWords) + 8) <= capabilities.workgroupBytes;
  while (sortThreads > 32 && !fits(Math.min(items, 11))) sortThreads /= 2;
  while (items > 1 && !fits(items)) items -= 2;
  while (sortThreads > 2 && !fits(items)) sortThreads /= 2;
  const threads = Math.min(sortThreads, isLargeNvidia(capabilities) && capabilities.capsRegisters !== true ? 128 : 256);
  // Small items hardly spill at 64 registers a thread, which lets 1,024 threads be resident.
  const residentGroups = registers <= 2 ? 1024 / threads : undefined;
  const sortResidentGroups = registers === 1 ? 1024 / sortThreads : 1;
  return { threads, items, sortThreads, residentGroups, sortResidentGroups, ...changes };
}

function networkShapes(capabilities: Capabilities, words: number): TeamShape[] {
  const items = words <= 3 ? 16 : words <= 8 ? 8 : 4;
  const shape = (most: number, residentGroups?: number): TeamShape => {
    const threads = floorPowerOfTwo(
      Math.min(most, capabilities.maxThreads, capabilities.workgroupBytes / 4 / (items + 1)),
    );
    return { threads, items, longest: threads * items, method: "network", residentGroups };
  };
  // Few items a thread make a short line's team wide enough to read whole sectors of memory.
  const short = { ...shape(256), items: 4, longest: 64 };
  if (!isLargeNvidia(capabilities)) return [short, shape(256)];
  return words <= 2 ? [short, shape(256, 4), shape(512, 2)] : [short, shape(256), shape(512)];
}

function mergingShapes(call: Call, keyWords: number, valueWords: number): TeamShape[] {
  const tuning = mergeTuning(call, keyWords, valueWords);
  const shape = (most: number, mostItems: number): TeamShape => {
    let [threads, items] = [most, Math.min(mostItems, tuning.items)];
    const fits = (): boolean =>
      4 * (blockMergeWords(threads, items, keyWords) + threads) <= call.capabilities.workgroupBytes;
    while (items > 2 && !fits()) items -= 2;
    while (threads > 2 && !fits()) threads /= 2;
    return { threads, items, longest: threads * items, method: "merge" };
  };
  return [{ ...shape(tuning.threads, 5), longest: 80 }, shape(tuning.sortThreads, Infinity)];
}

/** `compares` is set for a user's comparator. */
export function lineSortTuning(call: Call, keyWords: number, valueWords: number, compares: boolean): LineSortTuning {
  const { capabilities, device } = call;
  const shapes: TeamShape[] =
    capabilities.processor === "cpu"
      ? [{ threads: 1, items: 1024, longest: 1024, method: "merge" }]
      : compares
        ? mergingShapes(call, keyWords, valueWords)
        : networkShapes(capabilities, keyWords + valueWords);
  return { shapes, columns: 8, ...overrides.get(device)?.lineSort };
}

export function topKTuning({ capabilities, device }: Call): TopKTuning {
  const { processor, maxThreads, concurrentGroups } = capabilities;
  const large = isLargeNvidia(capabilities);
  const threadsUpTo = (most: number): number => (processor === "cpu" ? 1 : floorPowerOfTwo(Math.min(maxThreads, most)));
  const tuning = {
    threads: threadsUpTo(256),
    soloThreads: threadsUpTo(large ? 1024 : 256),
    readWords: large ? 32 : 16,
    shortLine: 64,
    stepCandidates: 2 ** 13,
    soloCandidates: 2 ** 16,
    fillingLines: processor === "cpu" ? concurrentGroups : Math.ceil(concurrentGroups / 8),
    sortRoom: 2048,
    ...overrides.get(device)?.topK,
  };
  // Fewer lines than this are launched with a workgroup each, at least.
  return { ...tuning, fillingLines: Math.min(tuning.fillingLines, capabilities.maxGroups) };
}

export function binsTuning({ capabilities, device }: Call): BinsTuning {
  const large = isLargeNvidia(capabilities);
  const isSerial = capabilities.processor === "cpu";
  const threads = isSerial ? 1 : floorPowerOfTwo(Math.min(capabilities.maxThreads, large ? 512 : 256));
  return {
    threads,
    words: isSerial ? 8 : large ? 32 : 16,
    residentGroups: large ? 2 : undefined,
    groups: Math.ceil(capabilities.concurrentGroups / (large ? 4 : 1)),
    counterWords: Math.floor(capabilities.workgroupBytes / 4),
    copies: Math.min(threads, 32),
    ...overrides.get(device)?.bins,
  };
}
