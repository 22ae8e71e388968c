import type { Call } from "@upsweep/core";
import { floorPowerOfTwo, isLargeNvidia } from "./cards.ts";
import { overridesOf } from "./overrides.ts";

/** For top-k. Thread counts are powers of two, up to 2,048. */
export interface TopKTuning {
  readonly threads: number;
  /** The threads of a workgroup that has a line to itself, where lines are few and candidates many. */
  readonly soloThreads: number;
  /** Lessens `threads` in the passes that build the levels. */
  readonly readThreads?: number | undefined;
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

export function topKTuning({ capabilities, device }: Call): TopKTuning {
  const { processor, maxThreads, concurrentGroups } = capabilities;
  const large = isLargeNvidia(capabilities);
  const threadsUpTo = (most: number): number => (processor === "cpu" ? 1 : floorPowerOfTwo(Math.min(maxThreads, most)));
  const tuning = {
    threads: threadsUpTo(256),
    soloThreads: threadsUpTo(large ? 1024 : 256),
    readThreads: large ? threadsUpTo(128) : undefined,
    readWords: large ? 32 : 16,
    shortLine: 64,
    stepCandidates: 2 ** 13,
    soloCandidates: 2 ** 16,
    fillingLines: processor === "cpu" ? concurrentGroups : Math.ceil(concurrentGroups / 8),
    sortRoom: 2048,
    ...overridesOf(device).topK,
  };
  // Fewer lines than this are launched with a workgroup each, at least.
  return { ...tuning, fillingLines: Math.min(tuning.fillingLines, capabilities.maxGroups) };
}
