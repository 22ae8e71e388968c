import { expect, test } from "vitest";
import { range } from "../../collective/src/index.ts";
import { openDevice, runCall } from "../../core/src/index.ts";
import { argument, defineKernel, storageWords } from "../../kernel/src/index.ts";
import { simulatorBackend } from "../../testing/src/simulator/index.ts";
import { blocked, blockTopK, tileCandidates } from "../src/index.ts";

const [THREADS, ITEMS] = [32, 3];

const kernel = defineKernel("leastOfTile", (k, { keys, positions, count, wanted, digitBits }) => {
  const layout = blocked(k, ITEMS);
  const tile = { layout, items: range(ITEMS).map((slot) => [keys.load(layout.position(slot))]) };
  blockTopK(k, tileCandidates(k, tile, count), { wanted, digitBits }, (place, at) => positions.store(place, at));
});

test.for([undefined, 8])("blockTopK takes the least keys of a partial tile, with subgroups of %s", async (width) => {
  using device = openDevice(simulatorBackend({ subgroupWidth: width, atomicOrder: "shuffled" }));
  const host = Uint32Array.from(range(THREADS * ITEMS), (index) => Math.imul(index % 29, 0x9e3779b1) >>> (index % 2));
  const keys = device.array(host);
  for (const [count, wanted, digitBits] of [
    [96, 1, 11],
    [91, 40, 5],
    [7, 7, 11],
    [50, 0, 5],
  ]) {
    const positions = device.array(new Uint32Array(host.length));
    runCall("test", { keys }, (call) =>
      kernel(
        call,
        { groups: 1, threads: THREADS },
        {
          keys: storageWords(keys, "read"),
          positions: storageWords(positions, "write"),
          count: argument(count),
          wanted: argument(wanted),
          digitBits,
        },
      ),
    );
    const least = range(count)
      .sort((a, b) => host[a] - host[b])
      .slice(0, wanted);
    expect([...(await positions.slice(0, wanted).read())]).toEqual(least.sort((a, b) => a - b));
  }
});
