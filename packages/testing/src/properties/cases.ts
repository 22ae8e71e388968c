// A case for each family of primitives, which checks generated calls against the serial references.
import { itemAt, type Device } from "@upsweep/core";
import { tune } from "@upsweep/device-primitives";
import * as fc from "fast-check";
import { useTinyBuckets } from "../conformance/bucket-sorts.ts";
import type { Case, CaseSettings } from "../conformance/case.ts";
import { useSmallTeams } from "../conformance/grouped-checks.ts";
import { useTinyLines } from "../conformance/line-sort-check.ts";
import { useTinyMerges } from "../conformance/merge-inputs.ts";
import { useStretches } from "../conformance/strategies.ts";
import { TOP_K_PATHS } from "../conformance/top-k-checks.ts";
import { useTinyTiles } from "../harness/index.ts";
import { COMPACTING } from "./compacting.ts";
import { FOLDING } from "./folding.ts";
import { MOVING } from "./moving.ts";
import { ORDERING } from "./ordering.ts";
import { keyOf, scenarios, type Scenario } from "./scenario.ts";
import { propertyCase } from "./search.ts";
import { Trial, type Property } from "./trial.ts";

/** The property of every primitive, by family. */
const FAMILIES: Readonly<Record<string, Readonly<Record<string, Property>>>> = {
  ...ORDERING,
  ...FOLDING,
  ...COMPACTING,
  ...MOVING,
};

function useTuning(device: Device, { tiles, topKPath }: Scenario): void {
  const topK = Object.values(TOP_K_PATHS)[topKPath - 1] ?? {};
  const tunings = {
    default: () => tune(device, { topK }),
    tiny: () => useTinyTiles(device, { topK }),
    "tiny lines": useTinyLines,
    // An override is taken as it is, so the widest items must fit it.
    "tiny merges": () => useTinyMerges(device, 32),
    "tiny teams": useSmallTeams,
    "tiny buckets": useTinyBuckets,
    stretches: useStretches,
  };
  tunings[tiles](device);
}

/** Checks one primitive on each of a scenario's samples. */
export async function checkScenario(device: Device, primitive: string, scenario: Scenario): Promise<void> {
  const property = itemAt(
    Object.values(FAMILIES).flatMap((family) => family[primitive] ?? []),
    0,
  );
  useTuning(device, scenario);
  for (const sample of scenario.samples) {
    const trial = new Trial(device, scenario, sample);
    try {
      await property(trial);
      await trial.expectRestIntact();
    } finally {
      trial.dispose();
    }
  }
}

/** The cases of the properties tier. */
export function propertyCases(settings: CaseSettings): Case[] {
  return Object.entries(FAMILIES).map(([family, properties]) =>
    propertyCase(family, settings, {
      inputs: fc.tuple(keyOf(properties), scenarios),
      quickRuns: 5,
      check: async (device, [primitive, scenario]) => checkScenario(device, primitive, scenario),
    }),
  );
}
