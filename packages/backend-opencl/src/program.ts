// Builds a kernel and launches it, setting only the arguments that differ from its last launch.
import { itemAt, UpsweepError, type Dispatch } from "@upsweep/core";
import type { Kernel } from "@upsweep/ir";
import type { Handle, OpenCl } from "./driver/binding.ts";
import type { DeviceFacts } from "./driver/devices.ts";
import { check, describeStatus } from "./driver/errors.ts";
import { queryNumber, queryText } from "./driver/info.ts";
import { entryPoint, printOpenCl } from "./printer/print.ts";
import { buildOptions, targetOf } from "./profile.ts";

const PROGRAM_BUILD_LOG = 0x1183;
const KERNEL_WORK_GROUP_SIZE = 0x11b0;

/** A device buffer. The object is its identity, since the driver reuses the handles of freed buffers. */
export interface DeviceBuffer {
  readonly handle: Handle;
}

/** A compiled kernel with the arguments that the driver now holds for it. */
export class Program {
  readonly #cl: OpenCl;
  readonly #kernel: Handle;
  readonly #threads: number;
  readonly #buffers: (DeviceBuffer | undefined)[] = [];
  readonly #args: Uint32Array;
  #argsAreSet: boolean;
  readonly #pointer = new BigUint64Array(1);
  // Each is one size_t, as its low and high words.
  readonly #globalSize = new Uint32Array(2);
  readonly #localSize: Uint32Array;

  constructor(cl: OpenCl, context: Handle, device: DeviceFacts, kernel: Kernel) {
    this.#cl = cl;
    this.#kernel = build(cl, context, device, kernel);
    this.#threads = kernel.threads;
    this.#args = new Uint32Array(kernel.argumentCount);
    this.#argsAreSet = kernel.argumentCount === 0;
    this.#localSize = Uint32Array.of(kernel.threads, 0);
  }

  /** Enqueues a dispatch, and stores its event in `event` if there is one. */
  launch(queue: Handle, { groups, buffers, args }: Dispatch<DeviceBuffer>, event: BigUint64Array | null): void {
    for (let index = 0; index < buffers.length; index++) this.#bind(index, itemAt(buffers, index));
    this.#setArgs(buffers.length, args);
    this.#globalSize[0] = groups * this.#threads;
    check(
      "clEnqueueNDRangeKernel",
      this.#cl.enqueueNDRangeKernel(queue, this.#kernel, 1, null, this.#globalSize, this.#localSize, 0, null, event),
    );
  }

  release(): void {
    this.#cl.releaseKernel(this.#kernel);
  }

  #bind(index: number, buffer: DeviceBuffer): void {
    if (this.#buffers[index] === buffer) return;
    this.#pointer[0] = buffer.handle;
    check("clSetKernelArg", this.#cl.setKernelArg(this.#kernel, index, 8, this.#pointer));
    this.#buffers[index] = buffer;
  }

  #setArgs(parameter: number, args: readonly number[]): void {
    const held = this.#args;
    for (let index = 0; index < held.length; index++) {
      if (held[index] === args[index]) continue;
      held[index] = itemAt(args, index);
      this.#argsAreSet = false;
    }
    if (this.#argsAreSet) return;
    check("clSetKernelArg", this.#cl.setKernelArg(this.#kernel, parameter, held.byteLength, held));
    this.#argsAreSet = true;
  }
}

function build(cl: OpenCl, context: Handle, device: DeviceFacts, kernel: Kernel): Handle {
  const target = targetOf(device);
  const program = cl.createProgramWithSource(context, 1, [printOpenCl(kernel, target)], null);
  try {
    const status = cl.buildProgram(program, 1, [device.handle], buildOptions(device, kernel), null, null);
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
      target.ptx === true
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
