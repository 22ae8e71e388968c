import { blockLoad, blockMergeSort, blockStore, mapTile, striped } from "@upsweep/block-primitives";
import { reader, writer } from "@upsweep/collective";
import { openDevice, runCall, u32 } from "@upsweep/core";
import { argument, defineKernel, word } from "@upsweep/kernel";
import { expect, test } from "vitest";
import { randomItems } from "../src/harness/index.ts";
import { simulatorBackend } from "../src/index.ts";

const argsortKernel = defineKernel("argsortTile", (k, { source, target, items, count }) => {
  const [layout, range] = [striped(k, items), { start: word(0), count }];
  const pairs = mapTile(blockLoad(k, layout, source, range), ([key], slot) => ({ key, value: layout.position(slot) }));
  const sorted = blockMergeSort(k, pairs, { before: (a, b) => a.lt(b), count });
  blockStore(
    k,
    mapTile(sorted, ({ value }) => [value]),
    target,
    range,
  );
});

test.each([
  [1, 6],
  [3, 1],
  [24, 4],
  [100, 5],
  [64, 2],
])("blockMergeSort is stable with %i threads of %i items", async (threads, items) => {
  const device = openDevice(simulatorBackend({ subgroupWidth: 8, laneMapping: "shuffled" }));
  for (const count of [1, Math.ceil((threads * items) / 3), threads * items]) {
    const keys = randomItems(u32, count)
      .values()
      .map((key) => key % 11);
    const [x, out] = [device.array(keys), device.empty(u32, count)];
    runCall("test", { x }, (call) =>
      argsortKernel(
        call,
        { groups: 1, threads },
        { source: reader(x), target: writer(out), items, count: argument(count) },
      ),
    );
    expect([...(await out.read())]).toEqual([...keys.keys()].sort((a, b) => keys[a] - keys[b]));
  }
  device.dispose();
});
