import { openDevice } from "@upsweep/core";
import { describe, expect, test } from "vitest";
import { openOpenCl } from "../src/index.ts";
import { STAGING_BYTES } from "../src/queue/staging.ts";
import { hasDevice, watchedBackend, wordsOf } from "./driver.ts";
import { assign, assignment, kernelWith, put, word } from "./kernels.ts";

const ALLOCATION_FAILURE = -4;
const OUT_OF_RESOURCES = -5;
const failure = (code, text = "") => expect.objectContaining({ code, message: expect.stringContaining(text) });

test("a misspelt option is refused", async () => {
  await expect(openOpenCl({ subgroup: false })).rejects.toEqual(failure("argument", "subgroups"));
});

describe.runIf(hasDevice)("OpenCL failures", () => {
  test("a name that matches no device lists those there are", async () => {
    const { backend } = watchedBackend();
    await expect(openOpenCl({ device: "abacus" })).rejects.toEqual(failure("unsupported", backend.name));
  });

  test("a failed build carries the log", () => {
    const { backend } = watchedBackend();
    expect(() => backend.compile(kernelWith([put(word(0), word(99))]))).toThrow(failure("compile", "v99"));
  });

  test("a kernel with more threads than it can run with is refused", () => {
    const { backend } = watchedBackend();
    expect(() => backend.compile({ ...assign, threads: 16_384 })).toThrow(failure("limit", "16384 threads"));
  });

  test("an allocation that fails on first use fails at once and leaks nothing", () => {
    const { backend, faults, count } = watchedBackend();
    expect(() => backend.allocate(2 ** 50)).toThrow(failure("out-of-memory"));
    faults.enqueueMigrateMemObjects = () => ALLOCATION_FAILURE;
    expect(() => backend.allocate(16)).toThrow(failure("out-of-memory"));
    expect(count("releaseMemObject")).toBe(1);
  });

  test("an allocation waits for freed memory that queued work still holds", () => {
    const { backend, faults, count } = watchedBackend();
    backend.free(backend.allocate(16));
    faults.enqueueMigrateMemObjects = () => (count("finish") === 0 ? ALLOCATION_FAILURE : 0);
    expect(() => backend.allocate(16)).not.toThrow();
  });

  test("a launch that runs out of memory is rejected, and the device goes on", async () => {
    const { backend, faults } = watchedBackend();
    const [program, buffer] = [backend.compile(assign), backend.allocate(16)];
    faults.enqueueNDRangeKernel = () => ALLOCATION_FAILURE;
    await expect(backend.submit([assignment(program, buffer, 0, 1)])).rejects.toEqual(failure("out-of-memory"));
    await expect(backend.time([assignment(program, buffer, 0, 1)])).rejects.toEqual(failure("out-of-memory"));
    delete faults.enqueueNDRangeKernel;
    backend.submit([assignment(program, buffer, 0, 2)]);
    expect(await wordsOf(backend, buffer, 1)).toEqual([2]);
  });

  test("an array whose upload ran out of memory cannot be read", async () => {
    const { backend, faults } = watchedBackend({ disposes: true });
    using device = openDevice(backend);
    device.onError = () => {};
    faults.enqueueWriteBuffer = () => ALLOCATION_FAILURE;
    await expect(device.array(Uint32Array.of(1, 2)).read()).rejects.toEqual(failure("out-of-memory"));
  });

  test.for([
    ["an event's status", { getEventInfo: (_event, _name, _bytes, status) => ((status[0] = OUT_OF_RESOURCES), 0) }],
    ["a wait", { waitForEvent: () => -9999, waitForEventOffThread: async () => -9999 }],
    ["the queue", { enqueueMarkerWithWaitList: () => OUT_OF_RESOURCES }],
  ])("failure of %s rejects all pending and later work", async ([, broken]) => {
    const { backend, faults } = watchedBackend();
    const buffer = backend.allocate(2 * STAGING_BYTES);
    const pending = [backend.read(buffer, 0, 16)];
    Object.assign(faults, broken);
    pending.push(backend.finish(), backend.read(buffer, 0, 2 * STAGING_BYTES), backend.finish());
    const outcomes = Promise.allSettled(pending);
    expect((await outcomes).map(({ reason }) => reason)).toEqual(pending.map(() => failure("device-lost")));
    for (const name of Object.keys(faults)) delete faults[name];
    await expect(backend.read(buffer, 0, 16)).rejects.toEqual(failure("device-lost"));
    await expect(backend.write(buffer, 0, new Uint8Array(4))).rejects.toEqual(failure("device-lost"));
  });
});
