// Takes the parameters of a launch, nested in plain data, to the traced values that a body receives.
import { DeviceArray, UpsweepError } from "@upsweep/core";
import type { Flow } from "./flow.ts";
import { parameter, Parameter, type Site } from "./site.ts";
import type { Value } from "./value.ts";

/** What a launch passes for what a body receives: a parameter, or plain data that is fixed while tracing. */
export type Passed<Traced> =
  | Parameter<Traced>
  | (Traced extends string | number | boolean | undefined
      ? Traced
      : Traced extends Value | ((...args: never) => unknown)
        ? never
        : Traced extends readonly (infer Part)[]
          ? PassedList<Part>
          : PassedFields<Traced>);

interface PassedList<Part> extends ReadonlyArray<Passed<Part>> {}

/** What a launch passes for each of a body's parameters. */
export type PassedFields<Traced> = { readonly [Name in keyof Traced]: Passed<Traced[Name]> };

type Thunk = (k: Flow) => unknown;

const [PARAMETER, FIELDS, END] = [Symbol("("), Symbol("{"), Symbol(")")];

/** Tells definitions apart, since their names need not be unique. */
let definitions = 0;

export function nextDefinition(): number {
  return definitions++;
}

/** Binds every parameter in `passed`, and makes the rest of it part of the key. */
export function bindFields(site: Site, name: string, passed: object): (k: Flow) => unknown {
  const thunks: Thunk[] = [];
  bindAll(site, name, passed, thunks);
  return (k) => substitute(passed, thunks.map((thunk) => thunk(k)).reverse());
}

/** Defines a parameter that is made of others. `trace` must depend on its own parameters alone. */
export function defineParameter<Parts extends object, Traced>(
  trace: (k: Flow, parts: Parts) => Traced,
): (parts: PassedFields<Parts>) => Parameter<Traced>;
/* @__NO_SIDE_EFFECTS__ */
export function defineParameter(trace: (k: Flow, parts: unknown) => unknown): (parts: object) => Parameter<unknown> {
  const id = nextDefinition();
  return (parts) =>
    parameter((site, name) => {
      site.vary(id);
      const bound = bindFields(site, name, parts);
      return (k) => trace(k, bound(k));
    });
}

const hasFields = (passed: unknown): passed is Record<string, unknown> => typeof passed === "object" && passed !== null;

function bindAll(site: Site, name: string, passed: unknown, thunks: Thunk[]): void {
  if (passed instanceof Parameter) {
    site.vary(PARAMETER);
    thunks.push(passed.bind(site, name));
    site.vary(END);
  } else if (passed instanceof DeviceArray) {
    throw new UpsweepError(
      "argument",
      `The kernel parameter ${name} is an array. Pass readable(${name}) or writable(${name}), from @upsweep/collective.`,
    );
  } else if (hasFields(passed)) {
    site.vary(FIELDS);
    for (const field in passed) {
      site.vary(field);
      bindAll(site, field, passed[field], thunks);
    }
    site.vary(END);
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
