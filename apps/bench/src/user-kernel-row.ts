// A kernel as a user writes it from block primitives, held to a copy of the same bytes.
import { blockLoad, blockScan, blockStore, forEachGroupTile, subgroupStriped } from "@upsweep/block-primitives";
import { readable, semigroup, sum, writable, type Readable, type Writable } from "@upsweep/collective";
import { defineKernel, launch, type U32 } from "@upsweep/kernel";
import { u32 } from "upsweep";
import { checkKept } from "./checks.ts";
import { keys } from "./inputs.ts";
import { row } from "./row.ts";

const [THREADS, ITEMS, RUN] = [256, 16, 4];
const TILE = THREADS * ITEMS;

const tileScan = defineKernel(
  "tileScan",
  (k, { input, output }: { input: Readable<typeof u32>; output: Writable<typeof u32> }) => {
    const layout = subgroupStriped(k, ITEMS, RUN);
    forEachGroupTile(k, layout, input.length, (range) => {
      const tile = blockLoad(k, layout, input, range);
      blockStore(k, blockScan(k, tile, semigroup<U32>(sum)).inclusive(), output, range);
    });
  },
);

/** Block load, scan and store, one tile a workgroup. */
export const USER_KERNEL_ROW = row({
  name: "user-kernel-tile-scan",
  targets: { opencl: 0.85, webgpu: 0.85 },
  like: { row: "copy-u32", times: 1 },
  call(trial) {
    const { device, workload } = trial;
    const [input, output] = [keys.on(trial), device.empty(u32, workload.length)];
    const groups = Math.min(Math.ceil(workload.length / TILE), device.capabilities.maxGroups);
    launch(device, tileScan, { groups, threads: THREADS }, { input: readable(input), output: writable(output) });
    return output;
  },
  async check(sums, workload) {
    const items = keys.host(workload);
    let total = 0;
    const next = (at: number): number => (total = ((at % TILE === 0 ? 0 : total) + (items[at] ?? 0)) >>> 0);
    checkKept(await sums.read(), items.length, () => true, next);
  },
});
