import type { Call } from "@upsweep/core";
import { floorPowerOfTwo, isLargeNvidia } from "./cards.ts";
import { overridesOf } from "./overrides.ts";
import type { StreamTuning } from "./stream.ts";

/** For histograms. */
export interface BinsTuning extends Pick<StreamTuning, "threads" | "words" | "residentGroups"> {
  /** The most workgroups. Each adds all of its counters to the result, so more than run at once are a waste. */
  readonly groups: number;
  /** The most workgroup memory for counters. With more bins, only the frequent ones are counted there. */
  readonly counterWords: number;
  /** The most copies of each counter: a power of two. */
  readonly copies: number;
}

export function binsTuning({ capabilities, device }: Call, bins: number): BinsTuning {
  const large = isLargeNvidia(capabilities);
  const counterWords = Math.floor(capabilities.workgroupBytes / 4);
  // Adds to many bins in global memory are quicker from narrower workgroups.
  const wide = large && capabilities.capsRegisters !== true && bins <= counterWords;
  const isSerial = capabilities.processor === "cpu";
  const threads = isSerial ? 1 : floorPowerOfTwo(Math.min(capabilities.maxThreads, wide ? 1024 : large ? 512 : 256));
  return {
    threads,
    words: isSerial ? 8 : large ? 32 : 16,
    residentGroups: large ? 1024 / threads : undefined,
    groups: Math.ceil(capabilities.concurrentGroups / (large ? threads / 128 : 1)),
    counterWords,
    copies: Math.min(threads, 32),
    ...overridesOf(device).bins,
  };
}
