// How OpenCL C spells registers, memory accesses and barriers.
import { itemAt } from "@upsweep/core";
import {
  identifier,
  printOperand,
  type Atomic,
  type Dialect,
  type Kernel,
  type Load,
  type Memory,
  type Operand,
  type Register,
  type Store,
  type TargetStatement,
} from "@upsweep/ir";
import type { UseHelper } from "./helpers.ts";
import { wordPrinter } from "./indices.ts";
import { spellingsFor } from "./operations.ts";
import type { OpenClTarget } from "./target.ts";

const TYPES = { u32: "uint", bool: "bool", f64: "double" } as const;
const LOCAL_BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);";

const declare = (variable: Register, expression: string): string =>
  `${TYPES[variable.type]} ${printOperand(variable)} = ${expression};`;
const define = (result: Register, expression: string): string => `const ${declare(result, expression)}`;

/** The identifier of one of a kernel's arrays. */
export function arrayName(kernel: Kernel, { space, index }: Memory): string {
  const arrays = { storage: kernel.bindings, workgroup: kernel.workgroupArrays, private: kernel.privateArrays }[space];
  return identifier(`${space}${index}`, itemAt<{ name: string }>(arrays, index).name);
}

/** The dialect that prints the body of `kernel`. */
export function dialectFor(kernel: Kernel, target: OpenClTarget, use: UseHelper): Dialect {
  const spellings = spellingsFor(target, use);
  const printWord = wordPrinter(kernel, target, use);
  const wordAt = ({ memory, index }: { memory: Memory; index: Operand }): string =>
    printWord(arrayName(kernel, memory), memory, index);

  const statement = (access: TargetStatement): readonly string[] => {
    switch (access.kind) {
      case "load":
        if (access.prefetch === true && target.ptx === true)
          return [`__asm__ __volatile__("prefetch.global.L2 [%0];" :: "l"(&${wordAt(access)}));`];
        return printLoad(access, wordAt(access));
      case "store":
        return [printStore(access, wordAt(access))];
      case "narrowStore": {
        const type = access.bits === 8 ? "uchar" : use("aliasing_ushort");
        const items = `((__global ${type} *)${arrayName(kernel, access.memory)})`;
        return [`${items}[${printOperand(access.index)}] = (${type})${printOperand(access.value)};`];
      }
      case "atomic": {
        const expression = printAtomic(access, `&${wordAt(access)}`, target);
        return [access.result === undefined ? `${expression};` : define(access.result, expression)];
      }
      case "uniformLoad":
        return [LOCAL_BARRIER, define(access.result, wordAt(access)), LOCAL_BARRIER];
      case "barrier":
        return [access.storage ? "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);" : LOCAL_BARRIER];
    }
  };

  return {
    loop: "for (;;)",
    operand: printOperand,
    define,
    declare,
    argument: (index) => `arguments.word${index}`,
    operation: (operation, args) => spellings[operation](...args.map(printOperand)),
    statement,
  };
}

function printLoad({ results }: Load, word: string): string[] {
  const first = itemAt(results, 0);
  if (results.length === 1) return [define(first, word)];
  const type = `uint${results.length}`;
  const vector = `${printOperand(first)}_wide`;
  return [
    `const ${type} ${vector} = *(__global const ${type} *)&${word};`,
    ...results.map((result, index) => define(result, `${vector}.s${index}`)),
  ];
}

function printStore({ values }: Store, word: string): string {
  const list = values.map(printOperand).join(", ");
  const type = `uint${values.length}`;
  return values.length === 1 ? `${word} = ${list};` : `*(__global ${type} *)&${word} = (${type})(${list});`;
}

function printAtomic({ operation, memory, value }: Atomic, address: string, target: OpenClTarget): string {
  const operands = value === undefined ? address : `${address}, ${printOperand(value)}`;
  if (operation !== "load" && operation !== "store")
    return `atomic_${operation === "exchange" ? "xchg" : operation}(${operands})`;

  const isLocal = memory.space === "workgroup";
  if (isLocal || target.ptx === true) {
    const word = `*(volatile ${isLocal ? "__local" : "__global"} uint *)${address}`;
    return value === undefined ? word : `${word} = ${printOperand(value)}`;
  }
  // Elsewhere a volatile access may be served by a cache that other workgroups do not share.
  if (target.scopedAtomics === true)
    return `atomic_${operation}_explicit((volatile __global atomic_uint *)${operands}, memory_order_relaxed, memory_scope_device)`;
  return value === undefined ? `atomic_or(${address}, 0u)` : `atomic_xchg(${operands})`;
}
