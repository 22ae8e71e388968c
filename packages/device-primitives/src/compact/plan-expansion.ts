// Shares the items of many runs among workgroups as if the runs lay end to end.
import { lengthOf, type Extent } from "@upsweep/collective";
import type { Call, DeviceArray, DeviceCount, ScalarType } from "@upsweep/core";
import { storageWords, type Grid, type PassedFields } from "@upsweep/kernel";
import { fillingGroups } from "../engine/tile-loop.ts";
import { fitTiling, spanOf, type Tiling } from "../engine/tiling.ts";
import { streamTuning } from "../tuning/stream.ts";
import type { Expansion } from "./expand.ts";
import { locateRuns, runEnds } from "./run-ends.ts";

/** The output is usually near its capacity, and a tile waits for several loads in turn, so many run at once. */
const THREADS_PER_FILLING_GROUP = 2048;

/** Writes the lengths' sum to the count of `total`. `arrays` are those that the kernel will move items of. */
export function planExpansion(
  call: Call,
  runs: Extent,
  lengths: DeviceArray<ScalarType>,
  total: { readonly length: number; readonly deviceCount: DeviceCount },
  arrays: readonly DeviceArray[],
): { grid: Grid; expansion: PassedFields<Expansion> } {
  const tiling = expansionTiling(call, arrays);
  const ends = runEnds(call, runs, lengths);
  const firstRuns = storageWords(locateRuns(call, runs, ends, total, spanOf(tiling)), "read");
  const waves = tiling.threads === 1 ? 1 : THREADS_PER_FILLING_GROUP / tiling.threads;
  const groups = Math.min(
    Math.ceil(total.length / spanOf(tiling)),
    waves * fillingGroups(call),
    call.capabilities.maxGroups,
  );
  return {
    grid: { groups, threads: tiling.threads, residentGroups: tiling.residentGroups },
    expansion: { ends: storageWords(ends, "read"), firstRuns, length: lengthOf(total), tiling },
  };
}

function expansionTiling(call: Call, arrays: readonly DeviceArray[]): Tiling {
  const tuning = streamTuning(call, "decode");
  if (tuning.threads === 1) return fitTiling(call, tuning, arrays);
  // A tile's marks take a word of workgroup memory for each item, and one more for every 32.
  const mostItems = ((call.capabilities.workgroupBytes / 4) * 32) / 33 / tuning.threads;
  return fitTiling(call, { ...tuning, rounds: 1 }, arrays, { mostItems });
}
