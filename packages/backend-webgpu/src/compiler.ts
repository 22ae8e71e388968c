// Turns kernels into compute pipelines.
import { Status, UpsweepError } from "@upsweep/core";
import { identifier, type Binding, type Kernel } from "@upsweep/ir";
import type { Context, Resource } from "./context.ts";
import { COMPUTE_STAGE } from "./flags.ts";
import { argumentBytes, printWgsl } from "./wgsl/print.ts";
import type { WgslTarget } from "./wgsl/target.ts";

interface Compiled<Pipeline> {
  readonly pipeline: Pipeline;
  readonly bindGroupLayout: GPUBindGroupLayout;
  readonly argumentBytes: number;
}

/** A compiled kernel. */
export type Program = Resource<Compiled<GPUComputePipeline>>;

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
    return this.#build(kernel, (descriptor) => this.#context.device.createComputePipeline(descriptor));
  }

  async compileAsync(kernel: Kernel): Promise<Program> {
    const { handle, status } = this.#build(kernel, (descriptor) =>
      this.#context.device.createComputePipelineAsync(descriptor),
    );
    // The shader's own error says more than the pipeline's.
    const [shader, pipeline] = await Promise.allSettled([Status.check([status]), handle.pipeline]);
    if (shader.status === "rejected") throw shader.reason;
    if (pipeline.status === "rejected") throw notCompiled(kernel, String(pipeline.reason));
    return this.#context.adopt({ ...handle, pipeline: pipeline.value });
  }

  #build<Pipeline>(
    kernel: Kernel,
    create: (descriptor: GPUComputePipelineDescriptor) => Pipeline,
  ): Resource<Compiled<Pipeline>> {
    const code = printWgsl(kernel, this.#target);
    const label = identifier("upsweep", kernel.name);
    return this.#context.create(
      () => {
        const { bindGroupLayout, pipelineLayout } = this.#layoutsFor(kernel.bindings);
        const module = this.#context.device.createShaderModule({ label, code });
        const pipeline = create({ label, layout: pipelineLayout, compute: { module } });
        return { pipeline, bindGroupLayout, argumentBytes: argumentBytes(kernel) };
      },
      (message) => notCompiled(kernel, message),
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

function notCompiled({ name }: Kernel, message: string): UpsweepError {
  return new UpsweepError("compile", `The kernel "${name}" did not compile. See its printWgsl(). ${message}`);
}
