import { join } from "node:path";
import { hasChromium, serve } from "@upsweep/browser";
import { selectCases } from "@upsweep/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

/** A case or more of each family. Every kernel is compiled afresh, so a whole tier takes minutes. */
const QUICK =
  /each change of algorithm|^(argMin|block|gather|histogram with|merges and sets of f32|search f32|unique|topK by the|segments: bad|sort (NaNs|f64|many)|a (replay|fault|uniform)|calls that|at out of|write|forEach)/;
const tier = process.env.UPSWEEP_CHROMIUM_TIER;
const cases = selectCases(tier === undefined ? { tiers: ["core"], filter: QUICK } : { tiers: [tier] });

describe.runIf(hasChromium("the conformance suite in Chromium"))("chromium", () => {
  let site, page;
  beforeAll(async () => {
    site = await serve(join(import.meta.dirname, "pages/suite"));
    page = await site.open(`?tier=${tier ?? "core"}`);
  }, 120_000);
  afterAll(() => site?.close());

  for (const { name } of cases) {
    test(name, { timeout: 0 }, async () => {
      expect(await page.evaluate((chosen) => window.runCase(chosen), name)).toBeUndefined();
    });
  }

  test("nothing reaches the page's console", () => expect(site.problems).toEqual([]));
});
