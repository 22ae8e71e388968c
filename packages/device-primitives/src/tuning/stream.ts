import type { Call } from "@upsweep/core";
import { floorPowerOfTwo, patienceOf, takesLargestTiles } from "./cards.ts";
import { overridesOf, type Tuning } from "./overrides.ts";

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
  /** The consecutive words that a thread loads together, where arrays are aligned. Default: 4, which is one access. */
  readonly runWords?: number;
  /** Lets a compacting tile outgrow workgroup memory, and so store its items from registers. */
  readonly storesDirectly?: boolean;
  /** With this, up to that many workgroups each take one stretch and read it twice, in place of a look-back. */
  readonly stretches?: number | undefined;
  /** How many one-word items ahead of its own a workgroup that looks back fetches into the cache. */
  readonly ahead?: number | undefined;
  /** Where digits are counted: the counters for each of a digit's values. Default: one a digit. */
  readonly rowWords?: number;
}

export type StreamFamily = {
  [Family in keyof Tuning]: Tuning[Family] extends StreamTuning ? Family : never;
}[keyof Tuning];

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
    { threads: 1024, runWords: 1, storesDirectly: true },
  ],
  byKey: [
    { words: 64, residentGroups: 2, ahead: 2 ** 19 },
    { words: 16, stretches: 2048 },
  ],
  segments: [
    { words: 64, residentGroups: 2, ahead: 2 ** 21 },
    { threads: 512, stretches: 512 },
  ],
  partition: [
    { residentGroups: 4, ahead: 2 ** 21 },
    { words: 8, stretches: 2048 },
  ],
  runs: [
    { residentGroups: 4, ahead: 2 ** 21 },
    { threads: 1024, storesDirectly: true },
  ],
  totals: [
    { words: 64, runWords: 8, residentGroups: 2, ahead: 2 ** 19 },
    { threads: 1024, runWords: 8, storesDirectly: true },
  ],
  rows: [{ stretches: 2048 }, { words: 16, stretches: 2048 }],
  decode: [{}, { threads: 128, words: 8 }],
  digits: [
    { threads: 512, words: 16, rowWords: 32 },
    { threads: 1024, words: 16, rowWords: 32 },
  ],
};

/** `ifLargest` adjusts the family's largest tiles for one use. */
export function streamTuning(call: Call, family: StreamFamily, ifLargest: Partial<StreamTuning> = {}): StreamTuning {
  const { capabilities, device } = call;
  const largest = takesLargestTiles(call);
  const shape =
    capabilities.processor === "cpu"
      ? { threads: 1, ...(family === "scan" ? { words: 16, rounds: 2 ** 12 } : { words: 8, rounds: 2 ** 13 }) }
      : {
          threads: floorPowerOfTwo(Math.min(capabilities.maxThreads, 256)),
          words: largest && family !== "copy" ? 32 : 16,
          rounds: 1,
        };
  return {
    ...shape,
    patience: patienceOf(capabilities),
    residentGroups: undefined,
    ...(largest && { ...LARGEST_TILES[family]?.[capabilities.capsRegisters === true ? 0 : 1], ...ifLargest }),
    ...overridesOf(device)[family],
  };
}

/** The family `scan` for a state of this many words. */
export function scanTuning(call: Call, stateWords: number): StreamTuning {
  // A few rounds of the largest tiles leave most units idle during the last, unless those prefetch.
  const areFew = call.longestInput < 2 ** 25 && stateWords === 1 && call.capabilities.capsRegisters !== true;
  return streamTuning(call, "scan", areFew ? { words: 32 } : {});
}

/** The family `lines` for reductions of segments. `length` is their mean, or Infinity for those that are far longer. */
export function segmentFoldTuning(call: Call, length: number): StreamTuning {
  if (call.capabilities.capsRegisters !== true) return streamTuning(call, "lines", { threads: 128 });
  return streamTuning(call, "lines", length <= 512 ? { residentGroups: 6 } : length < Infinity ? { words: 64 } : {});
}
