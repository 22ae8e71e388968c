// What a JavaScript library needs to be a peer, and the WebGPU device that it runs on in Node.
import { DAWN_FLAGS } from "../backends.ts";
import type { Workload } from "../random.ts";

/** A device of the peer's own. */
export interface PeerGpu {
  readonly adapter: GPUAdapter;
  readonly device: GPUDevice;
}

/** A peer with its input uploaded. */
export interface PeerRun {
  /** Does the work, and resolves when the queue is idle. */
  run(): Promise<unknown>;
  /** Throws if the last run's output is wrong. */
  check(): Promise<void>;
  /** Frees what the library would hold on to after its device is gone. */
  dispose?(): void;
}

/** A library that does the work of a row. It loads only when it is prepared. */
export interface Library {
  readonly name: string;
  prepare(gpu: PeerGpu, workload: Workload): Promise<PeerRun>;
}

/** A canvas that is never drawn to. */
export const stubCanvas = { width: 1, height: 1, style: {}, getContext: () => ({ configure() {}, unconfigure() {} }) };

const RAISED_LIMITS = /^max(Buffer|StorageBuffer|Compute)/;

let gpu: GPU | undefined;

/** Defines the globals that the libraries expect of a browser. */
async function imitateBrowser(): Promise<GPU> {
  const { create, globals } = await import("webgpu");
  const instance = create(DAWN_FLAGS);
  const frames = { requestAnimationFrame: () => 0, cancelAnimationFrame() {} };
  Object.assign(globalThis, globals, frames, { self: globalThis });
  Object.defineProperty(globalThis, "navigator", { value: { gpu: instance, userAgent: "node" } });
  return instance;
}

/** A device with the adapter's limits and subgroups, or if `portable`, with neither. */
export async function openPeerGpu(portable: boolean): Promise<PeerGpu> {
  gpu ??= await imitateBrowser();
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
  if (adapter === null) throw new Error("WebGPU has no adapter");
  const requiredLimits: Record<string, number> = {};
  for (const name in adapter.limits) {
    if (RAISED_LIMITS.test(name)) requiredLimits[name] = Number(Reflect.get(adapter.limits, name));
  }
  const requiredFeatures: GPUFeatureName[] = adapter.features.has("subgroups") ? ["subgroups"] : [];
  return { adapter, device: await adapter.requestDevice(portable ? {} : { requiredFeatures, requiredLimits }) };
}
