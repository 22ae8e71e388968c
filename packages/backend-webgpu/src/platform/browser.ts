import { UpsweepError } from "@upsweep/core";

/** What to do when the platform offers no adapter. */
export const adapterRemedy = "Turn on the browser's hardware acceleration, or update the graphics driver.";

/** The page's entry point to WebGPU. */
export async function loadGpu(_dawnFlags: readonly string[]): Promise<GPU> {
  const gpu: GPU | undefined = globalThis.navigator?.gpu;
  if (gpu !== undefined) return gpu;
  throw new UpsweepError(
    "unsupported",
    "navigator.gpu is missing. Install a browser that has WebGPU, and serve the page over HTTPS or from localhost.",
  );
}
