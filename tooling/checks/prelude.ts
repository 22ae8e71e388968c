// What the manual's examples may take for granted. The docs check copies it beside them.
// oxlint-disable typescript/no-redundant-type-constituents -- its imports resolve only there, where tsc checks it.
import { deepStrictEqual } from "node:assert";
import type { Camera, ComputeNode, Mesh, Scene, WebGPURenderer } from "three/webgpu";
import { createDevice, DeviceArray } from "upsweep";

/** What three.js's own types leave out. */
interface RendererInternals {
  device: GPUDevice;
  get(attribute: object): { buffer: GPUBuffer };
  createStorageAttribute(attribute: object): void;
  createIndirectStorageAttribute(attribute: object): void;
}

/** The reader's own objects, for examples that are only type-checked. */
declare global {
  const gpuDevice: GPUDevice;
  const counters: GPUBuffer, depthBuffer: GPUBuffer, vertexBuffer: GPUBuffer, drawArguments: GPUBuffer;
  const renderer: WebGPURenderer & { backend: RendererInternals };
  const scene: Scene, camera: Camera, mesh: Mesh, depthPass: ComputeNode;
  const queue: bigint, keyBuffer: bigint;
  function computeDepths(encoder: GPUCommandEncoder): void;
  function drawIndirect(encoder: GPUCommandEncoder, drawArguments: GPUBuffer): void;
}

export const device = await createDevice({ backend: "cpu" });

/** Checks the items that an example's comment shows. */
export async function shows(result: DeviceArray | Iterable<unknown>, items: readonly unknown[]): Promise<void> {
  deepStrictEqual([...(result instanceof DeviceArray ? await result.read() : result)], items);
}
