import { blocked, striped, TileLayout } from "@upsweep/block-primitives";
import { openDevice } from "@upsweep/core";
import { describe, test } from "vitest";
import { BLOCK_CHECKS } from "../src/conformance/block-checks.ts";
import { checkBlock } from "../src/conformance/blocks.ts";
import { simulatorBackend } from "../src/index.ts";

describe.each([
  ["one thread", undefined, { threads: 1, items: 5, layout: blocked }],
  ["many items a thread", undefined, { threads: 3, items: 33, layout: striped }],
  ["a partly filled subgroup", 32, { threads: 50, items: 1, layout: blocked }],
  ["three subgroups, striped", 16, { threads: 48, items: 4, layout: (k, items) => striped(k, items, 2) }],
  ["teams that straddle subgroups", 4, { threads: 24, items: 2, layout: (k, items) => new TileLayout(k, items, 1, 6) }],
])("with %s", (_, subgroupWidth, shape) => {
  test.each(Object.keys(BLOCK_CHECKS))("%s", async (name) => {
    using device = openDevice(simulatorBackend({ subgroupWidth, laneMapping: "shuffled", atomicOrder: "threads" }));
    await checkBlock(device, BLOCK_CHECKS[name], shape);
  });
});
