import { asUpsweepError, UpsweepError } from "@upsweep/core";

/** What to do when the platform offers no adapter. */
export const adapterRemedy =
  "Install the GPU's Vulkan, Metal or Direct3D 12 driver. On Linux without a GPU, install Mesa's lavapipe.";

/** Never dropped: Dawn crashes if an instance is collected before its devices. An idle one lets Node exit. */
const instances = new Map<string, GPU>();

/** Dawn's entry point to WebGPU. The native module loads on the first call. */
export async function loadGpu(dawnFlags: readonly string[]): Promise<GPU> {
  try {
    const { create } = await import("webgpu");
    const key = JSON.stringify(dawnFlags);
    const gpu = instances.get(key) ?? create([...dawnFlags]);
    instances.set(key, gpu);
    return gpu;
  } catch (cause) {
    const { message } = asUpsweepError(cause, "unsupported");
    throw new UpsweepError("unsupported", `Dawn did not load (${message}). Install it with "npm install webgpu".`, {
      cause,
    });
  }
}
