// The entry point for Node.
import { openOpenCl } from "@upsweep/backend-opencl";
import { openWebGpu } from "@upsweep/backend-webgpu";
import type { Device } from "@upsweep/core";
import { chooseDevice, type CreateDeviceOptions } from "./choose-device.ts";

export { clBufferOf, clHandlesOf, openClBackend, wrapClBuffer } from "@upsweep/backend-opencl";
export type { ClBufferRange, ClHandles } from "@upsweep/backend-opencl";
export * from "./api.ts";

/**
 * Opens the fastest hardware GPU, through OpenCL if it can and otherwise through WebGPU, or else the CPU backend.
 * `device.info.passedOver` says what was not taken and why.
 */
export function createDevice(options: CreateDeviceOptions = {}): Promise<Device> {
  return chooseDevice({ opencl: openOpenCl, webgpu: openWebGpu }, options);
}
