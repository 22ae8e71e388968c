// Shares the items of many runs among workgroups as if the runs lay end to end.
import { lengthOf, type Extent } from "@upsweep/collective";
import type { Call, DeviceArray, DeviceCount, ScalarType } from "@upsweep/core";
import { storageWords, type Grid, type PassedFields } from "@upsweep/kernel";
import { shareSpans } from "../engine/tile-loop.ts";
import { fitTiling, spanOf, type Tiling } from "../engine/tiling.ts";
import { streamTuning } from "../tuning/stream.ts";
import type { Expansion } from "./expand.ts";
import { locateRuns, runEnds } from "./run-ends.ts";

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
  const { groups, repeats } = shareSpans(call, total, spanOf(tiling));
  return {
    grid: { groups, threads: tiling.threads, residentGroups: tiling.residentGroups },
    expansion: { ends: storageWords(ends, "read"), firstRuns, length: lengthOf(total), tiling, repeats },
  };
}

function expansionTiling(call: Call, arrays: readonly DeviceArray[]): Tiling {
  const tuning = streamTuning(call, "decode");
  if (tuning.threads === 1) return fitTiling(call, tuning, arrays);
  // A tile's marks take a word of workgroup memory for each item, and one more for every 32.
  const mostItems = ((call.capabilities.workgroupBytes / 4) * 32) / 33 / tuning.threads;
  return fitTiling(call, { ...tuning, rounds: 1 }, arrays, { mostItems });
}
