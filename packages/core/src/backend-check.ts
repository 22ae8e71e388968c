// Refuses a backend that is incomplete or describes a device that cannot exist, before anything relies on it.
import type { Backend, Capabilities } from "./backend.ts";
import { describeValue, UpsweepError } from "./errors.ts";

type Rule = readonly [expected: string, holds: (value: unknown) => boolean];

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

const METHOD: Rule = ["a function", (value) => typeof value === "function"];
const OPTIONAL_METHOD: Rule = ["a function or absent", (value) => value === undefined || typeof value === "function"];
const TEXT: Rule = ["a string", (value) => typeof value === "string"];
const FLAG: Rule = ["true or false", (value) => typeof value === "boolean"];
const wholeFrom = (least: number): Rule => [
  `a whole number from ${least} up`,
  (value) => Number.isInteger(value) && Number(value) >= least,
];

function isWidthRange(value: unknown): boolean {
  const [least, most]: unknown[] = isObject(value)
    ? [Reflect.get(value, "minWidth"), Reflect.get(value, "maxWidth")]
    : [];
  const widths: unknown[] = [4, 8, 16, 32, 64, 128];
  return widths.includes(least) && widths.indexOf(least) <= widths.indexOf(most);
}

const MEMBERS: Record<keyof Backend, Rule> = {
  backend: TEXT,
  name: TEXT,
  software: FLAG,
  capabilities: ["an object", isObject],
  allocate: METHOD,
  free: METHOD,
  write: METHOD,
  read: METHOD,
  compile: METHOD,
  release: METHOD,
  submit: METHOD,
  time: METHOD,
  finish: METHOD,
  dispose: METHOD,
  compileTogether: OPTIONAL_METHOD,
  compileAsync: OPTIONAL_METHOD,
  prepare: OPTIONAL_METHOD,
  trim: OPTIONAL_METHOD,
};

const CAPABILITIES: Record<keyof Capabilities, Rule> = {
  processor: ['"gpu" or "cpu"', (value) => value === "gpu" || value === "cpu"],
  vendor: TEXT,
  concurrentGroups: wholeFrom(1),
  maxThreads: wholeFrom(1),
  maxGroups: wholeFrom(1),
  maxBindings: wholeFrom(1),
  maxBufferBytes: wholeFrom(16),
  workgroupBytes: wholeFrom(0),
  subgroups: [
    "undefined, or { minWidth, maxWidth } with powers of two from 4 to 128 in that order",
    (value) => value === undefined || isWidthRange(value),
  ],
  float64: FLAG,
  narrowStores: FLAG,
  capsRegisters: ["true, false or undefined", (value) => value === undefined || typeof value === "boolean"],
};

function faultsOf(given: object, rules: Record<string, Rule>, prefix: string): string[] {
  return Object.entries(rules).flatMap(([name, [expected, holds]]) => {
    const value: unknown = Reflect.get(given, name);
    if (holds(value)) return [];
    const found = value === undefined ? "and is missing" : `not ${describeValue(value)}`;
    return [`${prefix}${name} must be ${expected}, ${found}`];
  });
}

/** Throws an error that names every member and capability that is missing or impossible. */
export function checkBackend(backend: unknown): void {
  if (!isObject(backend) || backend instanceof Promise) {
    const remedy = backend instanceof Promise ? " Await it first." : "";
    throw new UpsweepError("argument", `openDevice: pass a backend object, not ${describeValue(backend)}.${remedy}`);
  }
  const [name, capabilities]: unknown[] = [Reflect.get(backend, "backend"), Reflect.get(backend, "capabilities")];
  const faults = [
    ...faultsOf(backend, MEMBERS, ""),
    ...(isObject(capabilities) ? faultsOf(capabilities, CAPABILITIES, "capabilities.") : []),
  ];
  if (faults.length === 0) return;
  const subject = typeof name === "string" ? `the backend ${describeValue(name)}` : "the backend";
  throw new UpsweepError(
    "argument",
    `openDevice: ${subject} does not meet the Backend interface: ${faults.join("; ")}.`,
  );
}
