// Builds a kernel, on this thread or on another.
import { UpsweepError } from "@upsweep/core";
import type { Kernel } from "@upsweep/ir";
import type { Handle, OpenCl } from "./driver/binding.ts";
import type { DeviceFacts } from "./driver/devices.ts";
import { describeStatus } from "./driver/errors.ts";
import { queryNumber, queryText } from "./driver/info.ts";
import { entryPoint, printOpenCl } from "./printer/print.ts";
import { buildOptions, targetOf } from "./profile.ts";
import { Program } from "./program.ts";

const PROGRAM_BUILD_LOG = 0x1183;
const KERNEL_WORK_GROUP_SIZE = 0x11b0;

export function build(cl: OpenCl, context: Handle, device: DeviceFacts, kernel: Kernel): Program {
  const program = createProgram(cl, context, device, kernel);
  const status = cl.buildProgram(program, 1, [device.handle], buildOptions(device, kernel), null, null);
  return new Program(cl, takeKernel(cl, device, kernel, program, status), kernel);
}

export async function buildOffThread(
  cl: OpenCl,
  context: Handle,
  device: DeviceFacts,
  kernel: Kernel,
): Promise<Program> {
  const program = createProgram(cl, context, device, kernel);
  const status = await cl.buildProgramOffThread(program, 1, [device.handle], buildOptions(device, kernel), null, null);
  return new Program(cl, takeKernel(cl, device, kernel, program, status), kernel);
}

function createProgram(cl: OpenCl, context: Handle, device: DeviceFacts, kernel: Kernel): Handle {
  return cl.createProgramWithSource(context, 1, [printOpenCl(kernel, targetOf(device))], null);
}

/** The kernel of a program whose build ended with `status`. */
function takeKernel(cl: OpenCl, device: DeviceFacts, kernel: Kernel, program: Handle, status: number): Handle {
  try {
    if (status !== 0) {
      const log = queryText((...answer) =>
        cl.getProgramBuildInfo(program, device.handle, PROGRAM_BUILD_LOG, ...answer),
      );
      throw new UpsweepError(
        "compile",
        `${device.name} could not build the kernel ${kernel.name} (${describeStatus(status)}). ` +
          `Update the driver or use another backend. The compiler's log:\n${log}`,
      );
    }
    const handle = cl.createKernel(program, entryPoint(kernel));
    // NVIDIA's driver is known to answer 256 for kernels that run with more. Its compiler fits the required size.
    const limit =
      targetOf(device).ptx === true
        ? device.maxThreads
        : queryNumber((...answer) =>
            cl.getKernelWorkGroupInfo(handle, device.handle, KERNEL_WORK_GROUP_SIZE, ...answer),
          );
    if (kernel.threads <= limit) return handle;
    cl.releaseKernel(handle);
    throw new UpsweepError(
      "limit",
      `The kernel ${kernel.name} has ${kernel.threads} threads a workgroup, but ${device.name} can run it with at ` +
        `most ${limit}. Give it fewer threads or less private memory.`,
    );
  } finally {
    // A kernel keeps its program alive.
    cl.releaseProgram(program);
  }
}
