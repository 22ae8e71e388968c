import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { u32, u8, UpsweepError, zip } from "../src/index.ts";
import { failure, openCpu } from "./support.ts";

const NOTHING = { liveBytes: 0, pooledBytes: 0 };

test("a disposed buffer is reused, and trim returns it to the driver", () => {
  const free = vi.fn();
  const device = openCpu(() => ({ free }));
  for (const length of [1024, 1020]) device.empty(u32, length).dispose();
  expect(device.memory()).toEqual({ liveBytes: 0, pooledBytes: 4096 });
  device.trim();
  expect([device.memory(), free.mock.calls.length]).toEqual([NOTHING, 1]);
});

test("ever-changing sizes do not grow the pool without bound", () => {
  const device = openCpu(() => ({ allocate: () => ({}), free: () => {} }));
  for (let megabytes = 1; megabytes <= 200; megabytes++) device.empty(u8, megabytes * 2 ** 20).dispose();
  expect(device.memory().pooledBytes).toBeLessThanOrEqual(207 * 2 ** 20);
});

test("the pool is emptied before an allocation is given up", () => {
  let room = 2048;
  const device = openCpu(() => ({
    allocate(bytes) {
      if (bytes > room) throw new UpsweepError("out-of-memory", "Full.");
      room -= bytes;
      return { bytes };
    },
    free: ({ bytes }) => void (room += bytes),
  }));
  device.empty(u8, 1024).dispose();
  device.empty(u8, 2048);
  expect(() => device.empty(u8, 1)).toThrow(failure("out-of-memory"));
  expect(device.memory()).toEqual({ liveBytes: 2048, pooledBytes: 0 });
});

test("disposing a view frees nothing, and disposing the owner ends its views", async () => {
  const device = openCpu();
  const array = device.array([1, 2, 3]);
  array.slice(1).dispose();
  const [view, pairs, reading] = [array.slice(1), zip({ array }), array.read()];
  array.dispose();
  array.dispose();
  expect(device.memory().liveBytes).toBe(0);
  device.array([7, 8, 9]);
  expect([...(await reading)]).toEqual([1, 2, 3]);
  for (const gone of [array, view, pairs]) await expect(gone.read()).rejects.toEqual(failure("disposed"));
});

test("a disposed device rejects pending reads and refuses new work", async () => {
  const dispose = vi.fn();
  const device = openCpu(() => ({ dispose }));
  const reading = device.array([1]).read();
  device.dispose();
  device.dispose();
  await expect(reading).rejects.toEqual(failure("disposed", /device/));
  expect(() => device.array([1])).toThrow(failure("disposed"));
  expect([device.memory(), dispose.mock.calls.length]).toEqual([NOTHING, 1]);
});

test("a scope keeps what its result can reach, and hands that to the outer scope", () => {
  const device = openCpu();
  const made = [];
  const make = () => made[made.push(device.array([1], { dtype: u32 })) - 1];
  const disposed = () => made.map((array) => array.disposed);
  device.scope(() => {
    device.scope(
      () => (make(), { list: [make().slice(0)], map: new Map([[0, zip({ a: make().withCount(make()) })]]) }),
    );
    expect(disposed()).toEqual([true, false, false, false]);
  });
  expect(disposed()).toEqual([true, true, true, true]);
});

test("a scope keeps the counts of every column of a zip that it returns", async () => {
  const device = openCpu();
  const column = () => device.array([5, 6]).withCount(device.array([1], { dtype: u32 }));
  expect(await device.scope(() => zip({ a: column(), b: column() })).read()).toEqual([{ a: 5, b: 5 }]);
});

test("a scope that throws or is async frees its arrays when it ends", async () => {
  const device = openCpu();
  expect(() => device.scope(() => device.array([1]).reshape([2]))).toThrow(failure("shape"));
  expect([...(await device.scope(async () => device.array([4]).read()))]).toEqual([4]);
  await expect(device.scope(async () => device.array([1]).reshape([2]))).rejects.toEqual(failure("shape"));
  expect(device.memory().liveBytes).toBe(0);
});

test("a forgotten array is freed when collected, but not while a view of it lives", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const device = openCpu();
  const view = device.array([1, 2]).slice(1);
  const { liveBytes } = device.memory();
  device.empty(u8, 10_000);
  await vi.waitUntil(() => (collect(), device.memory().liveBytes === liveBytes), 30_000);
  expect([...(await view.read())]).toEqual([2]);
});
