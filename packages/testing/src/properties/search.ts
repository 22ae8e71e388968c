// Tries generated inputs until one fails or the budget is spent, and shrinks the one that fails.
import type { Device } from "@upsweep/core";
import * as fc from "fast-check";
import type { Case, CaseSettings } from "../conformance/case.ts";
import { runAndTidy } from "../conformance/tidy.ts";
import { Chance } from "../simulator/chance.ts";

const SHRINKING_MILLISECONDS = 15_000;

/** The inputs of a property, and how many of them a run with no time budget tries. */
export interface Search<Input> {
  readonly inputs: fc.Arbitrary<Input>;
  readonly quickRuns: number;
  check(device: Device, input: Input): Promise<void>;
}

/** Each input comes from a seed of its own, so a run that starts from that seed meets it first. */
export function propertyCase<Input>(name: string, settings: CaseSettings, search: Search<Input>): Case {
  const { seed: firstSeed = 1, seconds } = settings;
  const salt = Array.from(name).reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 0);
  return {
    name: `properties of ${name}`,
    tiers: ["properties"],
    async run(device) {
      const start = performance.now();
      const goesOn = (runs: number): boolean =>
        seconds === undefined ? runs < search.quickRuns : performance.now() - start < 1000 * seconds;
      for (let seed = firstSeed; goesOn(seed - firstSeed); seed++) {
        let shrinkingEnds = Infinity;
        const property = fc.asyncProperty(search.inputs, async (input) => {
          if (performance.now() > shrinkingEnds) return;
          await runAndTidy(device, async () => search.check(device, input)).catch((error: unknown) => {
            shrinkingEnds = Math.min(shrinkingEnds, performance.now() + SHRINKING_MILLISECONDS);
            throw error;
          });
        });
        const mixed = new Chance(seed ^ salt).below(2 ** 31);
        const {
          failed,
          counterexample,
          errorInstance: cause,
        } = await fc.check(property, { seed: mixed, numRuns: 1, unbiased: true });
        if (failed)
          throw new Error(`With the seed ${seed}, shrunk to ${JSON.stringify(counterexample?.[0])}\n${String(cause)}`, {
            cause,
          });
      }
    },
  };
}
