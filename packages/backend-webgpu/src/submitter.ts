// Sends a list of dispatches to the queue as one write of their arguments and one compute pass.
import { itemAt, roundUp, UpsweepError, type Dispatch, type Verdict } from "@upsweep/core";
import { BindGroupCache } from "./bind-groups.ts";
import type { Program } from "./compiler.ts";
import type { Context, Resource } from "./context.ts";
import { COPY_DST, UNIFORM } from "./flags.ts";

export type WebGpuDispatch = Dispatch<Resource<GPUBuffer>, Program>;

/** Two timestamp queries, and the buffer that receives their nanoseconds. */
export interface Stopwatch {
  readonly queries: Resource<GPUQuerySet>;
  readonly results: Resource<GPUBuffer>;
}

/** A uniform buffer and its contents on the host. The queue is in order, so each submission can overwrite it. */
interface ArgumentSlots {
  readonly buffer: Resource<GPUBuffer>;
  readonly words: Uint32Array<ArrayBuffer>;
}

/** What dispatches use, and where the arguments of each go among `bytes`. */
export interface Plan {
  readonly resources: Resource<unknown>[];
  readonly offsets: readonly number[];
  readonly bytes: number;
}

const MIN_ARGUMENT_BYTES = 16384;

export class Submitter {
  readonly bindGroups: BindGroupCache;
  readonly #context: Context;
  readonly #alignment: number;
  readonly #maxGroups: number;
  #slots: ArgumentSlots | undefined;

  constructor(context: Context) {
    const { limits } = context.device;
    this.bindGroups = new BindGroupCache(context.device);
    this.#context = context;
    this.#alignment = limits.minUniformBufferOffsetAlignment;
    this.#maxGroups = limits.maxComputeWorkgroupsPerDimension;
  }

  submit(dispatches: readonly WebGpuDispatch[], stopwatch?: Stopwatch): Verdict {
    const { resources, offsets, bytes } = this.plan(dispatches);
    if (stopwatch !== undefined) resources.push(stopwatch.queries, stopwatch.results);
    const slots = this.#reserve(bytes);
    resources.push(slots.buffer);

    return this.#context.use(resources, () => {
      const { device, queue } = this.#context;
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass(stopwatch && timedPass(stopwatch));
      dispatches.forEach(({ args }, index) => slots.words.set(args, itemAt(offsets, index) / 4));
      const groups = dispatches.map(({ program, buffers }) => this.bindGroups.get(program, slots.buffer, buffers));
      fillPass(pass, dispatches, groups, offsets);
      if (stopwatch !== undefined) encoder.resolveQuerySet(stopwatch.queries.handle, 0, 2, stopwatch.results.handle, 0);
      queue.writeBuffer(slots.buffer.handle, 0, slots.words.buffer, 0, bytes);
      queue.submit([encoder.finish()]);
    });
  }

  plan(dispatches: readonly WebGpuDispatch[]): Plan {
    const resources: Resource<unknown>[] = [];
    const offsets: number[] = [];
    let bytes = 0;
    for (const { program, buffers, groups } of dispatches) {
      if (groups > this.#maxGroups)
        throw new UpsweepError("limit", `A dispatch has ${groups} workgroups. Use at most ${this.#maxGroups}.`);
      resources.push(program);
      for (const buffer of buffers) resources.push(buffer);
      offsets.push(bytes);
      bytes += roundUp(program.handle.argumentBytes, this.#alignment);
    }
    return { resources, offsets, bytes };
  }

  #reserve(bytes: number): ArgumentSlots {
    if (this.#slots !== undefined && this.#slots.words.byteLength >= bytes) return this.#slots;
    if (this.#slots !== undefined) this.#discard(this.#slots);
    const size = Math.max(MIN_ARGUMENT_BYTES, 2 * bytes);
    const slots = { buffer: this.#context.createBuffer(size, UNIFORM | COPY_DST), words: new Uint32Array(size / 4) };
    void slots.buffer.status.outcome.then((error) => error === undefined || this.#discard(slots));
    return (this.#slots = slots);
  }

  #discard(slots: ArgumentSlots): void {
    if (this.#slots === slots) this.#slots = undefined;
    this.bindGroups.forget(slots.buffer);
    this.#context.destroy(slots.buffer);
  }
}

/** Adds dispatches to a pass, and ends it. */
export function fillPass(
  pass: GPUComputePassEncoder,
  dispatches: readonly WebGpuDispatch[],
  bindGroups: readonly GPUBindGroup[],
  offsets: readonly number[],
): void {
  let current: Program | undefined;
  dispatches.forEach(({ program, groups }, index) => {
    if (program !== current) pass.setPipeline(program.handle.pipeline);
    current = program;
    pass.setBindGroup(0, itemAt(bindGroups, index), [itemAt(offsets, index)]);
    pass.dispatchWorkgroups(groups);
  });
  pass.end();
}

function timedPass({ queries }: Stopwatch): GPUComputePassDescriptor {
  return { timestampWrites: { querySet: queries.handle, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 } };
}
