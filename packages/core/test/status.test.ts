import { expect, test, vi } from "vitest";
import { runCall, u32, UpsweepError } from "../src/index.ts";
import { failure, openCpu } from "./support.ts";

const refused = failure("out-of-memory", /late/);

/** A device, and an array whose upload it refuses only later. */
function withFailedUpload() {
  const write = vi.fn().mockRejectedValueOnce(new UpsweepError("out-of-memory", "Refused late."));
  const device = openCpu((backend) => ({ write: write.mockImplementation(backend.write) }));
  return { device, bad: device.array([1, 2, 3, 4], { dtype: u32 }) };
}

/** A call that launches nothing, but says that `to` was computed from `from`. */
const derive = (from, to) => runCall("derive", { from, to }, (call) => (call.reads(from), call.writes(to), to));

test("a late failure reaches the read, idle once, and onError once", async () => {
  const { device, bad } = withFailedUpload();
  device.onError = vi.fn();
  await expect(bad.read()).rejects.toEqual(refused);
  await expect(device.idle()).rejects.toEqual(refused);
  await device.idle();
  expect(device.onError.mock.calls).toEqual([[refused]]);
});

test("results inherit a failure, only where they were written, until they are overwritten", async () => {
  const { device, bad } = withFailedUpload();
  const [good, mixed] = [device.array([1, 2, 3, 4], { dtype: u32 }), device.array([5, 6, 7, 8], { dtype: u32 })];
  derive(bad, mixed.slice(2));
  await expect(derive(mixed, device.empty(u32, 1)).read()).rejects.toEqual(refused);
  expect([...(await mixed.slice(0, 2).read())]).toEqual([5, 6]);
  await expect(good.withCount(bad.slice(0, 1)).read()).rejects.toEqual(refused);
  expect(await derive(good, mixed).read()).toHaveLength(4);
});

test("a buffer that may be invalid is never reused", async () => {
  const { device, bad } = withFailedUpload();
  await expect(device.idle()).rejects.toEqual(refused);
  bad.dispose();
  expect(device.memory()).toEqual({ liveBytes: 0, pooledBytes: 0 });
});

test("a call that throws submits nothing and frees its scratch and results", () => {
  const submit = vi.fn();
  const device = openCpu(() => ({ submit }));
  const x = device.array([1]);
  const { liveBytes } = device.memory();
  const body = (call) => {
    call.scratch(u32, 100);
    call.result(u32, [100], call.count());
    call.launch({ name: "early", groups: 1 });
    call.check("the other", null);
  };
  expect(() => runCall("broken", { x }, body)).toThrow(failure("argument", /broken: the other/));
  expect([device.memory().liveBytes, submit.mock.calls]).toEqual([liveBytes, []]);
});

test("a counted read gives the items as they were when it was called", async () => {
  const device = openCpu();
  const array = device.array(new Uint32Array(2 ** 17).fill(3));
  const reading = array.withCount(device.array([2], { dtype: u32 })).read();
  derive(array, array);
  device.runtime.upload(array.source.storage, new Uint8Array(8));
  array.dispose();
  expect([...(await reading)]).toEqual([3, 3]);
  expect(device.memory().liveBytes).toBe(256);
});
