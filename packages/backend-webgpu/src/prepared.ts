// A recording's dispatches with their own arguments and bind groups, for our queue or the application's encoder.
import { itemAt, UpsweepError, type Player, type Prepared, type Verdict } from "@upsweep/core";
import { createBindGroup } from "./bind-groups.ts";
import type { Context, Resource } from "./context.ts";
import { COPY_DST, UNIFORM } from "./flags.ts";
import { Flights, type Flight } from "./flights.ts";
import type { Reader } from "./reader.ts";
import { fillPass, type Plan, type WebGpuDispatch } from "./submitter.ts";

export class PreparedPass implements Prepared {
  readonly #context: Context;
  readonly #reader: Reader;
  readonly #dispatches: readonly WebGpuDispatch[];
  readonly #offsets: readonly number[];
  readonly #resources: readonly Resource<unknown>[];
  readonly #arguments: Resource<GPUBuffer>;
  readonly #words: Uint32Array<ArrayBuffer>;
  readonly #bindGroups: readonly GPUBindGroup[];
  /** Whether the device has the current `#words`. */
  #written = false;
  #flights: Flights | undefined;

  constructor(context: Context, reader: Reader, dispatches: readonly WebGpuDispatch[], plan: Plan) {
    this.#context = context;
    this.#reader = reader;
    this.#dispatches = dispatches;
    this.#offsets = plan.offsets;
    this.#words = new Uint32Array(Math.max(1, plan.bytes / 4));
    const slots = (this.#arguments = context.createBuffer(this.#words.byteLength, UNIFORM | COPY_DST));
    const groups = context.create(
      () => dispatches.map(({ program, buffers }) => createBindGroup(context.device, program, slots, buffers)),
      (message) => new UpsweepError("argument", `WebGPU refused a recording's buffers: ${message}`),
    );
    this.#bindGroups = groups.handle;
    this.#resources = [...new Set(plan.resources), slots, groups];
  }

  submit(): Verdict {
    this.#takeArguments();
    return this.#context.use(this.#resources, () => {
      const { device, queue } = this.#context;
      // An encoder that the application submits overwrites the arguments at a time that we do not see.
      if (!this.#written || this.#flights !== undefined) queue.writeBuffer(this.#arguments.handle, 0, this.#words);
      this.#written = true;
      const encoder = device.createCommandEncoder();
      this.#addPass(encoder);
      queue.submit([encoder.finish()]);
    });
  }

  /** Adds one replay to an encoder. */
  encode(encoder: GPUCommandEncoder, player: Player): Flight {
    this.#takeArguments();
    this.#flights ??= new Flights(this.#context, this.#reader, player, this.#arguments, this.#words);
    return this.#flights.launch(encoder, this.#resources, () => this.#addPass(encoder));
  }

  dispose(): Promise<void> | undefined {
    const destroy = (): void => this.#context.destroy(this.#arguments);
    if (this.#flights !== undefined) return this.#flights.close().then(destroy);
    destroy();
    return undefined;
  }

  #addPass(encoder: GPUCommandEncoder): void {
    fillPass(encoder.beginComputePass(), this.#dispatches, this.#bindGroups, this.#offsets);
  }

  #takeArguments(): void {
    const words = this.#words;
    this.#dispatches.forEach(({ args }, index) => {
      let at = itemAt(this.#offsets, index) / 4;
      for (const bits of args) {
        if (words[at] !== bits) this.#written = false;
        words[at++] = bits;
      }
    });
  }
}
