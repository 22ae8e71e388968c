import { cpuBackend } from "@upsweep/backend-cpu";
import { f32, openDevice, record, u32, u8 } from "@upsweep/core";
import { scan } from "@upsweep/device-primitives";
import { expect, test } from "vitest";
import * as check from "../src/harness/index.ts";
import { CaseRunner, runConformance, selectCases, simulatorBackend } from "../src/index.ts";

test("every case has a name of its own", () => {
  const names = selectCases({ tiers: ["full", "large"] }).map(({ name }) => name);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test("a backend that drops a workgroup fails, and a sound one passes", async () => {
  const options = { filter: /^reduce and scan past a tile of tiles/ };
  const dropping = () => {
    const backend = simulatorBackend();
    const lessOne = (dispatch) => ({ ...dispatch, groups: Math.max(dispatch.groups - 1, 1) });
    return { ...backend, submit: (dispatches) => backend.submit(dispatches.map(lessOne)) };
  };
  expect(await runConformance(simulatorBackend, options)).toMatchObject({ passed: [{}], failed: [] });
  const { failed } = await runConformance(dropping, options);
  expect(failed[0].error.message).toMatch(/item \d+ of \d+ is .*, not /);
});

test("a case that hangs or leaks fails, and the next gets a fresh device", async () => {
  const runner = new CaseRunner(cpuBackend);
  const messageOf = async (run) => (await runner.run({ name: "case", run }, 50)).error?.message;
  expect(await messageOf(() => new Promise(() => {}))).toMatch(/No result after 50 ms/);
  expect(await messageOf((device) => void device.runtime.allocate(u32, 1, false))).toMatch(/still in use/);
  expect(await messageOf((device) => void device.empty(u32, 1))).toBeUndefined();
});

test("exact comparison sees NaN payloads and undeclared bytes, and comparison of values does not", async () => {
  const dtype = record({ value: f32, flag: u8 });
  const itemsOf = (...words) => new check.Items(dtype, check.Items.indices(words).bytes);
  const array = itemsOf(0x7fc00000, 1).upload(openDevice(cpuBackend()));
  for (const other of [itemsOf(0xffc00001, 1), itemsOf(0x7fc00000, 0x101)]) {
    await expect(check.expectItems(array, other)).rejects.toThrow(/item 0 of 1/);
    await check.expectValues(array, other);
  }
  await expect(check.expectValues(array, itemsOf(0x7fc00000, 2))).rejects.toThrow(/NaN, 1 .*NaN, 2/);
});

test("edgeLengths finds both sides of each change of plan", () => {
  const device = openDevice(simulatorBackend());
  check.useTinyTiles(device, { scan: { threads: 16, words: 25 } });
  const lengths = check.edgeLengths(device, (length) => scan(device.empty(u32, length)), { changes: 2 });
  // A thread takes whole runs of four items, so a tile is 16 * 24.
  expect(lengths).toEqual(expect.arrayContaining([385, 768, 769, 1152, 1153]));
});

test("dirtyPool leaves ones in the buffers that the same call gets next", async () => {
  const device = openDevice(cpuBackend());
  const allocate = () => [device.empty(u8, 3), device.empty(u8, 3)];
  check.dirtyPool(device, allocate);
  for (const array of allocate()) expect([...(await array.read())]).toEqual([255, 255, 255]);
});
