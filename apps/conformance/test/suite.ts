import { CaseRunner, selectCases } from "@upsweep/testing";
import { afterAll, describe, test } from "vitest";
import { isRequired, probe, TARGETS } from "../src/targets.ts";

/** Declares a test for each case on each of a backend's targets. */
export async function testBackend(backend) {
  for (const target of TARGETS.filter((candidate) => candidate.backend === backend)) {
    const found = await probe(target);
    if ("missing" in found) {
      if (isRequired(target)) throw new Error(`UPSWEEP_REQUIRE_BACKENDS requires ${backend}. ${found.missing}`);
      // Reporters hide the console of a file with no test that ran.
      process.stderr.write(`Skipped the ${backend} backend. ${found.missing}\n`);
      test.skip(`${backend} has no driver`);
      continue;
    }
    describe(target.label, () => {
      const runner = new CaseRunner(target.open);
      afterAll(() => runner.dispose());
      for (const one of selectCases({ tiers: found.tiers })) {
        test(one.name, { timeout: 0 }, async () => {
          const { error } = await runner.run(one);
          if (error !== undefined) throw error;
        });
      }
    });
  }
}
