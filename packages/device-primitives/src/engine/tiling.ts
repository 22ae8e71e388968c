// Fits a stream tuning to the arrays and the operator of one call.
import { isAligned, wideRun } from "@upsweep/collective";
import { recipesOf, wordCount, type Call, type DeviceArray } from "@upsweep/core";
import { subgroupWidth } from "@upsweep/kernel";
import type { StreamTuning } from "../tuning/stream.ts";

/** The shape of a streaming kernel's tiles. */
export interface Tiling extends Omit<StreamTuning, "words" | "runWords"> {
  readonly items: number;
  /** The consecutive items that a thread loads and stores together. */
  readonly run: number;
  /** For teams: past this many lanes, joining their states costs more than a few more steps do. */
  readonly quickLanes?: number;
}

/** What a kernel does with each item beyond loading and storing it. */
export interface Workload {
  /** The words that threads combine and pass to each other. */
  readonly stateWords?: number;
  /** About how many statements each item takes. */
  readonly cost?: number;
  /** Set where accesses cannot be wide whatever the arrays' alignment. */
  readonly scattered?: boolean;
  /** The most items that a thread may hold, where something beside its registers limits them. */
  readonly mostItems?: number;
}

/** Keeps unrolled tiles of costly operators from taking long to compile. */
const STATEMENTS_PER_THREAD = 640;
const REGISTERS_PER_THREAD = 100;

/** A lazy array's items may be made of wider ones. */
function heldWords({ dtype, source }: DeviceArray): number {
  return Math.max(wordCount(dtype), ...(source.kind === "lazy" ? source.columns.map(heldWords) : []));
}

export function fitTiling(
  call: Call,
  { words, runWords = 4, ...tuning }: StreamTuning,
  arrays: readonly DeviceArray[],
  workload: Workload = {},
): Tiling {
  const { stateWords = 1, mostItems = Infinity } = workload;
  const cost = arrays.flatMap(recipesOf).reduce((total, recipe) => total + recipe.cost, workload.cost ?? 1);
  const itemWords = Math.max(stateWords, ...arrays.map(heldWords));
  const wanted = Math.max(1, Math.floor(Math.min(words / itemWords, STATEMENTS_PER_THREAD / cost, mostItems)));
  const wide =
    workload.scattered === true || !arrays.every(isAligned)
      ? 1
      : Math.ceil((Math.max(...arrays.map(wideRun)) * runWords) / 4);
  const run = Math.min(wide, 2 ** Math.floor(Math.log2(wanted)));
  // Beside its items a thread holds one state for each run.
  const most = Math.min(wanted, Math.max(run, Math.floor(REGISTERS_PER_THREAD / (itemWords + stateWords / run))));

  // A scan keeps one state and one flag for each subgroup in workgroup memory, or for each thread.
  const sharedBytes = (threads: number): number =>
    4 * ((threads / (subgroupWidth(call.capabilities, threads) ?? 1)) * (stateWords + 1) + 8);
  let { threads } = tuning;
  while (threads > 1 && (sharedBytes(threads) > call.capabilities.workgroupBytes || threads * stateWords > 4096))
    threads /= 2;
  const widest = Math.max(1, ...arrays.map(({ dtype }) => wordCount(dtype)));
  const ahead = tuning.ahead === undefined ? undefined : Math.ceil(tuning.ahead / widest);
  return { ...tuning, ahead, threads, items: most - (most % run), run };
}

/** The items that one workgroup takes at a time. */
export function spanOf({ threads, items, rounds }: Tiling): number {
  return threads * items * rounds;
}
