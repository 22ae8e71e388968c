// Prints a whole kernel as OpenCL C: pragmas, helpers, signature, arrays and body.
import { identifier, printBlock, subgroupOperations, walk, workgroupWords, type Kernel } from "@upsweep/ir";
import { arrayName, dialectFor } from "./dialect.ts";
import { helperSources } from "./helpers.ts";
import type { OpenClTarget } from "./target.ts";

/** The name of a kernel's function in its source. */
export function entryPoint(kernel: Kernel): string {
  return identifier("upsweep", kernel.name);
}

/** The OpenCL C source of a kernel. Its parameters are the bindings, then one struct of any launch arguments. */
export function printOpenCl(kernel: Kernel, target: OpenClTarget = {}): string {
  const sources = helperSources();
  const helpers = new Set<string>();
  const dialect = dialectFor(kernel, target, (name) => {
    helpers.add(sources[name]);
    return name;
  });
  const body = printBlock(kernel.body, dialect);
  const uses = featuresOf(kernel);
  const khronosSubgroups = uses.subgroups && target.ptx !== true;
  const width = khronosSubgroups ? target.requiredSubgroupWidth : undefined;

  const pragmas = [
    "#pragma OPENCL FP_CONTRACT OFF",
    ...(uses.float64 ? ["#pragma OPENCL EXTENSION cl_khr_fp64 : enable"] : []),
    ...(khronosSubgroups ? ["#pragma OPENCL EXTENSION cl_khr_subgroups : enable"] : []),
  ];
  // NVIDIA's compiler ignores a cap on registers in a kernel that states its size. The cap alone makes it fit.
  const capsRegisters = target.ptx === true && kernel.residentGroups !== undefined;
  const definition = [
    ...(capsRegisters ? [] : [`__attribute__((reqd_work_group_size(${kernel.threads}, 1, 1)))`]),
    ...(width === undefined ? [] : [`__attribute__((intel_reqd_sub_group_size(${width})))`]),
    `__kernel void ${entryPoint(kernel)}(${parameters(kernel, uses.storageBarrier)
      .map((text) => `\n    ${text}`)
      .join(",")}) {`,
    ...arrays(kernel).map((line) => `  ${line}`),
    ...body,
    "}\n",
  ];
  return [pragmas.join("\n"), ...helpers, ...argumentStruct(kernel), definition.join("\n")].join("\n\n");
}

function featuresOf(kernel: Kernel): { float64: boolean; subgroups: boolean; storageBarrier: boolean } {
  const uses = { float64: false, subgroups: false, storageBarrier: false };
  walk(kernel.body, (statement) => {
    if (statement.kind === "barrier") uses.storageBarrier ||= statement.storage;
    if (statement.kind !== "compute") return;
    uses.float64 ||= statement.result.type === "f64";
    uses.subgroups ||= statement.operation in subgroupOperations;
  });
  return uses;
}

function argumentStruct({ argumentCount }: Kernel): string[] {
  const words = Array.from({ length: argumentCount }, (_, index) => `word${index}`);
  return argumentCount === 0 ? [] : [`typedef struct { uint ${words.join(", ")}; } Arguments;`];
}

function parameters(kernel: Kernel, hasStorageBarrier: boolean): string[] {
  // `restrict` tells a compiler that a barrier cannot change the buffer, so it may carry a value across one.
  const writablePointer = hasStorageBarrier ? "uint *" : "uint *restrict ";
  const buffers = kernel.bindings.map(
    ({ writable }, index) =>
      `__global ${writable ? writablePointer : "const uint *restrict "}${arrayName(kernel, { space: "storage", index })}`,
  );
  return kernel.argumentCount === 0 ? buffers : [...buffers, "const Arguments arguments"];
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
