// Generated calls that once failed, shrunk. They run with the fixed cases.
import type { Case } from "../conformance/case.ts";
import { checkScenario } from "./cases.ts";
import type { Sample, Scenario } from "./scenario.ts";

const SIMPLEST: Scenario = {
  samples: [],
  dtype: "u32",
  valueType: "u32",
  operator: "sum",
  callback: undefined,
  order: "whole",
  switches: [false, false, false, false],
  forms: [{ kind: "buffer", offset: 0 }],
  spare: undefined,
  grouping: undefined,
  out: undefined,
  tiles: "default",
  topKPath: 0,
  dirty: false,
  replayed: false,
};

const ZIPS: Partial<Scenario> = { dtype: "columns", forms: [{ kind: "zip", offset: 0 }] };

/** Each has what differs from the simplest scenario. */
const FOUND: readonly [title: string, primitive: string, Partial<Sample>, Partial<Scenario>][] = [
  ["an initial item in more columns than bindings", "reduce", {}, { ...ZIPS, switches: [false, false, true, false] }],
  ["a value in more columns than bindings", "fill", { length: 1 }, ZIPS],
  [
    "ranges in an array whose count is far below its capacity",
    "scan",
    {},
    { spare: 32, grouping: { kind: "ranges", segments: 0, skewed: false } },
  ],
];

/** A case for each. */
export function foundCases(): Case[] {
  return FOUND.map(([title, primitive, sample, scenario]) => ({
    name: `${primitive} with ${title}`,
    async run(device) {
      const samples = [{ length: 0, otherLength: 0, distribution: "random", seed: 0, ...sample } as const];
      await checkScenario(device, primitive, { ...SIMPLEST, ...scenario, samples });
    },
  }));
}
