import { cpuBackend } from "@upsweep/backend-cpu";
import { openOpenCl } from "@upsweep/backend-opencl";
import { openWebGpu } from "@upsweep/backend-webgpu";
import { openDevice, type Backend, type Device } from "upsweep";

/** Without this Dawn rounds timestamps to 65 microseconds. No other toggle changes, since a web page could not. */
export const DAWN_FLAGS = ["disable-dawn-features=timestamp_quantization"];

const OPENERS = {
  opencl: () => openOpenCl(),
  webgpu: () => openWebGpu({ dawnFlags: DAWN_FLAGS }),
  "webgpu-portable": () => openWebGpu({ dawnFlags: DAWN_FLAGS, subgroups: false, limits: "default" }),
  cpu: () => Promise.resolve(cpuBackend()),
} satisfies Record<string, () => Promise<Backend>>;

/** `webgpu-portable` has WebGPU's default limits and no subgroups. */
export type BackendName = keyof typeof OPENERS;

/** Every backend that can be timed. */
export const BACKENDS: readonly BackendName[] = ["opencl", "webgpu", "webgpu-portable", "cpu"];

/** A fresh device, with nothing compiled. */
export async function open(name: BackendName): Promise<Device> {
  return openDevice(await OPENERS[name]());
}
