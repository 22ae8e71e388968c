import { checkTop } from "../checks.ts";
import { reals } from "../inputs.ts";
import type { Library } from "./library.ts";

const K = 16;
const BACKEND = "webgpu";

/** TensorFlow.js's 16 largest f32 items, read back. */
export const tensorFlowTop16: Library = {
  name: "TensorFlow.js",
  async prepare({ adapter, device }, workload) {
    const tensorflow = await import("@tensorflow/tfjs-core");
    const { WebGPUBackend } = await import("@tensorflow/tfjs-backend-webgpu");
    tensorflow.env().set("WEBGPU_CPU_FORWARD", false);
    // Loading the package registers a backend that would open a device of its own.
    if (tensorflow.findBackendFactory(BACKEND) !== null) tensorflow.removeBackend(BACKEND);
    tensorflow.registerBackend(BACKEND, () => new WebGPUBackend(device, adapter.info));
    await tensorflow.setBackend(BACKEND);
    const items = tensorflow.tensor1d(reals.host(workload));
    const run = async () => {
      const { values, indices } = tensorflow.topk(items, K);
      const results = await Promise.all([values.data<"float32">(), indices.data<"int32">()]);
      tensorflow.dispose([values, indices]);
      return results;
    };
    return {
      run,
      async check() {
        const [best, origins] = await run();
        checkTop(reals.host(workload), K, best, Uint32Array.from(origins), false);
      },
      dispose() {
        items.dispose();
        tensorflow.removeBackend(BACKEND);
      },
    };
  },
};
