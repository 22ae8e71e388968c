// The public block primitives in a user's kernel, for awkward thread counts, every layout and partial tiles.
import { blocked, blockLoad, blockStore, striped, subgroupStriped, type TileLayout } from "@upsweep/block-primitives";
import { readable, writable, type Readable, type Writable } from "@upsweep/collective";
import { u32, type Device } from "@upsweep/core";
import { defineKernel, launch, word, type Builder } from "@upsweep/kernel";
import { expectValues, randomItems, type Case } from "../harness/index.ts";
import { BLOCK_CHECKS, Entry, type BlockCheck } from "./block-checks.ts";

/** A workgroup and its tile. */
export interface BlockShape {
  readonly threads: number;
  readonly items: number;
  readonly layout: (k: Builder, items: number) => TileLayout;
}

/** Runs one check on a whole tile, a partial one and a single item. */
export async function checkBlock(
  device: Device,
  check: BlockCheck,
  { threads, items, layout }: BlockShape,
): Promise<void> {
  const kernel = defineKernel(
    "block",
    (k, { input, output }: { input: Readable<typeof Entry>; output: Writable<typeof u32> }) => {
      const tile = blockLoad(k, layout(k, items), input, { start: word(0), count: input.length });
      blockStore(k, check.device(k, tile, input.length), output, { start: word(0), count: output.length });
    },
  );
  const size = threads * items;
  const entries = Array.from(randomItems(u32, size).values(), (id) => ({ score: (id % 5) - 2, id }));
  for (const count of [size, Math.ceil(0.6 * size), 1]) {
    const expected = check.host(entries.slice(0, count));
    const [input, output] = [
      device.array(entries.slice(0, count), { dtype: Entry }),
      device.empty(u32, expected.length),
    ];
    launch(device, kernel, { groups: 1, threads }, { input: readable(input), output: writable(output) });
    await expectValues(output, expected, `The result for ${count} items`);
  }
}

const SHAPES: Readonly<Record<string, BlockShape>> = {
  "128 threads in striped pairs": { threads: 128, items: 4, layout: (k, items) => subgroupStriped(k, items, 2) },
  "37 striped threads": { threads: 37, items: 3, layout: striped },
  "96 blocked threads": { threads: 96, items: 3, layout: blocked },
};

const IN_CORE = ["scan with a running prefix", "descending rank by 5 bits"];

/** The cases of the block layer. */
export function blockCases(): Case[] {
  return Object.entries(BLOCK_CHECKS).flatMap(([name, check]) =>
    Object.entries(SHAPES).map(([shapeName, shape], index): Case => ({
      name: `block ${name} with ${shapeName}`,
      tiers: index === 0 ? ["paths"] : index === 1 && IN_CORE.includes(name) ? ["core"] : [],
      run: async (device) => checkBlock(device, check, shape),
    })),
  );
}
