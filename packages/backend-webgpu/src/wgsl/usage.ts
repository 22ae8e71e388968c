import { walk, type Kernel, type Memory, type Operation, type Statement } from "@upsweep/ir";

/** A statement that reaches memory. */
export type Access = Extract<Statement, { memory: Memory }>;

/** What a kernel's body does, which decides what is declared around it. */
export interface Usage {
  readonly operations: ReadonlySet<Operation>;
  accessesOf(space: Memory["space"], index: number): readonly Access[];
}

/** Finds a kernel's usage in one walk. */
export function findUsage(kernel: Kernel): Usage {
  const operations = new Set<Operation>();
  const accesses: Record<Memory["space"], Access[][]> = { storage: [], workgroup: [], private: [] };
  walk(kernel.body, (statement) => {
    if (statement.kind === "compute") operations.add(statement.operation);
    if ("memory" in statement) (accesses[statement.memory.space][statement.memory.index] ??= []).push(statement);
  });
  return { operations, accessesOf: (space, index) => accesses[space][index] ?? [] };
}
