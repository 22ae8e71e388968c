// Launches a kernel, setting only the arguments that differ from its last launch.
import { itemAt, type Dispatch } from "@upsweep/core";
import type { Kernel } from "@upsweep/ir";
import type { Handle, OpenCl } from "./driver/binding.ts";
import { check } from "./driver/errors.ts";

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

  constructor(cl: OpenCl, handle: Handle, kernel: Kernel) {
    this.#cl = cl;
    this.#kernel = handle;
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
