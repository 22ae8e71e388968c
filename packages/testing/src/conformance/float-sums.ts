// Float sums repeat bit for bit, and are as accurate as a serial loop promises.
import { f32, itemAt, u32, type Device } from "@upsweep/core";
import { reduce, scan } from "@upsweep/device-primitives";
import { expectItems, expectThat, Items, randomItems, useTinyTiles, type Case } from "../harness/index.ts";

async function checkRepeats(device: Device, length: number, runs: number): Promise<void> {
  const fractions = new Float32Array(randomItems(u32, length).values()).map((bits) => bits / 2 ** 32);
  const x = device.array(fractions, { dtype: f32 });
  const [sums, total] = [await Items.read(scan(x)), await Items.read(reduce(x))];
  const expectClose = (found: number, exact: number, count: number): void => {
    if (Math.abs(found - exact) <= Math.min(count * 2 ** -24, 1e-2) * exact) return;
    expectThat(false, `The sum of ${count} fractions is ${found}, too far from ${exact}.`);
  };
  let exact = 0;
  sums.values().forEach((found, index) => expectClose(found, (exact += itemAt(fractions, index)), index + 1));
  expectClose(itemAt(total.values(), 0), exact, length);
  const [scanned, reduced] = [device.empty(f32, length), device.empty(f32, [])];
  for (let run = 2; run <= runs; run++) {
    await expectItems(scan(x, undefined, { out: scanned }), sums, `Scan number ${run}`);
    await expectItems(reduce(x, undefined, { out: reduced }), total, `Reduction number ${run}`);
  }
}

/** The cases of rounding. */
export function floatSumCases(): Case[] {
  return [
    {
      name: "float sums over many tiles repeat",
      tiers: ["core", "paths"],
      run: async (device) => checkRepeats(device, 70 * useTinyTiles(device).tile + 1, 3),
    },
    {
      name: "float sums of a million fractions repeat 100 times",
      tiers: ["large"],
      run: async (device) => checkRepeats(device, 1_000_000, 100),
    },
    {
      name: "float sums of 12 million fractions repeat 10 times",
      tiers: ["large"],
      run: async (device) => checkRepeats(device, 12_000_001, 10),
    },
  ];
}
