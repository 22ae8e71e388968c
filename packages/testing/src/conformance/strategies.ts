// Strategies that only large arrays on large cards get by default, on few items and any device.
import { range, sum } from "@upsweep/collective";
import { itemAt, record, u32, u64, u8, type Device } from "@upsweep/core";
import { filter, merge, partition, reduceByKey, scan, scanByKey, sort, tune } from "@upsweep/device-primitives";
import { counted, expectItems, expectValues, generate, Items, randomItems, sortedIndices } from "../harness/index.ts";
import { dirtyPool, useTinyTiles, type Case } from "../harness/index.ts";
import { groupsAlong, groupsBetween } from "../reference/groups.ts";
import { concatenate } from "../reference/merge.ts";
import { stockReduce, stockScan } from "../reference/reduction.ts";
import { equalRuns, mapRuns, nonzeroIndices } from "../reference/runs.ts";
import { checkOrderedScan, FIRST_MAP } from "./grouped-checks.ts";
import { sortedItems } from "./merge-inputs.ts";
import { indicesWhere, itemsInRuns } from "./run-inputs.ts";
import { checkSorts } from "./sort-check.ts";

/** Has chains read their arrays twice, in up to `stretches` parts. Gives about the items in a tile. */
export function useStretches(device: Device, stretches = 7): number {
  return useTinyTiles(device, {}, { stretches }).tile;
}

async function checkByKey(device: Device, length: number, longest: number): Promise<void> {
  const [keys, values] = [itemsInRuns(u32, length, longest), generate(u32, length)];
  const [runs, arrays] = [equalRuns(keys), [keys.upload(device), values.upload(device)] as const];
  const totals = mapRuns(values, runs, u32, (run) => stockReduce(run, sum));
  await expectItems(reduceByKey(...arrays, sum).values, totals, `The totals of runs up to ${longest}`);
  const sums = mapRuns(values, runs, u32, (run) => stockScan(run, sum));
  await expectItems(scanByKey(...arrays, sum), sums, `The sums in runs up to ${longest}`);
}

const stretchCases: Case[] = [
  {
    name: "scans in two reads keep their order, flat and in segments, with few stretches or many",
    tiers: ["core", "paths"],
    async run(device) {
      for (const stretches of [7, 300]) {
        const tile = useStretches(device, stretches);
        const length = Math.min(3 * stretches, 150) * tile + 5;
        const whole = { label: "one line", shape: [length], options: {}, groups: groupsAlong([length], 0) };
        await checkOrderedScan(device, whole, length, { initial: FIRST_MAP, exclusive: true });
        const offsets = [3, 3, 10, 2 * tile, 11 * tile + 1, 11 * tile + 2, length - 1];
        const options = { segments: Items.indices(offsets).upload(device) };
        const groups = groupsBetween(offsets.slice(0, -1), offsets.slice(1));
        await checkOrderedScan(device, { label: "segments", shape: [length], options, groups }, length);
      }
    },
  },
  {
    name: "scans and filters in two reads follow a count on the device, on dirty memory",
    tiers: ["core", "paths"],
    async run(device) {
      const tile = useStretches(device);
      const items = randomItems(u32, 20 * tile);
      for (const length of [0, 1, tile, 7 * tile + 1, 20 * tile - 1]) {
        const [x, valid] = [counted(items.upload(device), length), items.slice(0, length)];
        dirtyPool(device, () => scan(x));
        await expectItems(scan(x), stockScan(valid, sum), `The sums of ${length}`);
        const odd = indicesWhere(valid.values(), (item) => item % 2 === 1);
        await expectItems(
          itemAt(
            partition(x, (item) => item.and(1).eq(1)),
            0,
          ),
          valid.gather(odd),
          `The odd of ${length}`,
        );
      }
    },
  },
  {
    name: "runs in two reads, shorter and longer than a stretch",
    tiers: ["core", "paths"],
    async run(device) {
      const tile = useStretches(device);
      for (const longest of [3, 9 * tile]) await checkByKey(device, 30 * tile + 1, longest);
    },
  },
];

/** A tile that is larger than the workgroup memory of most devices. Gives its one-word items. */
function useOvergrownTiles(device: Device): number {
  const { processor, maxThreads } = device.capabilities;
  const threads = processor === "cpu" ? 1 : Math.min(maxThreads, 512);
  const overgrown = { threads, words: 32, rounds: 1, storesDirectly: true };
  tune(device, { compact: overgrown, totals: { ...overgrown, words: 64 } });
  return 32 * threads;
}

const overgrownCases: Case[] = [
  {
    name: "filter in tiles that outgrow workgroup memory, keeping few items or all",
    tiers: ["paths"],
    async run(device) {
      const length = useOvergrownTiles(device) + 777;
      for (const dtype of [u32, u8, u64]) {
        const items = generate(dtype, length);
        for (const flags of [itemsInRuns(u32, length, 900), Items.indices(range(length).fill(1))])
          await expectItems(filter(items.upload(device), flags.upload(device)), items.gather(nonzeroIndices(flags)));
      }
    },
  },
  {
    name: "reduceByKey in tiles that outgrow workgroup memory",
    async run(device) {
      for (const longest of [1, 5]) await checkByKey(device, useOvergrownTiles(device) + 777, longest);
    },
  },
];

const loneKeysCase: Case = {
  name: "sort lone integers over many tiles, whose passes check the keys themselves",
  tiers: ["core", "paths"],
  async run(device) {
    const items = device.capabilities.processor === "cpu" ? 256 : 3;
    useTinyTiles(device, { radix: { method: "atomics", items, fewTiles: 0, patience: 16, unguardsFullTiles: true } });
    // The greatest key has the digits of a tile's padding.
    const values = randomItems(u32, 4200)
      .values()
      .map((bits) => (bits % 7 === 0 ? 2 ** 32 - 1 : bits & 0x83010307));
    // Whole tiles of these have one digit.
    values.fill(0x01020304, 700, 2400);
    const x = device.array(values);
    await expectValues(sort(x), values.toSorted());
    await expectValues(sort(x, { descending: true }), values.toSorted().reverse());
  },
};

const loadingAheadCase: Case = {
  name: "merges whose workgroups load a tile ahead",
  tiers: ["core", "paths"],
  async run(device) {
    const { processor, concurrentGroups } = device.capabilities;
    const threads = processor === "cpu" ? 1 : 4;
    tune(device, { merge: { threads, sortThreads: 2 * threads, items: 3, rounds: 4 } });
    const length = 3 * threads * (3 * concurrentGroups + 1) + 1;
    const [a, b] = [sortedItems(u32, length, "few"), sortedItems(u32, length >> 1, "random")];
    const both = concatenate(a, b);
    const expected = both.gather(sortedIndices(both));
    await expectItems(merge(a.upload(device), b.upload(device)), expected);
    await expectItems(sort(both.upload(device), { compare: (x, y) => x.lt(y) }), expected);
  },
};

const passesAheadCase: Case = {
  name: "radix passes whose workgroups load a tile ahead",
  tiers: ["core", "paths"],
  async run(device) {
    const items = device.capabilities.processor === "cpu" ? 256 : 1;
    const radix = { items, fewTiles: 0, patience: 16, boundsGrid: true, loadsAhead: true, tilesAhead: 2 };
    useTinyTiles(device, { radix });
    await checkSorts(device, randomItems(u32, 256 * Math.min(3 * device.capabilities.concurrentGroups, 20) + 9), [
      "sort",
      "argsort",
    ]);
  },
};

const copiedCountersCase: Case = {
  name: "radix sorts that count their digits in copies of each counter",
  tiers: ["core", "paths"],
  async run(device) {
    const rowWords = device.capabilities.workgroupBytes >= 2 ** 15 ? 32 : 16;
    const { manySortTiles } = useTinyTiles(device, {}, { rowWords, words: 4 });
    for (const end of [24, 32, 64])
      await checkSorts(device, generate(u64, manySortTiles), ["sort"], { bits: [0, end] });
    await checkSorts(device, generate(record({ group: u32, id: u64 }), manySortTiles), ["sort"]);
  },
};

/** The cases of those strategies. */
export function strategyCases(): Case[] {
  return [...stretchCases, ...overgrownCases, loneKeysCase, loadingAheadCase, passesAheadCase, copiedCountersCase];
}
