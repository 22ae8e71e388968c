import { describe, expect, test } from "vitest";
import { openWebGpu, webGpuBackend } from "../src/index.ts";
import { available, borrow, kernelOf, open, poke, readWords, run, zeros } from "./support.ts";

const withCode = (code) => expect.objectContaining({ name: "UpsweepError", code });
const launch = (program, ...buffers) => [{ program, groups: 1, buffers, args: [0, 1] }];
const endless = kernelOf([{ kind: "loop", body: [] }], { name: "endless" });

/** Makes the device fail, late, each buffer that `shouldFail` picks. */
const failing = (shouldFail) => (device) => ({
  createBuffer: (descriptor) =>
    device.createBuffer(shouldFail(descriptor) ? { ...descriptor, size: 2 ** 40 } : descriptor),
});

test("bad options are refused", async () => {
  for (const options of [{ limits: "best" }, { dawnFlags: "backend=null" }, { subgroup: false }])
    await expect(openWebGpu(options)).rejects.toEqual(withCode("argument"));
  expect(() => webGpuBackend(Promise.resolve())).toThrow(withCode("argument"));
});

describe.runIf(available)("failures", () => {
  test("everything that involves a failed allocation rejects, before and after the failure is known", async () => {
    const { backend } = await borrow({ features: ["timestamp-query"], overrides: failing(({ size }) => size === 48) });
    const [program, buffer] = [backend.compile(poke), backend.allocate(48)];
    for (let round = 0; round < 2; round++) {
      const results = await Promise.allSettled([
        backend.write(buffer, 0, new Uint8Array(4)),
        backend.submit(launch(program, buffer)),
        backend.time(launch(program, buffer)),
        backend.read(buffer, 0, 4),
      ]);
      expect(results.map(({ reason }) => reason?.code)).toEqual(zeros(4).fill("out-of-memory"));
    }
    expect(await run(backend, kernelOf([]), [1, 2, 3, 4])).toEqual([1, 2, 3, 4]);
  });

  test("the backend recovers when its own buffers fail to allocate", async () => {
    let scarce = false;
    const { backend } = await borrow({ overrides: failing(() => scarce) });
    const [program, buffer] = [backend.compile(poke), backend.allocate(16)];
    scarce = true;
    await expect(backend.submit(launch(program, buffer))).rejects.toEqual(withCode("out-of-memory"));
    await expect(backend.read(buffer, 0, 4)).rejects.toEqual(withCode("out-of-memory"));
    scarce = false;
    await backend.submit(launch(program, buffer));
    expect(await readWords(backend, buffer, 1)).toEqual([1]);
  });

  test("a failed compilation rejects with the compiler's message, unseen by the device's owner", async () => {
    const { backend, device } = await borrow();
    device.pushErrorScope("validation");
    const dispatches = launch(backend.compile(endless), backend.allocate(16));
    for (let round = 0; round < 2; round++) {
      await expect(backend.submit(dispatches)).rejects.toMatchObject({
        code: "compile",
        message: expect.stringMatching(/"endless".*loop does not exit/s),
      });
    }
    expect(await device.popErrorScope()).toBeNull();
  });

  test("work that WebGPU would skip is refused at once", async () => {
    const backend = await open();
    const { maxGroups, maxBufferBytes } = backend.capabilities;
    const buffer = backend.allocate(16);
    const twice = backend.compile(kernelOf([], { bindings: [...poke.bindings, ...poke.bindings] }));
    const [dispatch] = launch(backend.compile(poke), buffer);
    expect(() => backend.submit(launch(twice, buffer, buffer))).toThrow(withCode("argument"));
    expect(() => backend.submit([{ ...dispatch, groups: maxGroups + 1 }])).toThrow(withCode("limit"));
    expect(() => backend.allocate(maxBufferBytes + 16)).toThrow(withCode("out-of-memory"));
  });

  test("timing needs its feature", async () => {
    const { backend } = await borrow();
    await expect(backend.time([])).rejects.toEqual(withCode("unsupported"));
  });

  test("a lost device rejects waits and fails later calls", async () => {
    const { backend, device } = await borrow({ features: ["timestamp-query"] });
    const [program, buffer] = [backend.compile(poke), backend.allocate(16)];
    await backend.submit(launch(program, buffer));
    const waits = [...zeros(12).map(() => backend.read(buffer, 0, 4)), backend.time(launch(program, buffer))];
    device.destroy();
    const results = await Promise.allSettled([...waits, backend.finish(), backend.read(buffer, 0, 4)]);
    expect(new Set(results.map(({ reason }) => reason?.code))).toEqual(new Set(["device-lost"]));
    expect(() => backend.allocate(16)).toThrow(withCode("device-lost"));
    expect(() => backend.compile(poke)).toThrow(withCode("device-lost"));
    expect(() => backend.submit(launch(program, buffer))).toThrow(withCode("device-lost"));
    backend.free(buffer);
    backend.dispose();
  });

  test("disposal ends pending reads and leaves a borrowed device working", async () => {
    const { backend, device } = await borrow();
    const buffer = backend.allocate(16);
    device.pushErrorScope("validation");
    const reads = zeros(12).map(() => backend.read(buffer, 0, 4));
    backend.dispose();
    const results = await Promise.allSettled(reads);
    expect(new Set(results.map(({ reason }) => reason?.code))).toEqual(new Set(["disposed"]));
    expect(await device.popErrorScope()).toBeNull();
    expect(await run(webGpuBackend(device), kernelOf([]), [1, 2, 3, 4])).toEqual([1, 2, 3, 4]);
  });
});
