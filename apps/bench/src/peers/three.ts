import { checkIntegerSums } from "../checks.ts";
import { narrow } from "../inputs.ts";
import { stubCanvas, type Library } from "./library.ts";

/** three.js's inclusive sum of u32 items. It loses the low bits of large ones, so it gets 16-bit values. */
export const threeScan: Library = {
  name: "three.js PrefixSum",
  async prepare({ device }, workload) {
    const { StorageBufferAttribute, WebGPURenderer } = await import("three/webgpu");
    const { PrefixSum } = await import("three/addons/gpgpu/PrefixSum.js");
    const canvas: unknown = stubCanvas;
    const renderer = await new WebGPURenderer({ device, canvas: canvas as OffscreenCanvas }).init();
    const outputAttribute = new StorageBufferAttribute(new Uint32Array(workload.length), 1);
    const sum = new PrefixSum(new StorageBufferAttribute(narrow.host(workload), 1), { outputAttribute });
    return {
      run() {
        sum.compute(renderer);
        return device.queue.onSubmittedWorkDone();
      },
      check: async () =>
        checkIntegerSums(narrow.host(workload), new Uint32Array(await renderer.getArrayBufferAsync(outputAttribute))),
    };
  },
};
