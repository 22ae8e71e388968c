// Prints whole kernels as OpenCL C: pragmas, helpers, signature, arrays and body.
import { itemAt } from "@upsweep/core";
import { identifier, printBlock, subgroupOperations, walk, workgroupWords, type Kernel } from "@upsweep/ir";
import { arrayName, dialectFor } from "./dialect.ts";
import { helperSources, type UseHelper } from "./helpers.ts";
import type { OpenClTarget } from "./target.ts";

/** The name of a kernel's function, as number `index` in its source. */
export function entryPoint(kernel: Kernel, index: number): string {
  return identifier(`upsweep${index || ""}`, kernel.name);
}

/** The OpenCL C source of a kernel. Its parameters are the bindings, then one struct of any launch arguments. */
export function printOpenCl(kernel: Kernel, target: OpenClTarget = {}): string {
  return printKernels([kernel], target);
}

/** One source of several kernels. */
export function printKernels(kernels: readonly Kernel[], target: OpenClTarget): string {
  const sources = helperSources();
  const helpers = new Set<string>();
  const use: UseHelper = (name) => {
    helpers.add(sources[name]);
    return name;
  };
  const uses = kernels.map(featuresOf);
  const definitions = kernels.flatMap((kernel, index) =>
    definitionsOf(kernel, index, itemAt(uses, index), target, use),
  );
  const khronosSubgroups = target.ptx !== true && uses.some(({ subgroups }) => subgroups);
  const pragmas = [
    "#pragma OPENCL FP_CONTRACT OFF",
    ...(uses.some(({ float64 }) => float64) ? ["#pragma OPENCL EXTENSION cl_khr_fp64 : enable"] : []),
    ...(khronosSubgroups ? ["#pragma OPENCL EXTENSION cl_khr_subgroups : enable"] : []),
  ];
  return [pragmas.join("\n"), ...helpers, ...definitions].join("\n\n");
}

function definitionsOf(kernel: Kernel, index: number, uses: Features, target: OpenClTarget, use: UseHelper): string[] {
  const width = uses.subgroups && target.ptx !== true ? target.requiredSubgroupWidth : undefined;
  const struct = `Arguments${index || ""}`;
  // NVIDIA's compiler ignores a cap on registers in a kernel that states its size. The cap alone makes it fit.
  const capsRegisters = target.ptx === true && kernel.residentGroups !== undefined;
  const definition = [
    ...(capsRegisters ? [] : [`__attribute__((reqd_work_group_size(${kernel.threads}, 1, 1)))`]),
    ...(width === undefined ? [] : [`__attribute__((intel_reqd_sub_group_size(${width})))`]),
    `__kernel void ${entryPoint(kernel, index)}(${parameters(kernel, uses.storageBarrier, struct)
      .map((text) => `\n    ${text}`)
      .join(",")}) {`,
    ...arrays(kernel).map((line) => `  ${line}`),
    ...printBlock(kernel.body, dialectFor(kernel, target, use)),
    "}\n",
  ];
  return [...argumentStruct(kernel, struct), definition.join("\n")];
}

interface Features {
  float64: boolean;
  subgroups: boolean;
  storageBarrier: boolean;
}

function featuresOf(kernel: Kernel): Features {
  const uses = { float64: false, subgroups: false, storageBarrier: false };
  walk(kernel.body, (statement) => {
    if (statement.kind === "barrier") uses.storageBarrier ||= statement.storage;
    if (statement.kind !== "compute") return;
    uses.float64 ||= statement.result.type === "f64";
    uses.subgroups ||= statement.operation in subgroupOperations;
  });
  return uses;
}

function argumentStruct({ argumentCount }: Kernel, struct: string): string[] {
  const words = Array.from({ length: argumentCount }, (_, index) => `word${index}`);
  return argumentCount === 0 ? [] : [`typedef struct { uint ${words.join(", ")}; } ${struct};`];
}

function parameters(kernel: Kernel, hasStorageBarrier: boolean, struct: string): string[] {
  // `restrict` tells a compiler that a barrier cannot change the buffer, so it may carry a value across one.
  const writablePointer = hasStorageBarrier ? "uint *" : "uint *restrict ";
  const buffers = kernel.bindings.map(
    ({ writable }, index) =>
      `__global ${writable ? writablePointer : "const uint *restrict "}${arrayName(kernel, { space: "storage", index })}`,
  );
  return kernel.argumentCount === 0 ? buffers : [...buffers, `const ${struct} arguments`];
}

function arrays(kernel: Kernel): string[] {
  const arena = `__local uint arena[${Math.max(1, workgroupWords(kernel))}] __attribute__((aligned(16)));`;
  return [
    ...(kernel.workgroupArrays.length > 0 ? [arena] : []),
    ...kernel.workgroupArrays.map(
      ({ offset }, index) =>
        `__local uint *const ${arrayName(kernel, { space: "workgroup", index })} = arena + ${offset};`,
    ),
    ...kernel.privateArrays.map(
      ({ length }, index) => `uint ${arrayName(kernel, { space: "private", index })}[${Math.max(1, length)}];`,
    ),
  ];
}
