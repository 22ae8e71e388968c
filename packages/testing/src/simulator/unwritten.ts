// Follows values that come from unwritten memory. Loading one is harmless, as the tail of a partial tile shows:
// it is a fault once it decides a branch or an address, feeds an atomic, or is stored to a buffer.
import { itemAt } from "@upsweep/core";
import type { Operation } from "@upsweep/ir";
import type { Column, Step, Threads } from "./program.ts";
import type { Area, Workgroup } from "./workgroup.ts";

/** Which registers of a workgroup hold such values. */
export class Taints {
  /** Until the first such load, no step needs to look at `origins`. */
  active = false;
  /** For each register, 0 or the number of the load that its value comes from. */
  readonly origins: Int32Array;
  readonly #loads: { readonly area: Area; readonly index: number }[] = [];

  constructor(registerCount: number) {
    this.origins = new Int32Array(registerCount);
  }

  clear(): void {
    if (this.active) this.origins.fill(0);
    this.active = false;
    this.#loads.length = 0;
  }

  /** The origin of what a thread finds in a word of an area: 0 if it was written with a proper value. */
  ofWord(area: Area, word: number, thread: number): number {
    const state = area.states[word] ?? 0;
    if (state === area.written) return 0;
    if (state < 0) return -state;
    this.active = true;
    return this.#loads.push({ area, index: word - area.offset - area.stride * thread });
  }

  /** Continues a sentence about the kernel. */
  complaint(origin: number, use: string): string {
    const { area, index } = itemAt(this.#loads, origin - 1);
    return `reads ${area.name}[${index}], which nothing has written, and ${use}`;
  }
}

/** Fails where a thread's value comes from unwritten memory. `use` says what is done with it. */
export function checkWritten(group: Workgroup, column: Column, threads: Threads, use: string): void {
  const { taints } = group;
  if (!taints.active) return;
  for (const thread of threads) {
    const origin = taints.origins[column + thread] ?? 0;
    if (origin !== 0) throw group.fault(taints.complaint(origin, use), thread);
  }
}

/** The operand that settles a result whatever the other one is. */
const ABSORBING: Partial<Record<Operation, number>> = { and: 0, mul: 0, both: 0, either: 1, or: -1 };

/** Passes taints from the operands of an operation, or of a plain copy, to its result. */
export function spreadStep(operation: Operation | "copy", target: Column, sources: readonly Column[]): Step {
  const [first, second = first, third = second] = sources;
  if (first === undefined || second === undefined || third === undefined) {
    return ({ taints }, threads) => {
      for (const thread of threads) taints.origins[target + thread] = 0;
    };
  }
  const absorbing = operation === "copy" ? undefined : ABSORBING[operation];
  return ({ taints: { origins }, words, subgroupWidth }, threads) => {
    for (const thread of threads) {
      const left = origins[first + thread] ?? 0;
      const right = origins[second + thread] ?? 0;
      let origin = left === 0 ? right : left;
      if (operation === "select") {
        if (left === 0 && words[first + thread] === 0) origin = origins[third + thread] ?? 0;
      } else if (operation === "shuffle") {
        origin =
          right === 0 ? (origins[first + (thread & -subgroupWidth) + (words[second + thread] ?? 0)] ?? 0) : right;
      } else if (origin !== 0 && (left === 0 || right === 0)) {
        if (words[(left === 0 ? first : second) + thread] === absorbing) origin = 0;
      }
      origins[target + thread] = origin;
    }
  };
}
