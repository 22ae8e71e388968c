import { openDevice, u32 } from "@upsweep/core";
import { describe, expect, onTestFinished, test } from "vitest";
import { scan } from "../../device-primitives/src/index.ts";
import { chooseDevice, listDevices } from "../src/driver/devices.ts";
import { queryNumber } from "../src/driver/info.ts";
import { clBufferOf, clHandlesOf, openClBackend, wrapClBuffer } from "../src/index.ts";
import { STAGING_BYTES } from "../src/queue/staging.ts";
import { driver as cl, hasDevice, watchedBackend } from "./driver.ts";

const failure = (code, pattern) => expect.objectContaining({ code, message: expect.stringMatching(pattern) });
const [READ_WRITE, READ_ONLY, COPY_HOST_PTR, MEM_REFERENCE_COUNT, OUT_OF_ORDER] = [1, 4, 32, 0x1105, 1];

function application() {
  const { handle } = chooseDevice(listDevices(cl));
  const context = cl.createContext(null, 1, [handle], null, null);
  const queue = cl.createCommandQueue(context, handle, 0);
  onTestFinished(() => void (cl.finish(queue), cl.releaseCommandQueue(queue), cl.releaseContext(context)));
  const bufferOf = (words, flags = READ_WRITE) =>
    cl.createBuffer(context, flags | COPY_HOST_PTR, 4 * words.length, Uint32Array.from(words));
  return { handle, context, queue, bufferOf };
}

function readOn(queue, buffer, count, offset = 0) {
  const words = new Uint32Array(count);
  expect(cl.enqueueReadBuffer(queue, buffer, 1, offset, 4 * count, words, 0, null, null)).toBe(0);
  return [...words];
}

describe.runIf(hasDevice)("OpenCL interop", { timeout: 60_000 }, () => {
  test("work on a borrowed queue and buffer is in order with the application's, timed or not", async () => {
    const { queue, bufferOf } = application();
    const buffer = bufferOf([9, 1, 1, 1, 1]);
    const device = openDevice(await openClBackend({ queue }));
    const wrap = (options) => wrapClBuffer(device, buffer, { dtype: u32, ...options });
    scan(wrap({ offset: 1 }), undefined, { out: wrap({ shape: 4 }) });
    expect(readOn(queue, buffer, 5)).toEqual([1, 2, 3, 4, 1]);
    const timing = device.time(() => scan(wrap({}), undefined, { out: wrap({}) }));
    expect(readOn(queue, buffer, 5)).toEqual([1, 3, 6, 10, 11]);
    await timing;
    device.dispose();
    const references = () => queryNumber((...answer) => cl.getMemObjectInfo(buffer, MEM_REFERENCE_COUNT, ...answer));
    await expect.poll(references).toBe(1);
    expect(readOn(queue, buffer, 1)).toEqual([1]);
  });

  test("the application's commands do not overtake a large upload", async () => {
    const { context } = application();
    using device = openDevice(await openClBackend({ context }));
    const x = device.empty(u32, STAGING_BYTES);
    const reading = x.read();
    x.write(new Uint32Array(x.length).fill(1));
    const { buffer, offset } = clBufferOf(x.slice(-1));
    const handles = clHandlesOf(device);
    expect([handles.context, readOn(handles.queue, buffer, 1, offset)]).toEqual([context, [1]]);
    const again = x.read();
    x.write(new Uint32Array(x.length).fill(2));
    expect(readOn(handles.queue, buffer, 1, offset)).toEqual([2]);
    expect([(await reading).length, (await again).at(-1)]).toEqual([x.length, 1]);
    x.dispose();
    expect(device.memory()).toEqual({ liveBytes: 0, pooledBytes: 0 });
  });

  test("objects that cannot serve are refused", async () => {
    const { handle, context, queue, bufferOf } = application();
    using device = openDevice(await openClBackend({ context, queue }));
    const wrap = (buffer, options?) => () => wrapClBuffer(device, buffer, { dtype: u32, ...options });
    expect(wrap(bufferOf([1], READ_ONLY))).toThrow(failure("argument", /CL_MEM_READ_ONLY/));
    expect(wrap(bufferOf([1]), { shape: 2 })).toThrow(failure("shape", /size is 4/));
    expect(wrap(application().bufferOf([1]))).toThrow(failure("device", /another context/));
    expect(wrap(7)).toThrow(failure("argument", /bigint/));
    const mapped = bufferOf([1]);
    cl.enqueueMapBuffer(queue, mapped, 1, 1, 0, 4, 0, null, null);
    expect(wrap(mapped)).toThrow(failure("argument", /mapped/));
    const unordered = cl.createCommandQueue(context, handle, OUT_OF_ORDER);
    await expect(openClBackend({ queue: unordered })).rejects.toEqual(failure("argument", /OUT_OF_ORDER/));
    await expect(openClBackend({ queue, context: application().context })).rejects.toEqual(
      failure("device", /context/),
    );
    await expect(openClBackend({})).rejects.toEqual(failure("argument", /context/));
  });

  test("the new kernels of a call are one build", async () => {
    const { backend, count } = watchedBackend({ disposes: true });
    using device = openDevice(backend);
    const sums = await scan(device.array(new Uint32Array(2 ** 19).fill(1))).read();
    expect([sums.at(-1), count("buildProgram"), count("createKernel")]).toEqual([2 ** 19, 1, 2]);
  });

  test("compiling ahead builds off the thread, and rejects if the device goes meanwhile", async () => {
    const { backend, count } = watchedBackend({ disposes: true });
    const device = openDevice(backend);
    const x = device.array(Uint32Array.of(1, 2));
    await device.compile(() => scan(x));
    expect([...(await scan(x).read())]).toEqual([1, 3]);
    expect([count("buildProgram"), count("buildProgramOffThread") > 0]).toEqual([0, true]);
    const compiling = device.compile(() => scan(x, undefined, { exclusive: true }));
    await new Promise(setImmediate);
    device.dispose();
    await expect(compiling).rejects.toEqual(failure("disposed", /disposed/));
  });
});
