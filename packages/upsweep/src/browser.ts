// The entry point for browsers. It reaches no module of Node's.
import { openWebGpu } from "@upsweep/backend-webgpu";
import type { Device } from "@upsweep/core";
import { chooseDevice, type CreateDeviceOptions } from "./choose-device.ts";

export * from "./api.ts";

/** Opens a hardware GPU through WebGPU, or else the CPU backend. `device.info.passedOver` then says why. */
export function createDevice(options: CreateDeviceOptions = {}): Promise<Device> {
  return chooseDevice({ webgpu: openWebGpu }, options);
}
