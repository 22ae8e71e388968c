// What each published package may use.

const CHAIN = ["ir", "core", "kernel", "collective", "block-primitives", "device-primitives"].map(
  (name) => `@upsweep/${name}`,
);
const BACKENDS = ["webgpu", "opencl", "cpu"].map((name) => `@upsweep/backend-${name}`);
const BELOW_BACKENDS = CHAIN.slice(0, 2);

/** Stands for all of Node's own modules. A package without it must also run in browsers. */
export const NODE = "node:";

/** By package name. A package that is missing here fails the check. */
export const ALLOWED: Readonly<Record<string, readonly string[]>> = {
  ...Object.fromEntries(CHAIN.map((name, index) => [name, CHAIN.slice(0, index)])),
  "@upsweep/backend-webgpu": [...BELOW_BACKENDS, "webgpu"],
  "@upsweep/backend-opencl": [...BELOW_BACKENDS, "koffi", NODE],
  "@upsweep/backend-cpu": BELOW_BACKENDS,
  "@upsweep/testing": [...CHAIN, "@upsweep/backend-cpu", "fast-check"],
  upsweep: [...CHAIN, ...BACKENDS],
};
