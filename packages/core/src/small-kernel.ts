// The core's own one-thread kernels are spelt out as IR, because the builder's package depends on this one.
import type { AtomicOperation, Binding, Kernel, Operand, Operation, Register, Statement } from "@upsweep/ir";

/** Records straight-line code. Buffers are given by their binding's index. */
export interface Steps {
  readonly argument: (index: number) => Register;
  readonly compute: (operation: Operation, ...args: Operand[]) => Register;
  readonly load: (buffer: number, index: Operand) => Register;
  readonly store: (buffer: number, index: Operand, value: Operand) => void;
  readonly atomic: (operation: AtomicOperation, buffer: number, index: Operand, value: Operand) => void;
}

export function smallKernel(
  name: string,
  bindings: Binding[],
  argumentCount: number,
  record: (steps: Steps) => void,
): Kernel {
  const body: Statement[] = [];
  const define = (statement: (result: Register) => Statement, type: "u32" | "bool" = "u32"): Register => {
    const result = { id: body.length, type };
    body.push(statement(result));
    return result;
  };
  const memoryOf = (index: number) => ({ space: "storage", index }) as const;
  record({
    argument: (index) => define((result) => ({ kind: "argument", result, index })),
    compute: (operation, ...args) =>
      define((result) => ({ kind: "compute", result, operation, args }), operation === "le" ? "bool" : "u32"),
    load: (buffer, index) => define((result) => ({ kind: "load", results: [result], memory: memoryOf(buffer), index })),
    store(buffer, index, value) {
      body.push({ kind: "store", memory: memoryOf(buffer), index, values: [value], ownsQuad: false });
    },
    atomic(operation, buffer, index, value) {
      body.push({ kind: "atomic", operation, memory: memoryOf(buffer), index, value, result: undefined });
    },
  });
  const arrays = { workgroupArrays: [], privateArrays: [] };
  return { name, threads: 1, residentGroups: undefined, bindings, argumentCount, ...arrays, body };
}
