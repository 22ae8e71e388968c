// Steps that need only a thread's own registers. Their loops are generated from the CPU backend's spellings.
import { evaluate, givesFloat, isThreadOperation, spellings, takesFloats } from "@upsweep/backend-cpu";
import { signatureOf, type Operation, type Type } from "@upsweep/ir";
import type { Column, Step } from "./program.ts";

/** The operations that read no other thread's registers. */
export type LaneOperation = Exclude<Operation, "shuffle" | "ballot">;

type StepMaker = (target: Column, ...sources: number[]) => Step;

const SOURCES = ["first", "second", "third"];

const builtIns: Partial<Record<Operation, string>> = {
  localIndex: "group.program.localIndices[thread]",
  groupIndex: "group.index",
  groupCount: "group.launch.groups",
  subgroupIndex: "(thread / group.subgroupWidth) | 0",
  subgroupWidth: "group.subgroupWidth",
  lane: "thread % group.subgroupWidth",
};

const makers = new Map<string, StepMaker>();

function makerFor(name: string, spellAssignment: () => string): StepMaker {
  const known = makers.get(name);
  if (known !== undefined) return known;
  const assignment = spellAssignment();
  const maker = evaluate<StepMaker>(`return (target, ${SOURCES.join(", ")}) => function ${name}Step(group, threads) {
    const { words, floats, doubles, size } = group;
    const count = threads.length;
    if (count === size) for (let thread = 0; thread < count; thread++) ${assignment};
    else for (let place = 0; place < count; place++) { const thread = threads[place]; ${assignment}; }
  };`);
  makers.set(name, maker);
  return maker;
}

function cell(column: string, type: Type = "u32", isFloat = false): string {
  return `${type === "f64" ? "doubles" : isFloat ? "floats" : "words"}[(${column} + thread) | 0]`;
}

/** Computes an operation. */
export function computeStep(operation: LaneOperation, target: Column, sources: readonly Column[]): Step {
  return makerFor(operation, () => {
    const { args, result } = signatureOf(operation);
    const operands = args.map((type, index) => cell(`${SOURCES[index]}`, type, takesFloats(operation)));
    const value = builtIns[operation] ?? (isThreadOperation(operation) ? spellings[operation](...operands) : "");
    return `${cell("target", result, givesFloat(operation))} = ${value}`;
  })(target, ...sources);
}

/** Copies a word or a bool. */
export function copyStep(target: Column, source: Column): Step {
  return makerFor("copy", () => `${cell("target")} = ${cell("first")}`)(target, source);
}

/** Reads a launch argument. */
export function argumentStep(target: Column, index: number): Step {
  return makerFor("argument", () => `${cell("target")} = group.launch.args[first]`)(target, index);
}

/** Fails where a divisor is zero. */
export function divisorCheck(divisor: Column): Step {
  return (group, threads) => {
    for (const thread of threads) if (group.words[divisor + thread] === 0) throw group.fault("divides by zero", thread);
  };
}
