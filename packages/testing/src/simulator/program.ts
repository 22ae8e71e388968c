// A kernel as the simulator runs it: flat instructions, each of which acts on many threads at once. The loops
// over threads are shared by all kernels, so a new kernel needs no compilation and starts at full speed.
import type { CpuBuffer } from "@upsweep/backend-cpu";
import type { Dispatch } from "@upsweep/core";
import type { Kernel } from "@upsweep/ir";
import type { Chance } from "./chance.ts";
import type { Settings } from "./options.ts";
import type { Workgroup } from "./workgroup.ts";

/** Threads in rising order, each numbered `subgroupIndex * subgroupWidth + lane`. */
export type Threads = readonly number[];

/** Where a value's column starts in a workgroup's registers. Thread `t` has its own at `column + t`. */
export type Column = number;

/** Runs one statement for some threads of a workgroup. */
export type Step = (group: Workgroup, threads: Threads) => void;

/** A place where another workgroup may take over. */
export type Pause = "barrier" | "atomic";

export type Instruction =
  // `spread` runs as well once the workgroup has loaded unwritten memory.
  | { readonly kind: "step"; readonly step: Step; readonly spread: Step | undefined }
  // Threads whose condition is false go to the target.
  | { readonly kind: "unless"; readonly condition: Column; target: number }
  | { readonly kind: "jump"; target: number }
  // Threads leave lockstep here, and return to it at the next meeting.
  | { readonly kind: "scatter" }
  | { readonly kind: "meet"; readonly isBarrier: boolean }
  | { readonly kind: "pause"; readonly pause: Pause };

export interface Program {
  readonly kernel: Kernel;
  readonly settings: Settings;
  readonly chance: Chance;
  readonly instructions: readonly Instruction[];
  /** The length of a workgroup's registers. */
  readonly registerCount: number;
  /** The column of each constant. */
  readonly constants: ReadonlyMap<number, Column>;
  /** The `localIndex` of each thread. */
  readonly localIndices: readonly number[];
}

/** The state of a word of storage that has been written. */
export const WRITTEN = 1;

/** A dispatch without its program. */
export interface Launch extends Omit<Dispatch<CpuBuffer>, "program"> {
  /** For each word of each buffer, {@link WRITTEN} or 0. */
  readonly states: readonly Int32Array[];
}

/** The numbers from 0 up to, but not including, `end`. */
export function countTo(end: number): number[] {
  const numbers: number[] = [];
  while (numbers.length < end) numbers.push(numbers.length);
  return numbers;
}
