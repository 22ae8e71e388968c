import { join } from "node:path";
import { hasChromium, serve } from "@upsweep/browser";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const FRAMES = [
  { stride: 37, far: 900 },
  { stride: 512, far: 300 },
];

function reference({ stride, far }) {
  const depths = Array.from({ length: 5000 }, (_, index) => ((index + 1) * stride) % 1009);
  const order = [...depths.keys()].filter((index) => depths[index] < far).sort((a, b) => depths[b] - depths[a]);
  return { order, lastDrawn: order.at(-1) };
}

describe.runIf(hasChromium("sharing with three.js"))("three.js", () => {
  let site;
  beforeAll(async () => void (site = await serve(join(import.meta.dirname, "pages/three"))), 120_000);
  afterAll(() => site?.close());

  test.each(["three", "upsweep"])("draws what Upsweep sorted, on a device that %s opened", async (owner) => {
    const page = await site.open();
    const { results, count } = await page.evaluate((given) => window.drawFrames(...given), [owner, FRAMES]);
    expect(site.problems).toEqual([]);
    expect(results).toEqual(FRAMES.map(reference));
    expect(count).toBe(results.at(-1).order.length);
  });
});
