// Chooses how many levels a selection has, and whether one workgroup or the whole device takes each line.
//
// A level holds the best key of each chunk of the level below; level 0 is the input. A line's k best items lie in
// its k best chunks, ties included, since chunks are in input order. So the input is read once, to build level 1,
// and each level from the top down is searched only under the k chunks that were picked in the level above.
// The work hardly depends on the keys, so no input needs another path.
import type { TopKTuning } from "../tuning/top-k.ts";
import { keyWords, type Task, type TopKJob } from "./job.ts";

export interface Levels {
  /** The levels above the input. */
  readonly depth: number;
  /** A chunk of the input has 2^inputBits items. */
  readonly inputBits: number;
  /** A chunk of any other level has 2^upperBits keys. */
  readonly upperBits: number;
}

export interface Plan extends Levels {
  /** The most candidates that a line has at one level. */
  readonly candidates: number;
  /** Whether the workgroups share each line. */
  readonly spread: boolean;
}

/** The keys that a thread visits at once must lie in one chunk. */
export const LEAST_CHUNK_BITS = 4;
const MOST_CHUNK_BITS = 8;

/** Level 1 takes at most this part of the input's bytes. */
const SCRATCH_SHARE = 1 / 32;

/** The bits of the smallest chunk of the input. */
export function leastInputBitsOf({ key, keys }: Task): number {
  const keyBytes = Math.max((4 * keyWords(key)) / keys.dtype.bytes, 1);
  return Math.min(Math.ceil(Math.log2(keyBytes / SCRATCH_SHARE)), MOST_CHUNK_BITS);
}

export function planSelection(job: TopKJob, tuning: TopKTuning): Plan {
  const { count, longest, wanted } = job.lines;
  const leastInputBits = leastInputBitsOf(job);
  const ratioBits = Math.log2(longest / wanted);

  const withDepth = (depth: number): Plan => {
    const chunkBits = (bits: number, least: number): number =>
      Math.min(Math.max(Math.round(bits), least), MOST_CHUNK_BITS);
    const inputBits = chunkBits(ratioBits / (depth + 1), leastInputBits);
    const upperBits = chunkBits((ratioBits - inputBits) / Math.max(depth, 1), LEAST_CHUNK_BITS);
    const levels = { depth, inputBits, upperBits };
    const widestBits = Math.max(inputBits, depth > 1 ? upperBits : 0);
    const candidates = Math.max(levelLength(levels, longest, depth), depth > 0 ? wanted * 2 ** widestBits : 0);
    return { ...levels, candidates, spread: count < tuning.fillingLines && candidates > tuning.soloCandidates };
  };

  if (longest <= tuning.stepCandidates || ratioBits < leastInputBits + 1) return withDepth(0);
  const enough = Math.max(tuning.stepCandidates, wanted * 2 ** leastInputBits);
  let plan = withDepth(1);
  // A level costs the whole device nine dispatches, but its size matters little there.
  if (count < tuning.fillingLines && wanted * 2 ** leastInputBits > tuning.soloCandidates) return plan;
  while (plan.candidates > enough) plan = withDepth(plan.depth + 1);
  return plan;
}

/** The keys that a line of `length` items has at a level. */
export function levelLength({ inputBits, upperBits }: Levels, length: number, level: number): number {
  return level === 0 ? length : Math.ceil(length / 2 ** (inputBits + (level - 1) * upperBits));
}
