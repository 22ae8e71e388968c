// Refuses what a device with the simulated capabilities would refuse.
import type { CpuBuffer } from "@upsweep/backend-cpu";
import { itemAt, UpsweepError, type Capabilities, type ErrorCode } from "@upsweep/core";
import { findFault, float64Operations, subgroupOperations, walk, workgroupWords, type Kernel } from "@upsweep/ir";
import type { Launch } from "./program.ts";

/** An error that names the kernel. `complaint` continues the sentence. */
export function kernelError(code: ErrorCode, kernel: Kernel, complaint: string): UpsweepError {
  return new UpsweepError(code, `The simulated kernel ${JSON.stringify(kernel.name)} ${complaint}.`);
}

function checkAmount(kernel: Kernel, amount: number, least: number, most: number, unit: string): void {
  if (Number.isInteger(amount) && amount >= least && amount <= most) return;
  throw kernelError("limit", kernel, `has ${amount} ${unit}, and the device allows ${least} to ${most}`);
}

/** Checks a kernel before it is compiled. */
export function checkKernel(kernel: Kernel, capabilities: Capabilities): void {
  const fault = findFault(kernel);
  if (fault !== undefined) throw kernelError("compile", kernel, `is malformed: ${fault}`);
  checkAmount(kernel, kernel.threads, 1, capabilities.maxThreads, "threads");
  checkAmount(kernel, kernel.bindings.length, 0, capabilities.maxBindings, "bindings");
  checkAmount(kernel, 4 * workgroupWords(kernel), 0, capabilities.workgroupBytes, "bytes of workgroup memory");

  const { float64, narrowStores, subgroups } = capabilities;
  const lacks = (use: string, need: string): UpsweepError =>
    kernelError("unsupported", kernel, `uses ${use}, which needs ${need}`);
  walk(kernel.body, (statement) => {
    if (statement.kind === "narrowStore" && !narrowStores) throw lacks("narrowStore", "the narrowStores capability");
    if (statement.kind !== "compute") return;
    const { operation } = statement;
    if (operation in float64Operations && !float64) throw lacks(operation, "the float64 capability");
    if (!(operation in subgroupOperations)) return;
    if (subgroups === undefined) throw lacks(operation, "the subgroups capability");
    if (kernel.threads % subgroups.maxWidth !== 0) {
      throw lacks(operation, `a multiple of ${subgroups.maxWidth} threads, not ${kernel.threads}`);
    }
  });
}

/** Checks a launch before it runs. */
export function checkLaunch(
  kernel: Kernel,
  capabilities: Capabilities,
  { groups, buffers, args }: Launch,
  freed: WeakSet<CpuBuffer>,
): void {
  const { bindings, argumentCount } = kernel;
  checkAmount(kernel, groups, 1, capabilities.maxGroups, "workgroups");
  checkAmount(kernel, buffers.length, bindings.length, bindings.length, "buffers in its launch");
  checkAmount(kernel, args.length, argumentCount, argumentCount, "arguments in its launch");
  for (const [index, value] of args.entries()) checkAmount(kernel, value, 0, 2 ** 32 - 1, `as argument ${index}`);
  for (const [index, buffer] of buffers.entries()) {
    const [first, own] = [itemAt(bindings, buffers.indexOf(buffer)), itemAt(bindings, index)];
    if (buffers.indexOf(buffer) !== index) {
      throw kernelError("limit", kernel, `has one buffer bound twice, as ${first.name} and as ${own.name}`);
    }
    if (freed.has(buffer)) throw kernelError("disposed", kernel, `has a freed buffer bound as ${own.name}`);
  }
}
