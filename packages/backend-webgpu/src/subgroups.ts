// Kernels count on full subgroups, which WebGPU promises only to a kernel that asks for its width.
import type { Backend } from "@upsweep/core";
import type { Kernel, Operand, Operation, Register, Statement } from "@upsweep/ir";

/** How a device's subgroups are to be used. */
export interface SubgroupPlan {
  readonly minWidth: number;
  readonly maxWidth: number;
  /** Whether kernels ask for their width. */
  readonly pinned: boolean;
  /** If not, the plan holds only once {@link fillsSubgroups} says so. */
  readonly certain: boolean;
}

const SIZE_CONTROL = "subgroup-size-control";
/** Narrower ones can run into a driver's unreported limit on the subgroups of a workgroup. */
const PREFERRED_WIDTH = 32;

/** These makers' GPUs fill one subgroup after another, whatever the kernel. */
const alwaysFills = ({ vendor }: GPUAdapterInfo): boolean => /^(nvidia|amd|apple)$/i.test(vendor);

/** The features to request, where the adapter has them. */
export function subgroupFeatures(info: GPUAdapterInfo): string[] {
  return alwaysFills(info) ? ["subgroups"] : ["subgroups", SIZE_CONTROL];
}

/** None where the device has no subgroups, or could leave some kernel's partly filled. */
export function planSubgroups({ features, adapterInfo: info }: GPUDevice): SubgroupPlan | undefined {
  const { subgroupMinSize: minWidth, subgroupMaxSize: maxWidth } = info;
  if (!(features.has("subgroups") && minWidth > 0 && maxWidth > 0)) return undefined;
  if (alwaysFills(info)) return { minWidth, maxWidth, pinned: false, certain: true };
  if (minWidth === maxWidth) return { minWidth, maxWidth, pinned: false, certain: false };
  // Where the driver picks a width for each kernel, a trial says nothing of the next kernel.
  if (!features.has(SIZE_CONTROL)) return undefined;
  // A driver may refuse a width in its range, or a large workgroup at that width.
  const width = Math.min(Math.max(PREFERRED_WIDTH, minWidth), maxWidth);
  return { minWidth: width, maxWidth: width, pinned: true, certain: false };
}

/** Whether every lane of every subgroup has a thread in the largest workgroup. It disposes the backend. */
export async function fillsSubgroups(backend: Backend, { maxWidth: width }: SubgroupPlan): Promise<boolean> {
  const { maxThreads } = backend.capabilities;
  const threads = maxThreads - (maxThreads % width);
  try {
    const marks = backend.allocate(4 * threads);
    const program = backend.compile(rollCall(threads, width));
    await backend.submit([{ program, groups: 1, buffers: [marks], args: [] }]);
    return new Uint32Array(await backend.read(marks, 0, 4 * threads)).every((mark) => mark === 1);
  } catch {
    return false;
  } finally {
    backend.dispose();
  }
}

/** Each thread counts itself at the place that its subgroup and lane give it. WebGPU's buffers start as zeros. */
function rollCall(threads: number, width: number): Kernel {
  const body: Statement[] = [];
  const constant = (value: number): Operand => ({ type: "u32", value });
  const compute = (operation: Operation, ...args: Operand[]): Register => {
    const result: Register = { id: body.length, type: "u32" };
    body.push({ kind: "compute", result, operation, args });
    return result;
  };
  const place = compute("add", compute("mul", compute("subgroupIndex"), constant(width)), compute("lane"));
  const index = compute("min", place, constant(threads - 1));
  const memory = { space: "storage", index: 0 } as const;
  body.push({ kind: "atomic", operation: "add", memory, index, value: constant(1), result: undefined });
  return {
    name: "rollCall",
    threads,
    residentGroups: undefined,
    bindings: [{ name: "marks", writable: true }],
    argumentCount: 0,
    workgroupArrays: [],
    privateArrays: [],
    body,
  };
}
