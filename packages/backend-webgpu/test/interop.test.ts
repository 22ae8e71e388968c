import { openDevice, record, u32, u64, u8 } from "@upsweep/core";
import { describe, expect, onTestFinished, test } from "vitest";
import { cpuBackend } from "../../backend-cpu/src/index.ts";
import { filter, reduce, scan, sort, writeCount } from "../../device-primitives/src/index.ts";
import { uniform } from "../../kernel/src/index.ts";
import { COPY_DST, COPY_SRC, INDIRECT, STORAGE } from "../src/flags.ts";
import { gpuBufferOf, replayInto, wrapGpuBuffer } from "../src/index.ts";
import { available, borrow } from "./support.ts";

const failure = (code, pattern) => expect.objectContaining({ code, message: expect.stringMatching(pattern) });
const itemsOf = async (array) => [...(await array.read())];
const EVERY_USAGE = STORAGE | COPY_SRC | COPY_DST;

/** An application at the default limits. Its own error scope must stay empty. */
async function application() {
  const { device: gpu, backend, calls } = await borrow();
  const device = openDevice(backend);
  gpu.pushErrorScope("validation");
  onTestFinished(async () => {
    device.dispose();
    expect((await gpu.popErrorScope())?.message).toBeUndefined();
  });
  const bufferOf = (words, usage = EVERY_USAGE) => {
    const buffer = gpu.createBuffer({ size: 4 * words.length, usage, mappedAtCreation: true });
    new Uint32Array(buffer.getMappedRange()).set(words);
    buffer.unmap();
    return buffer;
  };
  const wrap = (buffer, options?) => wrapGpuBuffer(device, buffer, { dtype: u32, ...options });
  const submit = (encoder) => gpu.queue.submit([encoder.finish()]);
  return { gpu, device, calls, bufferOf, wrap, submit };
}

describe.runIf(available)("borrowed buffers", { timeout: 60_000 }, () => {
  test.for([0, 3])("keep their tail at the offset %d, and outlive the array", async (offset) => {
    const { bufferOf, wrap } = await application();
    const buffer = bufferOf(Array.from({ length: 9003 }, () => 1));
    using x = wrap(buffer, { offset });
    expect(await itemsOf(reduce(x))).toEqual([9003 - offset]);
    scan(x, undefined, { out: x });
    x.dispose();
    const expected = Array.from({ length: 9003 }, (_, index) => Math.max(1, index + 1 - offset));
    expect(await itemsOf(wrap(buffer))).toEqual(expected);
  });

  test("give a count from their last word to wide items in the same buffer", async () => {
    const { bufferOf, wrap } = await application();
    const buffer = bufferOf([5, 0, 4, 0, 2]);
    const [x, count] = [wrap(buffer, { dtype: u64 }), wrap(buffer, { offset: 4 })];
    const pairs = wrap(buffer, { dtype: record({ a: u32, b: u32, c: u32, d: u32 }) });
    expect(await itemsOf(sort(x.withCount(count)))).toEqual([4n, 5n]);
    expect((await filter(pairs, ({ a }) => a.gt(count.at(0)).and(count.at(0).eq(2))).read()).length).toBe(1);
  });

  test("wrapped twice are seen to overlap", async () => {
    const { bufferOf, wrap } = await application();
    const buffer = bufferOf(Array.from({ length: 20_004 }, () => 1));
    const sums = scan(wrap(buffer, { shape: 20_000 }), undefined, { out: wrap(buffer, { offset: 4 }) });
    expect(await itemsOf(sums)).toEqual(Array.from({ length: 20_000 }, (_, index) => index + 1));
  });

  test("that cannot serve are refused by flag or size", async () => {
    const { gpu, bufferOf, wrap } = await application();
    expect(() => wrap(bufferOf([1], COPY_SRC))).toThrow(failure("argument", /STORAGE/));
    await expect(wrap(bufferOf([1], STORAGE)).read()).rejects.toEqual(failure("argument", /COPY_SRC/));
    expect(() => wrap(bufferOf([1], STORAGE)).write([2])).toThrow(failure("argument", /COPY_DST/));
    expect(() => wrap(bufferOf([1, 2]), { offset: 1, shape: 2 })).toThrow(failure("shape", /12 bytes.* size is 8/));
    expect(() => wrap(gpu.createBuffer({ size: 6, usage: STORAGE }), { dtype: u8 })).toThrow(
      failure("shape", /8 bytes/),
    );
    expect(() => wrap(bufferOf([1]), { offset: -1 })).toThrow(failure("argument", /offset/));
    const mapped = gpu.createBuffer({ size: 4, usage: STORAGE, mappedAtCreation: true });
    expect(() => wrap(mapped)).toThrow(failure("argument", /unmap/));
    expect(() => wrap(new Uint32Array(1))).toThrow(failure("argument", /GPUBuffer/));
    const cpu = openDevice(cpuBackend());
    expect(() => wrapGpuBuffer(cpu, mapped, { dtype: u32 })).toThrow(failure("device", /cpu/));
    expect(() => gpuBufferOf(cpu.empty(u32, 1))).toThrow(failure("device", /cpu/));
  });

  test("past the binding limit serve up to it", async () => {
    const { gpu, wrap } = await application();
    const huge = gpu.createBuffer({ size: 2 ** 27 + 16, usage: EVERY_USAGE });
    expect(() => wrap(huge)).toThrow(failure("limit", /134217728.*maxStorageBufferBindingSize/));
    const last = wrap(huge, { offset: 2 ** 25 - 2, shape: 2 });
    last.write([3, 4]);
    expect(await itemsOf(reduce(last))).toEqual([7]);
  });

  test("that the application destroyed fail the read", async () => {
    const { bufferOf, wrap } = await application();
    const buffer = bufferOf([1, 2]);
    const x = wrap(buffer);
    for (const _ of [1, 2]) await reduce(x).read();
    buffer.destroy();
    await expect(reduce(x).read()).rejects.toEqual(failure("argument", /destroyed/));
  });
});

describe.runIf(available)("our buffers", { timeout: 60_000 }, () => {
  test("are the same storage when wrapped, and are never pooled once handed out", async () => {
    const { gpu, device, wrap } = await application();
    const x = device.array(Uint32Array.of(1, 2, 3));
    const { buffer, offset, size } = gpuBufferOf(x.slice(1));
    expect([offset, size]).toEqual([4, 8]);
    gpu.queue.writeBuffer(buffer, offset, Uint32Array.of(7));
    expect(await itemsOf(x)).toEqual([1, 7, 3]);
    device.scope(() => expect(wrap(buffer).regions()[0].storage).toBe(x.regions()[0].storage));
    x.dispose();
    expect(device.memory()).toEqual({ liveBytes: 0, pooledBytes: 0 });
  });

  test("take large uploads through pages that are reused", async () => {
    const { device, calls } = await application();
    const x = device.empty(u32, 2 ** 22 + 2 ** 20 + 5);
    for (const seed of [1, 2]) {
      const items = new Uint32Array(x.length).map((_, index) => index * seed);
      calls.length = 0;
      x.write(items);
      const pagesMade = calls.filter((name) => name === "createBuffer").length;
      expect(Buffer.compare(await x.readBytes(), new Uint8Array(items.buffer))).toBe(0);
      expect(pagesMade).toBe(seed === 1 ? 2 : 0);
    }
  });
});

describe.runIf(available)("the application's encoder", { timeout: 60_000 }, () => {
  test("takes several replays, each with its own uniforms, and their counts for indirect draws", async () => {
    const { gpu, device, bufferOf, wrap, submit } = await application();
    const [draw, copies] = [bufferOf([6, 0, 0, 0], EVERY_USAGE | INDIRECT), bufferOf([0, 0, 0])];
    const [x, bound] = [wrap(bufferOf([5, 1, 4, 2, 3])), uniform(0)];
    const cull = device.record(() => filter(x, (item) => item.gt(bound)));
    const count = device.record(() => writeCount(cull.result, wrap(draw, { offset: 1, shape: 1 })));
    const encoder = gpu.createCommandEncoder();
    for (const [index, value] of [1, 4, 2].entries()) {
      bound.set(value);
      replayInto(encoder, cull);
      replayInto(encoder, count);
      encoder.copyBufferToBuffer(draw, 4, copies, 4 * index, 4);
    }
    submit(encoder);
    expect(await itemsOf(wrap(copies))).toEqual([4, 1, 3]);
    expect(await itemsOf(wrap(draw))).toEqual([6, 3, 0, 0]);
    bound.set(3);
    expect(await itemsOf(cull.replay())).toEqual([5, 4]);
  });

  test("is not submitted, and its results cannot be read or used until it is", async () => {
    const { gpu, device, submit } = await application();
    const x = device.array(Uint32Array.of(1, 2));
    const recording = device.record(() => scan(x));
    const total = device.record(() => reduce(recording.result));
    recording.replay();
    const encoder = gpu.createCommandEncoder();
    const sums = replayInto(encoder, recording);
    const early = [reduce(sums), total.replay()];
    await expect(sums.read()).rejects.toEqual(failure("argument", /not submitted/));
    await device.idle();
    submit(encoder);
    expect(await itemsOf(sums)).toEqual([1, 3]);
    for (const array of early) await expect(array.read()).rejects.toEqual(failure("argument", /not submitted/));
  });

  test("brings a fault to onError with no wait, and the next frame is clean", async () => {
    const { gpu, device, bufferOf, wrap, submit } = await application();
    const count = bufferOf([9]);
    const x = wrap(bufferOf([3, 1, 2])).withCount(wrap(count));
    const recording = device.record(() => scan(x, undefined, { out: x }));
    const frame = () => {
      const encoder = gpu.createCommandEncoder();
      replayInto(encoder, recording);
      submit(encoder);
    };
    const reported = new Promise((resolve) => (device.onError = resolve));
    frame();
    expect(await reported).toEqual(failure("argument", /count 9/));
    await expect(recording.result.read()).rejects.toEqual(failure("argument", /count 9/));
    gpu.queue.writeBuffer(count, 0, Uint32Array.of(2));
    frame();
    expect(await itemsOf(recording.result)).toEqual([3, 4]);
  });

  test("may be submitted just after the recording is disposed", async () => {
    const { gpu, device, bufferOf, wrap, submit } = await application();
    const x = wrap(bufferOf([3, 1, 2]));
    const encoder = gpu.createCommandEncoder();
    const recording = device.record(() => scan(scan(x), undefined, { out: x }));
    replayInto(encoder, recording);
    recording.dispose();
    submit(encoder);
    expect(await itemsOf(x)).toEqual([3, 7, 13]);
    await device.idle();
    expect(device.memory().liveBytes).toBe(0);
  });

  test("and our queue get warm replays that create only encoders", async () => {
    const { gpu, device, calls, submit } = await application();
    const [x, bound] = [device.array(Uint32Array.of(1, 2, 3)), uniform(0)];
    const body = () => filter(x.withCount(x.count), (item) => item.gt(bound));
    await device.compile(body);
    expect(calls).toContain("createComputePipelineAsync");
    const recording = device.record(body);
    expect(calls).not.toContain("createComputePipeline");
    // Read pages are pooled, and how many checks of one frame overlap those of the next depends on timing.
    await Promise.all(Array.from({ length: 8 }, () => x.read()));
    for (const frame of [0, 1, 2, 3]) {
      if (frame === 2) calls.length = 0;
      bound.set(frame);
      recording.replay();
      const encoder = gpu.createCommandEncoder();
      replayInto(encoder, recording);
      submit(encoder);
      await device.idle();
    }
    expect([...new Set(calls)]).toEqual(["createCommandEncoder"]);
  });
});
