// Defines kernels and launches them. A warm launch traces nothing: its parameters spell the key of its program.
import { UpsweepError, type Call } from "@upsweep/core";
import { findFault, prune, workgroupWords, type Kernel } from "@upsweep/ir";
import { Builder } from "./builder.ts";
import type { Flow } from "./flow.ts";
import { Parameter, Site } from "./site.ts";
import { Trace } from "./trace.ts";

/** What a launch passes for what a body receives: a parameter, or plain data that is fixed while tracing. */
export type Passed<Traced> =
  | Parameter<Traced>
  | (Traced extends string | number | boolean | undefined
      ? Traced
      : Traced extends (...args: never) => unknown
        ? never
        : { readonly [Name in keyof Traced]: Passed<Traced[Name]> });

/** The size of a launch. */
export interface Grid {
  readonly groups: number;
  readonly threads: number;
  /** How many workgroups should fit on one compute unit together; a hint for the register budget. */
  readonly residentGroups?: number | undefined;
}

/** Adds one launch of a kernel to a call. */
export type Launcher<Traced> = (
  call: Call,
  grid: Grid,
  parameters: { readonly [Name in keyof Traced]: Passed<Traced[Name]> },
) => void;

type Thunk = (k: Flow) => unknown;

/** Tells kernels apart, since their names need not be unique. */
let kernelsDefined = 0;

/** Defines a kernel. `body` runs once for each device and each variant, and must depend on its parameters alone. */
export function defineKernel<Traced extends object>(
  name: string,
  body: (k: Builder, parameters: Traced) => void,
): Launcher<Traced>;
export function defineKernel(name: string, body: (k: Builder, parameters: unknown) => void): Launcher<object> {
  const id = kernelsDefined++;
  return (call, { groups, threads, residentGroups }, parameters) => {
    if (groups === 0) return;
    const { capabilities } = call;
    const site = new Site(call);
    const thunks: Thunk[] = [];
    site.key = `${id};${threads};${residentGroups};`;
    bindAll(site, name, parameters, thunks);
    checkLimit(call, name, "workgroups", groups, capabilities.maxGroups);

    const program = call.device.runtime.programs.get(site.key, () => {
      checkLimit(call, name, "threads", threads, capabilities.maxThreads);
      checkLimit(call, name, "buffers", site.bindings.length, capabilities.maxBindings);
      const trace = new Trace(capabilities);
      const k = trace.run(() => new Builder(trace, threads));
      trace.run(() => body(k, substitute(parameters, thunks.map((thunk) => thunk(k)).reverse())));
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

function bindAll(site: Site, name: string, passed: unknown, thunks: Thunk[]): void {
  if (passed instanceof Parameter) {
    site.key += "(";
    thunks.push(passed.bind(site, name));
    site.key += ")";
  } else if (typeof passed === "object" && passed !== null) {
    site.key += "{";
    for (const field in passed) {
      site.vary(field);
      bindAll(site, field, Reflect.get(passed, field), thunks);
    }
    site.key += "}";
  } else if (
    typeof passed === "string" ||
    typeof passed === "number" ||
    typeof passed === "boolean" ||
    passed === undefined
  ) {
    site.vary(passed);
  } else {
    throw new UpsweepError(
      "argument",
      `The kernel parameter ${name} is a ${typeof passed}. Pass plain data or a Parameter.`,
    );
  }
}

/** Puts what each parameter traced to, taken from the end of `traced`, in its place. */
function substitute(passed: unknown, traced: unknown[]): unknown {
  if (passed instanceof Parameter) return traced.pop();
  if (Array.isArray(passed)) return passed.map((item) => substitute(item, traced));
  if (typeof passed !== "object" || passed === null) return passed;
  const count = traced.length;
  const fields = Object.entries(passed).map(([name, item]) => [name, substitute(item, traced)]);
  // Plain data keeps its identity, which matters for dtypes.
  return traced.length === count ? passed : Object.fromEntries(fields);
}
