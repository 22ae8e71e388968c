// Defines kernels and launches them. A warm launch traces nothing: its parameters spell the key of its program.
import { UpsweepError, type Call } from "@upsweep/core";
import { findDivergentBarrier, findFault, prune, workgroupWords, type Kernel } from "@upsweep/ir";
import { Builder } from "./builder.ts";
import { pointAt } from "./origin.ts";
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
export interface Launcher<Traced> {
  (call: Call, grid: Grid, parameters: PassedFields<Traced>): void;
  /** The IR of that launch. */
  trace(call: Call, grid: Grid, parameters: PassedFields<Traced>): Kernel;
}

/** Defines a kernel. `body` runs once for each device and each variant, and must depend on its parameters alone. */
export function defineKernel<Traced extends object>(
  name: string,
  body: (k: Builder, parameters: Traced) => void,
): Launcher<Traced>;
/* @__NO_SIDE_EFFECTS__ */
export function defineKernel(name: string, body: (k: Builder, parameters: unknown) => void): Launcher<object> {
  const id = nextDefinition();
  const bind = (call: Call, grid: Grid, parameters: object): { site: Site; trace: () => Kernel } => {
    const site = new Site(call);
    site.vary(id);
    site.vary(grid.threads);
    site.vary(grid.residentGroups);
    const bound = bindFields(site, name, parameters);
    return { site, trace: () => traceBody(name, site, grid, (k) => body(k, bound(k))) };
  };
  const launcher = (call: Call, grid: Grid, parameters: object): void => {
    const { groups } = grid;
    if (groups === 0) return;
    const { site, trace } = bind(call, grid, parameters);
    checkLimit(call, name, "workgroups", groups, call.capabilities.maxGroups);
    call.launch({
      name,
      program: call.program(site.key, trace),
      groups,
      buffers: site.bindings.map(({ storage }) => storage.buffer),
      args: site.args,
      uniforms: site.uniforms,
    });
  };
  launcher.trace = (call: Call, grid: Grid, parameters: object): Kernel => bind(call, grid, parameters).trace();
  return launcher;
}

function traceBody(name: string, site: Site, { threads, residentGroups }: Grid, body: (k: Builder) => void): Kernel {
  const { call } = site;
  const { capabilities } = call;
  checkLimit(call, name, "threads", threads, capabilities.maxThreads);
  checkLimit(call, name, "buffers", site.bindings.length, capabilities.maxBindings);
  const trace = new Trace(capabilities);
  const k = trace.run(() => new Builder(trace, threads));
  trace.run(() => body(k));
  const kernel: Kernel = {
    name,
    threads,
    residentGroups,
    bindings: site.bindings.map((binding) => ({
      name: binding.name,
      writable: binding.writable,
      ragged: binding.storage.ragged,
    })),
    argumentCount: site.args.length,
    workgroupArrays: k.workgroupArrays,
    privateArrays: k.privateArrays,
    body: prune(trace.block),
  };
  const overflow = trace.origins.get(k.workgroupArrays.find((array) => trace.origins.has(array)));
  checkLimit(
    call,
    name,
    "bytes of workgroup memory",
    4 * workgroupWords(kernel),
    capabilities.workgroupBytes,
    overflow,
  );
  const barrier = findDivergentBarrier(kernel);
  const fault = findFault(kernel) ?? (barrier && DIVERGENCE);
  if (fault === undefined) return kernel;
  const error = new UpsweepError("compile", `${call.name}: in the kernel ${name}, ${fault}.`);
  throw pointAt(error, trace.origins.get(barrier));
}

const DIVERGENCE =
  "a barrier, or a block primitive that has one, is under a condition or in a loop whose course may differ among threads. " +
  "Move it out, or decide by k.group, arguments, read-only arrays or loadUniform() alone";

function checkLimit(call: Call, kernel: string, what: string, needed: number, limit: number, origin?: Error): void {
  if (needed <= limit) return;
  const error = new UpsweepError(
    "limit",
    `${call.name}: the kernel ${kernel} needs ${needed} ${what}, and this device allows ${limit}. Use smaller items or fewer arrays, or a device with higher limits.`,
  );
  throw pointAt(error, origin);
}
