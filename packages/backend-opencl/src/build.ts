// Builds kernels, on this thread or on another.
import { itemAt, UpsweepError } from "@upsweep/core";
import type { Kernel } from "@upsweep/ir";
import type { Handle, OpenCl } from "./driver/binding.ts";
import type { DeviceFacts } from "./driver/devices.ts";
import { describeStatus } from "./driver/errors.ts";
import { queryNumber, queryText } from "./driver/info.ts";
import { entryPoint, printKernels } from "./printer/print.ts";
import { buildOptions, targetOf } from "./profile.ts";
import { Program } from "./program.ts";

const PROGRAM_BUILD_LOG = 0x1183;
const KERNEL_WORK_GROUP_SIZE = 0x11b0;

/** What a build needs of an open device. */
export interface Builder {
  readonly cl: OpenCl;
  readonly context: Handle;
  readonly device: DeviceFacts;
}

/** Builds kernels that have the same options as one program, since each program costs NVIDIA's compiler 0.1 s. */
export function build(builder: Builder, kernels: readonly Kernel[]): Program[] {
  const { cl, device } = builder;
  const built = new Map<Kernel, Program>();
  try {
    for (const options of new Set(kernels.map((kernel) => buildOptions(device, kernel)))) {
      const alike = kernels.filter((kernel) => buildOptions(device, kernel) === options);
      const program = createProgram(builder, alike);
      takeKernels(builder, alike, program, cl.buildProgram(program, 1, [device.handle], options, null, null), built);
    }
  } catch (error) {
    for (const program of built.values()) program.release();
    throw error;
  }
  return kernels.flatMap((kernel) => built.get(kernel) ?? []);
}

export async function buildOffThread(builder: Builder, kernel: Kernel): Promise<Program> {
  const { cl, device } = builder;
  const [program, built] = [createProgram(builder, [kernel]), new Map<Kernel, Program>()];
  const status = await cl.buildProgramOffThread(program, 1, [device.handle], buildOptions(device, kernel), null, null);
  takeKernels(builder, [kernel], program, status, built);
  return itemAt([...built.values()], 0);
}

function createProgram({ cl, context, device }: Builder, kernels: readonly Kernel[]): Handle {
  return cl.createProgramWithSource(context, 1, [printKernels(kernels, targetOf(device))], null);
}

/** Adds to `built` the kernels of a program whose build ended with `status`. */
function takeKernels(
  builder: Builder,
  kernels: readonly Kernel[],
  program: Handle,
  status: number,
  built: Map<Kernel, Program>,
): void {
  const { cl, device } = builder;
  try {
    if (status !== 0) {
      const log = queryText((...answer) =>
        cl.getProgramBuildInfo(program, device.handle, PROGRAM_BUILD_LOG, ...answer),
      );
      const names = kernels.map(({ name }) => name).join(" or ");
      throw new UpsweepError(
        "compile",
        `${device.name} could not build the kernel ${names} (${describeStatus(status)}). ` +
          `Update the driver or use another backend. The compiler's log:\n${log}`,
      );
    }
    kernels.forEach((kernel, index) => {
      const handle = cl.createKernel(program, entryPoint(kernel, index));
      checkThreads(builder, kernel, handle);
      built.set(kernel, new Program(cl, handle, kernel));
    });
  } finally {
    // A kernel keeps its program alive.
    cl.releaseProgram(program);
  }
}

/** Releases a kernel that cannot run with its threads. */
function checkThreads({ cl, device }: Builder, kernel: Kernel, handle: Handle): void {
  // NVIDIA's driver is known to answer 256 for kernels that run with more. Its compiler fits the required size.
  const limit =
    targetOf(device).ptx === true
      ? device.maxThreads
      : queryNumber((...answer) => cl.getKernelWorkGroupInfo(handle, device.handle, KERNEL_WORK_GROUP_SIZE, ...answer));
  if (kernel.threads <= limit) return;
  cl.releaseKernel(handle);
  throw new UpsweepError(
    "limit",
    `The kernel ${kernel.name} has ${kernel.threads} threads a workgroup, but ${device.name} can run it with at ` +
      `most ${limit}. Give it fewer threads or less private memory.`,
  );
}
