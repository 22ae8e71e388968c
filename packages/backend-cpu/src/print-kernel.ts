// Prints a whole kernel. Workgroup and private arrays are constants of the closure, so engines inline their addresses.
import { identifier, walk, workgroupWords, type Kernel, type Memory } from "@upsweep/ir";
import { joinLines, offer, type Line } from "./lines.ts";
import { printBody } from "./print-body.ts";
import { viewName } from "./print-memory.ts";
import { splitDoubles } from "./split-doubles.ts";

const STORAGE_VIEWS = ["bytes", "halves", "words", "floats", "doubles"] as const;

/** Whether a kernel's threads must take turns between barriers, rather than each run to its end. */
export function needsTurns(kernel: Kernel): boolean {
  let hasBarrier = false;
  walk(kernel.body, ({ kind }) => (hasBarrier ||= kind === "barrier" || kind === "uniformLoad"));
  return hasBarrier && kernel.threads > 1;
}

/** The JavaScript for a kernel: statements that return a maker of threads, each with its own private arrays. */
export function printJavaScript(kernel: Kernel): string {
  const turns = needsTurns(kernel);
  const name = identifier("kernel", kernel.name);
  return joinLines([
    offer("arena", `new ArrayBuffer(${4 * workgroupWords(kernel)})`),
    ...kernel.workgroupArrays.flatMap(({ offset, length }, index) =>
      viewsOf({ space: "workgroup", index }, `arena, ${4 * offset}, ${length}`),
    ),
    "return () => {",
    ...kernel.privateArrays.flatMap(({ length }, index) => [
      offer(`private${index}`, `new ArrayBuffer(${4 * length})`),
      ...viewsOf({ space: "private", index }, `private${index}`),
    ]),
    `return function${turns ? "*" : ""} ${name}(buffers, args, groupCount, groupIndex, thread) {`,
    offer("localIndex", kernel.threads === 1 ? "0" : "thread"),
    ...kernel.bindings.flatMap((_, index) =>
      STORAGE_VIEWS.map((view) => offer(viewName({ space: "storage", index }, view), `buffers[${index}].${view}`)),
    ),
    ...printBody(splitDoubles(kernel.body), turns ? ["yield;"] : []),
    "};",
    "};",
  ]);
}

function viewsOf(memory: Memory, span: string): Line[] {
  return [
    offer(viewName(memory, "words"), `new Int32Array(${span})`),
    offer(viewName(memory, "floats"), `new Float32Array(${span})`),
  ];
}
