// Turns a kernel's source into a program that runs its workgroups one after another.
import type { Kernel } from "@upsweep/ir";
import type { CpuProgram } from "./backend.ts";
import type { CpuBuffer } from "./buffer.ts";
import { evaluate } from "./evaluate.ts";
import { needsTurns, printJavaScript } from "./print-kernel.ts";

type Thread<Result> = (
  buffers: readonly CpuBuffer[],
  args: readonly number[],
  groupCount: number,
  groupIndex: number,
  localIndex: number,
) => Result;

/** Compiles a kernel. */
export function compileKernel(kernel: Kernel): CpuProgram {
  return needsTurns(kernel) ? takingTurns(kernel) : threadByThread(kernel);
}

function threadByThread(kernel: Kernel): CpuProgram {
  const { threads } = kernel;
  const thread = evaluate<() => Thread<void>>(printJavaScript(kernel))();
  return (groups, buffers, args) => {
    for (let group = 0; group < groups; group++) {
      for (let local = 0; local < threads; local++) thread(buffers, args, groups, group, local);
    }
  };
}

/** Each thread is a generator that yields at barriers. */
function takingTurns(kernel: Kernel): CpuProgram {
  const makeThread = evaluate<() => Thread<Iterator<void>>>(printJavaScript(kernel));
  const threads = Array.from({ length: kernel.threads }, makeThread);
  return (groups, buffers, args) => {
    for (let group = 0; group < groups; group++) {
      let running = threads.map((thread, local) => thread(buffers, args, groups, group, local));
      while (running.length > 0) running = running.filter((thread) => thread.next().done !== true);
    }
  };
}
