import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { STAGING_BYTES } from "../src/queue/staging.ts";
import { hasDevice, stall, watchedBackend, wordsOf } from "./driver.ts";
import { assign, assignment } from "./kernels.ts";

const LARGE = 2.5 * STAGING_BYTES + 16;
const pattern = (bytes, seed) =>
  Buffer.from(new Uint32Array(bytes / 4).map((_, index) => Math.imul(index + seed, 0x9e3779b1)).buffer);

describe.runIf(hasDevice)("the OpenCL queue", () => {
  test("a launch sets only what changed", async () => {
    const { backend, calls } = watchedBackend();
    const [program, buffer] = [backend.compile(assign), backend.allocate(16)];
    const callsOf = (index, value) => {
      calls.length = 0;
      expect(backend.submit([assignment(program, buffer, index, value)])).toBeUndefined();
      return [...calls];
    };
    expect(callsOf(0, 0)).toEqual(["setKernelArg", "setKernelArg", "enqueueNDRangeKernel", "flush"]);
    expect(callsOf(0, 0)).toEqual(["enqueueNDRangeKernel", "flush"]);
    expect(callsOf(1, 0xffffffff)).toEqual(["setKernelArg", "enqueueNDRangeKernel", "flush"]);
    expect(await wordsOf(backend, buffer, 2)).toEqual([0, 0xffffffff]);
  });

  test("a new buffer is bound even if it has a freed one's handle", () => {
    const { backend, count } = watchedBackend();
    const [program, buffer] = [backend.compile(assign), backend.allocate(16)];
    backend.submit([assignment(program, buffer, 0, 1), assignment(program, { ...buffer }, 0, 1)]);
    expect(count("setKernelArg")).toBe(3);
  });

  test("transfers larger than the staging ring keep their place in the queue", async () => {
    const { backend } = watchedBackend();
    const [program, buffer] = [backend.compile(assign), backend.allocate(LARGE)];
    const last = LARGE / 4 - 1;
    const [first, second] = [pattern(LARGE, 1), pattern(LARGE - 8, 2)];
    backend.write(buffer, 0, first);
    const before = backend.read(buffer, 0, LARGE);
    backend.submit([assignment(program, buffer, last, 7)]);
    backend.write(buffer, 4, second);
    const after = backend.read(buffer, 4, LARGE - 4);
    backend.release(program);
    backend.free(buffer);
    expect(first.equals(new Uint8Array(await before))).toBe(true);
    expect(Buffer.concat([second, Buffer.of(7, 0, 0, 0)]).equals(new Uint8Array(await after))).toBe(true);
  });

  test("behind unfinished work, a write copies its data and waits for nothing", async () => {
    const { backend, faults, count } = watchedBackend();
    const [buffer, data] = [backend.allocate(LARGE), pattern(LARGE, 3)];
    const resume = stall(faults);
    const verdict = backend.write(buffer, 0, data);
    expect(count("waitForEvent") + count("finish")).toBe(0);
    data.fill(0);
    resume();
    await verdict;
    expect(pattern(LARGE, 3).equals(new Uint8Array(await backend.read(buffer, 0, LARGE)))).toBe(true);
  });

  test("thousands of overlapping reads share one waiting thread, and each sees its own moment", async () => {
    const { backend, faults, count } = watchedBackend();
    const [program, buffer] = [backend.compile(assign), backend.allocate(16_384)];
    const resume = stall(faults);
    const values = Array.from({ length: 3000 }, (_, index) => index);
    const reads = values.map(async (value) => {
      backend.submit([assignment(program, buffer, 0, value)]);
      return (await wordsOf(backend, buffer, 1 + ((value * 37) % 4096)))[0];
    });
    await expect.poll(() => count("waitForEventOffThread")).toBe(1);
    await setTimeout(5);
    expect(count("waitForEventOffThread")).toBe(1);
    resume();
    expect(await Promise.all(reads)).toEqual(values);
  });

  test("timed and plain dispatches stay in order, and only timing makes a profiling queue", async () => {
    const { backend, count } = watchedBackend();
    const [program, buffer] = [backend.compile(assign), backend.allocate(16)];
    const set = (value) => assignment(program, buffer, 0, value);
    backend.submit([set(0)]);
    expect(count("createCommandQueue")).toBe(1);
    const rounds = Array.from({ length: 20 }, async (_, round) => {
      const timed = backend.time(Array.from({ length: 1 + (round % 3) }, () => set(round)));
      const first = wordsOf(backend, buffer, 1);
      backend.submit([set(100 + round)]);
      const second = wordsOf(backend, buffer, 1);
      expect([await first, await second]).toEqual([[round], [100 + round]]);
      expect(await timed).toBeGreaterThan(0);
    });
    await Promise.all(rounds);
    expect(count("createCommandQueue")).toBe(2);
  });

  test("dispose lets transfers end, then releases every handle", async () => {
    const { backend, count } = watchedBackend({ disposes: true });
    const [program, buffer] = [backend.compile(assign), backend.allocate(LARGE)];
    const pending = [backend.time([assignment(program, buffer, 0, 5)]), backend.read(buffer, 0, LARGE)];
    backend.dispose();
    expect(new Uint32Array((await Promise.all(pending))[1])[0]).toBe(5);
    await expect.poll(() => count("releaseContext")).toBe(1);
    const events = ["enqueueNDRangeKernel", "enqueueReadBuffer", "enqueueMarkerWithWaitList", "retainEvent"];
    expect(count("releaseEvent")).toBe(events.reduce((sum, name) => sum + count(name), 0));
    expect(["releaseMemObject", "releaseCommandQueue", "releaseKernel", "releaseProgram"].map(count)).toEqual([
      2, 2, 1, 1,
    ]);
  });
});
