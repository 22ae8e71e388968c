// Hand-written IR, and devices that the tests own.
import { findFault } from "@upsweep/ir";
import { onTestFinished } from "vitest";
import { openWebGpu, webGpuBackend } from "../src/index.ts";
import { loadGpu } from "../src/platform/node.ts";

export const available = await openWebGpu().then(
  (backend) => (backend.dispose(), true),
  () => false,
);

export const register = (id, type = "u32") => ({ id, type });
export const registers = (first, count) => Array.from({ length: count }, (_, index) => register(first + index));
export const constant = (value) => ({ value, type: "u32" });
export const storage = (index) => ({ space: "storage", index });
export const workgroup = (index) => ({ space: "workgroup", index });
export const compute = (result, operation, ...args) => ({ kind: "compute", result, operation, args });
export const load = (results, memory, index) => ({ kind: "load", results, memory, index });
export const store = (memory, index, values, ownsQuad = false) => ({ kind: "store", memory, index, values, ownsQuad });
export const atomic = (operation, memory, index, value, result?) => ({
  kind: "atomic",
  operation,
  memory,
  index,
  value,
  result,
});
export const when = (condition, ...body) => ({ kind: "if", condition, body, otherwise: [] });
export const barrier = { kind: "barrier", storage: false };

export function kernelOf(body, fields = {}) {
  const kernel = {
    name: "test",
    threads: 1,
    residentGroups: undefined,
    bindings: [{ name: "out", writable: true }],
    argumentCount: 0,
    workgroupArrays: [],
    privateArrays: [],
    body,
    ...fields,
  };
  const fault = findFault(kernel);
  if (fault !== undefined) throw new Error(fault);
  return kernel;
}

/** Stores its second argument at the index that is its first. */
export const poke = kernelOf(
  [
    { kind: "argument", result: register(0), index: 0 },
    { kind: "argument", result: register(1), index: 1 },
    store(storage(0), register(0), [register(1)]),
  ],
  { argumentCount: 2 },
);

export async function open(options?) {
  const backend = await openWebGpu(options);
  onTestFinished(() => backend.dispose());
  return backend;
}

/** A backend on a device with default limits, and the names of the device's methods that it has called. */
export async function borrow({ features = [], overrides = () => ({}) } = {}) {
  const adapter = await (await loadGpu([])).requestAdapter();
  const device = await adapter.requestDevice({
    requiredFeatures: features.filter((feature) => adapter.features.has(feature)),
  });
  onTestFinished(() => device.destroy());
  const calls = [];
  const replaced = overrides(device);
  const watched = new Proxy(device, {
    get(_, name) {
      const member = replaced[name] ?? device[name];
      return typeof member === "function" ? (...args) => (calls.push(name), member.apply(device, args)) : member;
    },
  });
  return { device, backend: webGpuBackend(watched), calls };
}

export async function readWords(backend, buffer, count) {
  return [...new Uint32Array(await backend.read(buffer, 0, 4 * count))];
}

/** Runs one workgroup on buffers of the given words, and gives the words of the last. */
export async function run(backend, kernel, ...contents) {
  const buffers = contents.map((words) => backend.allocate(4 * words.length));
  for (const [index, words] of contents.entries())
    await backend.write(buffers[index], 0, new Uint8Array(Uint32Array.from(words).buffer));
  await backend.submit([{ program: backend.compile(kernel), groups: 1, buffers, args: [] }]);
  return readWords(backend, buffers.at(-1), contents.at(-1).length);
}

export const zeros = (count) => Array.from({ length: count }, () => 0);
