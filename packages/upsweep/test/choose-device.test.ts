import { cpuBackend } from "@upsweep/backend-cpu";
import { describe, expect, test, vi } from "vitest";
import { chooseDevice } from "../src/choose-device.ts";
import { UpsweepError } from "../src/index.ts";

/** Drivers that give a GPU of the named vendor, a `software` device, or are `missing`. */
function machine(vendors) {
  const disposed = [];
  const driver = (backend) =>
    vi.fn(async () => {
      const vendor = vendors[backend];
      if (vendor === "missing") throw new UpsweepError("unsupported", `Install ${backend}.`);
      const base = cpuBackend();
      const facts = { backend, name: vendor, software: vendor === "software" };
      const capabilities = { ...base.capabilities, vendor };
      return { ...base, ...facts, capabilities, dispose: () => disposed.push(backend) };
    });
  return { drivers: { opencl: driver("opencl"), webgpu: driver("webgpu") }, disposed };
}

describe("with no backend named", () => {
  test.each([
    ["nvidia", "nvidia", "opencl", []],
    ["amd", "amd", "opencl", ["webgpu"]],
    ["intel", "intel", "opencl", ["webgpu"]],
    ["intel", "amd", "webgpu", ["opencl"]],
    ["amd", "nvidia", "webgpu", ["opencl"]],
    ["intel", "software", "opencl", ["webgpu"]],
    ["intel", "missing", "opencl", []],
    ["software", "intel", "webgpu", ["opencl"]],
    ["missing", "apple", "webgpu", []],
    ["software", "software", "cpu", ["opencl", "webgpu"]],
    ["missing", "missing", "cpu", []],
  ])("OpenCL %s and WebGPU %s give %s", async (opencl, webgpu, chosen, closed) => {
    const { drivers, disposed } = machine({ opencl, webgpu });
    const { info } = await chooseDevice(drivers, {});
    expect(info.backend).toBe(chosen);
    expect(info.passedOver.map(({ backend }) => backend)).toEqual(
      ["opencl", "webgpu"].filter((name) => name !== chosen),
    );
    expect(disposed).toEqual(closed);
  });

  test("WebGPU is not started once OpenCL has a card that nothing outranks", async () => {
    const { drivers } = machine({ opencl: "nvidia", webgpu: "nvidia" });
    await chooseDevice(drivers, {});
    expect(drivers.webgpu).not.toHaveBeenCalled();
  });

  test("the reasons say what to do", async () => {
    const { info } = await chooseDevice(machine({ opencl: "missing", webgpu: "software" }).drivers, {});
    expect(info.passedOver).toEqual([
      { backend: "opencl", reason: "Install opencl." },
      { backend: "webgpu", reason: expect.stringContaining('{ backend: "webgpu" }') },
    ]);
  });
});

describe("with a backend named", () => {
  test.each(["opencl", "webgpu", "cpu"])("%s starts no other driver, and may be software", async (backend) => {
    const { drivers } = machine({ opencl: "software", webgpu: "software" });
    expect((await chooseDevice(drivers, { backend })).info).toMatchObject({ backend, passedOver: [] });
    for (const [name, open] of Object.entries(drivers)) expect(open).toHaveBeenCalledTimes(name === backend ? 1 : 0);
  });

  test("a missing one says what to install", async () => {
    const { drivers } = machine({ opencl: "missing", webgpu: "nvidia" });
    const failure = { code: "unsupported", message: "Install opencl." };
    await expect(chooseDevice(drivers, { backend: "opencl" })).rejects.toMatchObject(failure);
  });

  test("a backend object is taken over", async () => {
    const { drivers, disposed } = machine({ opencl: "software" });
    const device = await chooseDevice(drivers, { backend: await drivers.opencl() });
    device.dispose();
    expect(disposed).toEqual(["opencl"]);
  });

  test.each([
    [{ backend: "cuda" }, '"cuda"'],
    [{ backend: null }, "null"],
    [{ backend: {} }, "backend object"],
    [{ backend: Promise.resolve() }, "Await it"],
    [{ backnd: "cpu" }, '"backnd"'],
    ["cpu", "must be an object"],
  ])("%j is refused", async (options, text) => {
    const failure = { code: "argument", message: expect.stringContaining(text) };
    await expect(chooseDevice(machine({}).drivers, options)).rejects.toMatchObject(failure);
  });
});
