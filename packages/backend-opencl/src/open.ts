import { checkOptions, type Backend } from "@upsweep/core";
import { OpenClBackend } from "./backend.ts";
import { loadOpenCl } from "./driver/binding.ts";
import { chooseDevice, listDevices } from "./driver/devices.ts";

/** Which OpenCL device to open, and how. */
export interface OpenClOptions {
  /** Part of the device's name, in any case. */
  readonly device?: string;
  /** `false` turns subgroup operations off on a GPU that has them. */
  readonly subgroups?: boolean;
}

/**
 * Opens the best GPU of any OpenCL platform, or else a CPU device. Rejects with an `unsupported` error that says
 * what to install if there is neither.
 */
export async function openOpenCl(options: OpenClOptions = {}): Promise<Backend> {
  checkOptions("openOpenCl", options, { device: "string", subgroups: "boolean" });
  const cl = await loadOpenCl();
  const device = chooseDevice(listDevices(cl), options.device);
  return new OpenClBackend(cl, device, options.subgroups ?? true);
}
