import type { StorageBuffer } from "playcanvas";
import { checkSorted } from "../checks.ts";
import { keys, narrow } from "../inputs.ts";
import { stubCanvas, type Library } from "./library.ts";

/** PlayCanvas's sort of u32 pairs. Its OneSweep is written for NVIDIA's cards. */
export function playCanvasSort(kind: "OneSweep" | "portable"): Library {
  return {
    name: `PlayCanvas ${kind}`,
    async prepare({ adapter, device }, workload) {
      const playcanvas = await import("playcanvas");
      const { length } = workload;
      const graphics = new playcanvas.WebgpuGraphicsDevice(stubCanvas, {});
      graphics["initFromGpuDevice"](adapter, device);
      const upload = (items: Uint32Array): StorageBuffer => {
        const usage = playcanvas.BUFFERUSAGE_COPY_DST | playcanvas.BUFFERUSAGE_COPY_SRC;
        const buffer = new playcanvas.StorageBuffer(graphics, items.byteLength, usage);
        buffer.write(0, items, 0, length);
        return buffer;
      };
      const read = async (buffer: StorageBuffer | null): Promise<Uint32Array> => {
        const items = new Uint32Array(length);
        await buffer?.read(0, items.byteLength, items, true);
        return items;
      };
      const [keyBuffer, valueBuffer] = [upload(keys.host(workload)), upload(narrow.host(workload))];
      const sorter = new playcanvas.ComputeRadixSort(graphics, {
        kind: kind === "OneSweep" ? playcanvas.RADIX_SORT_ONESWEEP : playcanvas.RADIX_SORT_PORTABLE,
      });
      return {
        run() {
          sorter.sort(keyBuffer, length, 32, valueBuffer);
          graphics.submit();
          return device.queue.onSubmittedWorkDone();
        },
        async check() {
          const [sortedKeys, sortedValues] = [await read(sorter.sortedKeys), await read(sorter.sortedIndices)];
          checkSorted(keys.host(workload), sortedKeys, narrow.host(workload), sortedValues);
        },
      };
    },
  };
}
