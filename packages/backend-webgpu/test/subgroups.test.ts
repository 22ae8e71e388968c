import { describe, expect, test } from "vitest";
import { WebGpuBackend } from "../src/backend.ts";
import { describeDevice } from "../src/describe.ts";
import { fillsSubgroups, planSubgroups, subgroupFeatures } from "../src/subgroups.ts";
import { available, borrow, open } from "./support.ts";

const CONTROL = "subgroup-size-control";

test.for([
  ["nvidia", 32, 32, [CONTROL], { minWidth: 32, maxWidth: 32, pinned: false, certain: true }],
  ["amd", 32, 64, [], { minWidth: 32, maxWidth: 64, pinned: false, certain: true }],
  ["intel", 8, 32, [], undefined],
  ["intel", 8, 32, [CONTROL], { minWidth: 32, maxWidth: 32, pinned: true, certain: false }],
  ["qualcomm", 64, 128, [CONTROL], { minWidth: 64, maxWidth: 64, pinned: true, certain: false }],
  ["arm", 16, 16, [], { minWidth: 16, maxWidth: 16, pinned: false, certain: false }],
])("the plan for %s with widths %i to %i and %j", ([vendor, subgroupMinSize, subgroupMaxSize, features, plan]) => {
  const adapterInfo = { vendor, subgroupMinSize, subgroupMaxSize };
  expect(planSubgroups({ features: new Set([features, "subgroups"].flat()), adapterInfo })).toEqual(plan);
  expect(subgroupFeatures(adapterInfo).includes(CONTROL)).toBe(vendor !== "nvidia" && vendor !== "amd");
});

describe.runIf(available)("with a driver", () => {
  test("the trial passes full subgroups, and fails those with fewer threads than their width", async ({ skip }) => {
    const { subgroups } = (await open()).capabilities;
    skip(subgroups === undefined || subgroups.minWidth !== subgroups.maxWidth);
    expect(await fillsSubgroups(await open(), subgroups)).toBe(true);
    expect(await fillsSubgroups(await open(), { maxWidth: 2 * subgroups.maxWidth })).toBe(false);
  });

  test("a pinned width passes the trial only if the driver takes it", async ({ skip }) => {
    const { device } = await borrow({ features: ["subgroups", CONTROL] });
    skip(!device.features.has(CONTROL));
    const trial = async (width) => {
      const plan = { minWidth: width, maxWidth: width, pinned: true };
      return fillsSubgroups(new WebGpuBackend(device, describeDevice(device, undefined, plan), false), plan);
    };
    expect([await trial(planSubgroups(device).maxWidth), await trial(2)]).toEqual([true, false]);
  });

  test("a borrowed device that would need the trial gets no subgroups", async () => {
    const adapterInfo = { vendor: "arm", device: "", description: "", subgroupMinSize: 16, subgroupMaxSize: 16 };
    const { backend } = await borrow({ features: ["subgroups"], overrides: () => ({ adapterInfo }) });
    expect(backend.capabilities.subgroups).toBeUndefined();
  });
});
