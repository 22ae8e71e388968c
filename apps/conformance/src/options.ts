import { parseArgs } from "node:util";
import type { Tier } from "@upsweep/testing";
import { TARGETS } from "./targets.ts";

const BACKENDS = [...new Set(TARGETS.map(({ backend }) => backend))];
/** Every tier. */
export const TIERS: readonly Tier[] = ["full", "core", "paths", "large", "properties", "huge"];

/** What `--help` prints. */
export const USAGE = `Options:
  --backends a,b  Of ${BACKENDS.join(", ")}.
                  Default: those of the first four that have a driver.
  --tiers a,b     Of ${TIERS.join(", ")}. Default: what suits each device.
  --filter regex  Only the cases whose names match.
  --seed n        Where the tier properties starts. Default 1.
  --seconds s     How long each of its cases runs. Default: a few inputs.
  --shrink n      Divides the lengths of the tier huge. Default 1.
  --jobs n        Child processes. Default 1.
  --timeout s     Seconds for one case. Default 120.
  --slowest n     How many of the slowest cases to list. Default 5.`;

/** Reads the command line. Throws if it is wrong. */
export function readOptions() {
  const { values } = parseArgs({
    options: {
      backends: { type: "string" },
      tiers: { type: "string" },
      filter: { type: "string", default: "" },
      seed: { type: "string", default: "1" },
      seconds: { type: "string" },
      shrink: { type: "string", default: "1" },
      jobs: { type: "string", default: "1" },
      timeout: { type: "string", default: "120" },
      slowest: { type: "string", default: "5" },
      help: { type: "boolean", default: false },
      worker: { type: "boolean", default: false },
    },
  });
  return {
    ...values,
    backends: choices("backends", values.backends, BACKENDS),
    tiers: choices("tiers", values.tiers, TIERS),
    filter: new RegExp(values.filter),
    seed: positive("seed", values.seed),
    seconds: values.seconds === undefined ? undefined : positive("seconds", values.seconds),
    shrink: positive("shrink", values.shrink),
    jobs: positive("jobs", values.jobs),
    timeout: positive("timeout", values.timeout),
    slowest: positive("slowest", values.slowest),
  };
}

function choices<Name extends string>(flag: string, given: string | undefined, known: readonly Name[]) {
  return given?.split(",").map((name) => {
    const choice = known.find((candidate) => candidate === name);
    if (choice === undefined) throw new Error(`--${flag} has no choice "${name}".`);
    return choice;
  });
}

function positive(flag: string, given: string): number {
  if (/^[1-9]\d{0,5}$/.test(given)) return Number(given);
  throw new Error(`--${flag} must be a whole number from 1 to 999999, not "${given}".`);
}
