import { checkIntegerSums } from "../checks.ts";
import { keys } from "../inputs.ts";
import { stubCanvas, type Library } from "./library.ts";

/** three.js's inclusive sum of u32 items. Its sums are wrong past 2^24, so it gets sparse ones among zeros. */
export const threeScan: Library = {
  name: "three.js PrefixSum",
  async prepare({ device }, workload) {
    const { StorageBufferAttribute, WebGPURenderer } = await import("three/webgpu");
    const { PrefixSum } = await import("three/addons/gpgpu/PrefixSum.js");
    const canvas: unknown = stubCanvas;
    const renderer = await new WebGPURenderer({ device, canvas: canvas as OffscreenCanvas }).init();
    const flags = keys.host(workload).map((key) => Number(key < 2 ** 29));
    const outputAttribute = new StorageBufferAttribute(new Uint32Array(workload.length), 1);
    const sum = new PrefixSum(new StorageBufferAttribute(flags, 1), { outputAttribute });
    return {
      run() {
        sum.compute(renderer);
        return device.queue.onSubmittedWorkDone();
      },
      check: async () => checkIntegerSums(flags, new Uint32Array(await renderer.getArrayBufferAsync(outputAttribute))),
    };
  },
};
