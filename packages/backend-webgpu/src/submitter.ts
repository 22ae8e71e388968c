// Sends a list of dispatches to the queue as one compute pass.
import { itemAt, roundUp, UpsweepError, type Dispatch, type Verdict } from "@upsweep/core";
import { ArgumentRing } from "./argument-ring.ts";
import { BindGroupCache } from "./bind-groups.ts";
import type { Program } from "./compiler.ts";
import type { Context, Resource } from "./context.ts";

export type WebGpuDispatch = Dispatch<Resource<GPUBuffer>, Program>;

/** Two timestamp queries, and the buffer that receives their nanoseconds. */
export interface Stopwatch {
  readonly queries: Resource<GPUQuerySet>;
  readonly results: Resource<GPUBuffer>;
}

/** What dispatches use, and where the arguments of each go among `bytes`. */
export interface Plan {
  readonly resources: Resource<unknown>[];
  readonly offsets: readonly number[];
  readonly bytes: number;
}

export class Submitter {
  readonly bindGroups: BindGroupCache;
  readonly #context: Context;
  readonly #alignment: number;
  readonly #maxGroups: number;
  #ring: ArgumentRing | undefined;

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
    const ring = this.#reserve(bytes);
    resources.push(ring.buffer);

    return this.#context.use(resources, () => {
      const { device, queue } = this.#context;
      const groups = dispatches.map(({ program, buffers }) => this.bindGroups.get(program, ring.buffer, buffers));
      const start = ring.place(dispatches, offsets, bytes);
      const encoder = device.createCommandEncoder();
      fillPass(encoder.beginComputePass(stopwatch && timedPass(stopwatch)), dispatches, groups, offsets, start);
      if (stopwatch !== undefined) encoder.resolveQuerySet(stopwatch.queries.handle, 0, 2, stopwatch.results.handle, 0);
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

  #reserve(bytes: number): ArgumentRing {
    if (this.#ring !== undefined && this.#ring.capacity >= bytes) return this.#ring;
    if (this.#ring !== undefined) this.#discard(this.#ring);
    const ring = new ArgumentRing(this.#context, bytes);
    void ring.buffer.status.outcome.then((error) => error === undefined || this.#discard(ring));
    return (this.#ring = ring);
  }

  #discard(ring: ArgumentRing): void {
    if (this.#ring === ring) this.#ring = undefined;
    this.bindGroups.forget(ring.buffer);
    this.#context.destroy(ring.buffer);
  }
}

/** Adds dispatches to a pass, and ends it. */
export function fillPass(
  pass: GPUComputePassEncoder,
  dispatches: readonly WebGpuDispatch[],
  bindGroups: readonly GPUBindGroup[],
  offsets: readonly number[],
  start = 0,
): void {
  let current: Program | undefined;
  dispatches.forEach(({ program, groups }, index) => {
    if (program !== current) pass.setPipeline(program.handle.pipeline);
    current = program;
    pass.setBindGroup(0, itemAt(bindGroups, index), [start + itemAt(offsets, index)]);
    pass.dispatchWorkgroups(groups);
  });
  pass.end();
}

function timedPass({ queries }: Stopwatch): GPUComputePassDescriptor {
  return { timestampWrites: { querySet: queries.handle, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 } };
}
