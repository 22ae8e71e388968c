// Turns kernels into compute pipelines.
import { UpsweepError } from "@upsweep/core";
import { identifier, type Binding, type Kernel } from "@upsweep/ir";
import type { Context, Resource } from "./context.ts";
import { COMPUTE_STAGE } from "./flags.ts";
import { argumentBytes, printWgsl } from "./wgsl/print.ts";
import type { WgslTarget } from "./wgsl/target.ts";

/** A compiled kernel. */
export type Program = Resource<{
  readonly pipeline: GPUComputePipeline;
  readonly bindGroupLayout: GPUBindGroupLayout;
  readonly argumentBytes: number;
}>;

interface Layouts {
  readonly bindGroupLayout: GPUBindGroupLayout;
  readonly pipelineLayout: GPUPipelineLayout;
}

export class Compiler {
  readonly #context: Context;
  readonly #target: WgslTarget;
  /** Explicit, because an automatic layout drops unused bindings and has no dynamic offsets. */
  readonly #layouts = new Map<string, Layouts>();

  constructor(context: Context, target: WgslTarget) {
    this.#context = context;
    this.#target = target;
  }

  compile(kernel: Kernel): Program {
    const { device } = this.#context;
    const code = printWgsl(kernel, this.#target);
    const label = identifier("upsweep", kernel.name);
    return this.#context.create(
      () => {
        const { bindGroupLayout, pipelineLayout } = this.#layoutsFor(kernel.bindings);
        const module = device.createShaderModule({ label, code });
        const pipeline = device.createComputePipeline({ label, layout: pipelineLayout, compute: { module } });
        return { pipeline, bindGroupLayout, argumentBytes: argumentBytes(kernel) };
      },
      (message) =>
        new UpsweepError("compile", `The kernel "${kernel.name}" did not compile. See its printWgsl(). ${message}`),
    );
  }

  #layoutsFor(bindings: readonly Binding[]): Layouts {
    const types = bindings.map(({ writable }): GPUBufferBindingType => (writable ? "storage" : "read-only-storage"));
    const key = types.join();
    let layouts = this.#layouts.get(key);
    if (layouts === undefined) {
      const { device } = this.#context;
      const buffers: GPUBufferBindingLayout[] = [
        { type: "uniform", hasDynamicOffset: true },
        ...types.map((type) => ({ type })),
      ];
      const bindGroupLayout = device.createBindGroupLayout({
        entries: buffers.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer })),
      });
      const pipelineLayout = device.createPipelineLayout({ bindGroupLayouts: [bindGroupLayout] });
      layouts = { bindGroupLayout, pipelineLayout };
      this.#layouts.set(key, layouts);
    }
    return layouts;
  }
}
