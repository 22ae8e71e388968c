// Tile shapes for kernels that keep a flag for each item.
import { MOST_FLAGS } from "@upsweep/block-primitives";
import { wordCount, type Call, type DeviceArray } from "@upsweep/core";
import { fitTiling, type Tiling, type Workload } from "../engine/tiling.ts";
import type { StreamTuning } from "../tuning/stream.ts";

/** The words of workgroup memory that a chain keeps for itself while a tile is finished. */
const CHAIN_WORDS = 16;

/** The arrays of a kernel, by what they ask of its tiles. */
export interface FlaggedArrays {
  /** Accessed a tile at a time. */
  readonly tiled: readonly DeviceArray[];
  /** Those whose items a thread holds together. */
  readonly held: readonly DeviceArray[];
  /** Written through workgroup memory, one after another. */
  readonly compacted: readonly DeviceArray[];
}

export function fitFlaggedTiling(
  call: Call,
  tuning: StreamTuning,
  { tiled, held, compacted }: FlaggedArrays,
  workload: Workload,
): Tiling {
  const heldWords = held.reduce((sum, { dtype }) => sum + wordCount(dtype), 0);
  const compactedWords =
    tuning.storesDirectly === true ? 0 : Math.max(0, ...compacted.map(({ dtype }) => wordCount(dtype)));
  const sharedWords = call.capabilities.workgroupBytes / 4 - CHAIN_WORDS;
  const mostItems = Math.min(MOST_FLAGS, tuning.words / heldWords, sharedWords / (tuning.threads * compactedWords));
  return fitTiling(call, tuning, tiled, { ...workload, mostItems });
}
