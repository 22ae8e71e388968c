// Runs the instructions of one workgroup.
import { itemAt } from "@upsweep/core";
import { countTo, type Column, type Pause, type Threads } from "./program.ts";
import { Strands, type Strand } from "./strands.ts";
import { checkWritten } from "./unwritten.ts";
import type { Workgroup } from "./workgroup.ts";

/** What an instruction costs apart from its threads, so that a budget lasts about as long for few threads as for many. */
const INSTRUCTION_STEPS = 8;

export class Execution {
  readonly group: Workgroup;
  readonly #strands = new Strands();
  #steps = 0;

  constructor(group: Workgroup) {
    this.group = group;
    this.#strands.add(0, countTo(group.size));
  }

  /** Runs to the next pause, or to the end. */
  resume(): Pause | "end" {
    for (let strand = this.#strands.take(); strand !== undefined; strand = this.#strands.take()) {
      const pause = this.#follow(strand);
      if (pause !== undefined) return pause;
    }
    return "end";
  }

  /** Runs a strand until it ends, pauses or must give way. */
  #follow({ position, threads }: Strand): Pause | undefined {
    const { group } = this;
    const strands = this.#strands;
    const { instructions, chance, settings } = group.program;
    for (const { limit } = strands; position < limit;) {
      const instruction = instructions[position++];
      if (instruction === undefined) return undefined;
      this.#steps += threads.length + INSTRUCTION_STEPS;
      switch (instruction.kind) {
        case "step":
          instruction.step(group, threads);
          if (group.taints.active) instruction.spread?.(group, threads);
          break;
        case "unless": {
          checkWritten(group, instruction.condition, threads, "branches on it");
          const taken = countTrue(group.words, instruction.condition, threads);
          if (taken === 0) position = instruction.target;
          else if (taken < threads.length)
            return this.#part(threads, instruction.condition, position, instruction.target);
          break;
        }
        case "jump":
          if (this.#steps > settings.stepBudget) {
            const complaint = `is still looping after ${settings.stepBudget} steps, so it seems to wait without bound`;
            throw group.fault(complaint, itemAt(threads, 0));
          }
          position = instruction.target;
          break;
        case "scatter":
          if (threads.length === 1 && strands.scattered) break;
          strands.scattered = true;
          for (const thread of chance.shuffled(threads)) strands.add(position, [thread]);
          return undefined;
        case "meet":
          if (!strands.scattered) break;
          strands.meet(position, threads, instruction.isBarrier);
          return undefined;
        case "pause":
          strands.add(position, threads);
          return instruction.pause;
      }
    }
    strands.add(position, threads);
    return undefined;
  }

  #part(threads: Threads, condition: Column, whenTrue: number, whenFalse: number): undefined {
    const { words } = this.group;
    const taken: number[] = [];
    const others: number[] = [];
    for (const thread of threads) (words[condition + thread] === 0 ? others : taken).push(thread);
    this.#strands.add(whenFalse, others);
    this.#strands.add(whenTrue, taken);
  }
}

function countTrue(words: Int32Array, condition: Column, threads: Threads): number {
  let count = 0;
  for (const thread of threads) count += words[condition + thread] ?? 0;
  return count;
}
