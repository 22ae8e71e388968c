// A kernel as plain data: structured statements over immutable registers and arrays of 32-bit words.
import type { AtomicOperation, Operation, Type } from "./operations.ts";

/** Written once, and visible to the rest of its block. A variable has the same form and shares the ids. */
export interface Register {
  readonly id: number;
  readonly type: Type;
}

/** An unsigned 32-bit number, or 0 and 1 for `bool`. */
export interface Constant {
  readonly value: number;
  readonly type: "u32" | "bool";
}

/** What a statement reads. */
export type Operand = Register | Constant;

/** One of the kernel's `bindings`, `workgroupArrays` or `privateArrays`. */
export interface Memory {
  readonly space: "storage" | "workgroup" | "private";
  readonly index: number;
}

/** Reads 1 word, or 2 or 4 words of storage at a word index that is a multiple of their number. */
export interface Load {
  readonly kind: "load";
  /** Nothing uses the result, and the load only brings storage into a cache. A target may do just that, or nothing. */
  readonly prefetch?: boolean;
  readonly results: readonly Register[];
  readonly memory: Memory;
  readonly index: Operand;
}

/** Writes words, by the rules of {@link Load}. */
export interface Store {
  readonly kind: "store";
  readonly memory: Memory;
  readonly index: Operand;
  readonly values: readonly Operand[];
  /** No other thread touches the aligned four words around this store, so a target may rewrite them all. */
  readonly ownsQuad: boolean;
}

/** Writes the low bits of `value` to storage; `index` counts units of `bits`. Needs `narrowStores`. */
export interface NarrowStore {
  readonly kind: "narrowStore";
  readonly memory: Memory;
  readonly index: Operand;
  readonly value: Operand;
  readonly bits: 8 | 16;
}

/** An atomic on storage or workgroup memory. `load` has no `value`; an unused `result` is left out. */
export interface Atomic {
  readonly kind: "atomic";
  readonly operation: AtomicOperation;
  readonly memory: Memory;
  readonly index: Operand;
  readonly value: Operand | undefined;
  readonly result: Register | undefined;
}

/** A barrier, a load of one workgroup word by every thread, and a barrier. The result may guard barriers. */
export interface UniformLoad {
  readonly kind: "uniformLoad";
  readonly result: Register;
  readonly memory: Memory;
  readonly index: Operand;
}

/** One step of a kernel. */
export type Statement =
  | {
      readonly kind: "compute";
      readonly result: Register;
      readonly operation: Operation;
      readonly args: readonly Operand[];
      /** On `addF32`, in a sum whose grouping is free. A target may regroup such additions, or round only their last. */
      readonly loose?: boolean;
    }
  | { readonly kind: "argument"; readonly result: Register; readonly index: number }
  | { readonly kind: "declare"; readonly variable: Register; readonly value: Operand }
  | { readonly kind: "get"; readonly result: Register; readonly variable: Register }
  | { readonly kind: "set"; readonly variable: Register; readonly value: Operand }
  | Load
  | Store
  | NarrowStore
  | Atomic
  | UniformLoad
  // Orders the workgroup's accesses to workgroup memory and, where `storage` is set, to storage.
  | { readonly kind: "barrier"; readonly storage: boolean }
  | { readonly kind: "if"; readonly condition: Operand; readonly body: Block; readonly otherwise: Block }
  | { readonly kind: "loop"; readonly body: Block }
  | { readonly kind: "break" };

/** Statements that run in order. */
export type Block = readonly Statement[];

/** A buffer that a launch binds whole. No buffer is bound twice. */
export interface Binding {
  readonly name: string;
  readonly writable: boolean;
  /** Set where the buffer's size is not a multiple of four words, so that an array of vectors would lose its tail. */
  readonly ragged?: boolean;
}

/** A span of the workgroup's words. Spans whose lifetimes a barrier separates may overlap. Starts undefined. */
export interface WorkgroupArray {
  readonly name: string;
  readonly offset: number;
  readonly length: number;
}

/** Words of one thread. Starts undefined. */
export interface PrivateArray {
  readonly name: string;
  readonly length: number;
}

/** A one-dimensional kernel. Every name in it is free text: a printer must not trust one as an identifier. */
export interface Kernel {
  readonly name: string;
  readonly threads: number;
  /** How many workgroups should fit on one compute unit together. A hint for the register budget. */
  readonly residentGroups: number | undefined;
  readonly bindings: readonly Binding[];
  /** The number of u32 launch arguments. */
  readonly argumentCount: number;
  readonly workgroupArrays: readonly WorkgroupArray[];
  readonly privateArrays: readonly PrivateArray[];
  readonly body: Block;
}

/** Whether an operand is a constant, and not a register. */
export function isConstant(operand: Operand): operand is Constant {
  return "value" in operand;
}

/** The words of workgroup memory that a kernel needs. */
export function workgroupWords(kernel: Pick<Kernel, "workgroupArrays">): number {
  return Math.max(0, ...kernel.workgroupArrays.map(({ offset, length }) => offset + length));
}
