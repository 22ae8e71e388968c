// Defines kernels and launches them. A warm launch traces nothing: its parameters spell the key of its program.
import { UpsweepError, type Call } from "@upsweep/core";
import { findFault, prune, workgroupWords, type Kernel } from "@upsweep/ir";
import { Builder } from "./builder.ts";
import { bindFields, nextDefinition, type PassedFields } from "./passing.ts";
import { Site } from "./site.ts";
import { Trace } from "./trace.ts";

/** The size of a launch. */
export interface Grid {
  readonly groups: number;
  readonly threads: number;
  /** How many workgroups should fit on one compute unit together; a hint for the register budget. */
  readonly residentGroups?: number | undefined;
}

/** Adds one launch of a kernel to a call. */
export type Launcher<Traced> = (call: Call, grid: Grid, parameters: PassedFields<Traced>) => void;

/** Defines a kernel. `body` runs once for each device and each variant, and must depend on its parameters alone. */
export function defineKernel<Traced extends object>(
  name: string,
  body: (k: Builder, parameters: Traced) => void,
): Launcher<Traced>;
export function defineKernel(name: string, body: (k: Builder, parameters: unknown) => void): Launcher<object> {
  const id = nextDefinition();
  return (call, { groups, threads, residentGroups }, parameters) => {
    if (groups === 0) return;
    const { capabilities } = call;
    const site = new Site(call);
    site.key = `${id};${threads};${residentGroups};`;
    const bound = bindFields(site, name, parameters);
    checkLimit(call, name, "workgroups", groups, capabilities.maxGroups);

    const program = call.device.runtime.programs.get(site.key, () => {
      checkLimit(call, name, "threads", threads, capabilities.maxThreads);
      checkLimit(call, name, "buffers", site.bindings.length, capabilities.maxBindings);
      const trace = new Trace(capabilities);
      const k = trace.run(() => new Builder(trace, threads));
      trace.run(() => body(k, bound(k)));
      const kernel: Kernel = {
        name,
        threads,
        residentGroups,
        bindings: site.bindings.map((binding) => ({ name: binding.name, writable: binding.writable })),
        argumentCount: site.args.length,
        workgroupArrays: k.workgroupArrays,
        privateArrays: k.privateArrays,
        body: prune(trace.block),
      };
      checkLimit(call, name, "bytes of workgroup memory", 4 * workgroupWords(kernel), capabilities.workgroupBytes);
      const fault = findFault(kernel);
      if (fault !== undefined) throw new UpsweepError("compile", `${call.name}: in the kernel ${name}, ${fault}.`);
      return kernel;
    });
    call.launch({
      name,
      program,
      groups,
      buffers: site.bindings.map(({ storage }) => storage.buffer),
      args: site.args,
    });
  };
}

function checkLimit(call: Call, kernel: string, what: string, needed: number, limit: number): void {
  if (needed <= limit) return;
  throw new UpsweepError(
    "limit",
    `${call.name}: the kernel ${kernel} needs ${needed} ${what}, and this device allows ${limit}. Use smaller items or fewer arrays, or a device with higher limits.`,
  );
}
