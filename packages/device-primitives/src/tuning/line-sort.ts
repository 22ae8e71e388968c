import { blockMergeWords } from "@upsweep/block-primitives";
import type { Call, Capabilities } from "@upsweep/core";
import { floorPowerOfTwo, isLargeNvidia } from "./cards.ts";
import { mergeTuning } from "./merge.ts";
import { overridesOf } from "./overrides.ts";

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
  /** Has a network sort by the top digit and mend the rest, even where two digits cover the key. */
  readonly mends?: boolean;
  readonly residentGroups?: number | undefined;
}

/** For sorts along an axis or in segments. */
export interface LineSortTuning {
  /** A line gets the first shape that holds it. Longer ones take the passes of radix sort or merge sort. */
  readonly shapes: readonly TeamShape[];
  /** Along an outer axis, a workgroup must hold this many neighbouring lines. Otherwise they are transposed. */
  readonly columns: number;
}

function networkShapes(capabilities: Capabilities, words: number): TeamShape[] {
  const items = words <= 3 ? 16 : words <= 8 ? 8 : 4;
  const shape = (most: number, residentGroups?: number): TeamShape => {
    const threads = floorPowerOfTwo(
      Math.min(most, capabilities.maxThreads, capabilities.workgroupBytes / 4 / (items + 1)),
    );
    return { threads, items, longest: threads * items, method: "network", mends: true, residentGroups };
  };
  // Few items a thread make a short line's team wide enough to read whole sectors of memory.
  const short = { ...shape(capabilities.capsRegisters === true ? 128 : 256), items: 4, longest: 64, mends: false };
  if (!isLargeNvidia(capabilities)) return [short, shape(256)];
  return words <= 2 ? [short, shape(256, 3), shape(512, 1)] : [short, shape(256), shape(512)];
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
  return { shapes, columns: 8, ...overridesOf(device).lineSort };
}
