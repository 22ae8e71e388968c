import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { describe, expect, test, vi } from "vitest";
import { failure } from "../../core/test/support.ts";
import { gpuDeviceOf, lazy, map, scan, sum, u32, zip } from "../src/index.ts";
import { installed, open } from "./backends.ts";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
const backends = await installed();
const upload = (device, ...items) => device.array(Uint32Array.from(items));
const itemsOf = async (array) => [...(await array.read())];
const reasonsOf = async (waits) => (await Promise.allSettled(waits)).map(({ reason }) => reason);

/** Every kind of wait, on work that is still queued. */
function startWaits(device) {
  const [x, count] = [upload(device, 1, 2), upload(device, 1)];
  const recording = device.record(() => scan(x.withCount(count)));
  const large = device.array(new Uint32Array(5 * 2 ** 20));
  const arrays = [scan(x), scan(x.withCount(count)), recording.replay(), zip({ x }), large.withCount(count), large];
  return [...arrays.map((array) => array.read()), device.idle()];
}

describe.for(backends)("%s", (backend) => {
  test("disposing the device, twice, rejects every pending wait and every later call", async () => {
    const device = await open(backend);
    device.onError = vi.fn();
    const x = upload(device, 1);
    const waits = [
      ...startWaits(device),
      device.compile(() => map(x, (item) => item.add(1))),
      device.time(() => scan(x)),
    ];
    device.dispose();
    device.dispose();
    waits.push(x.read(), device.idle());
    expect(await reasonsOf(waits)).toEqual(waits.map(() => failure("disposed")));
    expect(() => scan(x)).toThrow(failure("disposed"));
    x.dispose();
    device.trim();
    expect(device.onError).not.toHaveBeenCalled();
  });

  test("views, zips, lazy arrays and recordings outlive forgotten owners, and are freed in their turn", async () => {
    using device = await open(backend);
    const use = async () => {
      const sums = () => scan(upload(device, 1, 2, 3));
      const [view, zipped, reading] = [sums().slice(1), zip({ sums: sums() }), itemsOf(sums())];
      const mapped = lazy.map(sums(), (item) => item.add(1));
      const recording = ((x) => device.record(() => scan(x)))(sums());
      ((x) => device.record(() => scan(x)))(sums());
      const { liveBytes } = device.memory();
      await vi.waitUntil(() => (collect(), device.memory().liveBytes < liveBytes), 30_000);
      for (let dirty = 0; dirty < 20; dirty++) upload(device, 9, 9, 9);
      expect(await Promise.all([reading, ...[view, zipped.slice(2), mapped, recording.replay()].map(itemsOf)])).toEqual(
        [[1, 3, 6], [3, 6], [{ sums: 6 }], [2, 4, 7], [1, 4, 10]],
      );
    };
    await use();
    await vi.waitUntil(() => (collect(), device.memory().liveBytes === 0), 30_000);
  });
});

test("a callback that closes over a changing number keeps a bounded number of kernels", async () => {
  using device = await open("cpu");
  const release = vi.spyOn(device.runtime.backend, "release");
  const x = upload(device, 0);
  for (let step = 1; step <= 600; step++) map(x, (item) => item.add(step), { out: x });
  expect(await itemsOf(x)).toEqual([180_300]);
  expect(device.runtime.programs.compilations - release.mock.calls.length).toBe(512);
});

test("devices of one process work side by side, and outlast each other", async () => {
  const devices = await Promise.all([...backends, ...backends].map(open));
  const arrays = devices.map((device, index) => upload(device, index, 0));
  for (let round = 0; round < 50; round++) for (const x of arrays) scan(x, sum, { out: x });
  expect(() => zip({ first: arrays[0], second: arrays[backends.length] })).toThrow(failure("device"));
  for (const [index, device] of devices.entries()) {
    expect(await itemsOf(arrays[index])).toEqual([index, 50 * index]);
    device.dispose();
  }
});

describe.runIf(backends.includes("webgpu"))("WebGPU", () => {
  test("a loss in mid-pipeline rejects every wait, and later calls say so", async () => {
    using device = await open("webgpu");
    const x = device.array(new Uint32Array(2 ** 21));
    await x.read();
    const waits = startWaits(device);
    gpuDeviceOf(device).destroy();
    // The loss is not known yet.
    waits.push(...startWaits(device));
    expect(await reasonsOf(waits)).toEqual(waits.map(() => failure("device-lost")));
    expect(() => scan(x)).toThrow(failure("device-lost"));
    await expect(x.read()).rejects.toEqual(failure("device-lost"));
  });

  test("an allocation that fails late empties the pool, so that the same call then works", async () => {
    using device = await open("webgpu");
    const [gpu, x] = [gpuDeviceOf(device), upload(device, 1, 2, 3)];
    device.empty(u32, 1000).dispose();
    const createBuffer = gpu.createBuffer.bind(gpu);
    gpu.createBuffer = (wanted) =>
      createBuffer(device.memory().pooledBytes > 0 ? { ...wanted, size: 2 ** 40 } : wanted);
    const pipeline = () => device.scope(async () => itemsOf(scan(scan(x))));
    await expect(pipeline()).rejects.toEqual(failure("out-of-memory"));
    expect(await pipeline()).toEqual([1, 4, 10]);
  });
});
