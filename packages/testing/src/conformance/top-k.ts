// Top-k on every path, type and shape.
import { descending, range } from "@upsweep/collective";
import { f32, f64, i16, record, u32, u64, u8, zip, itemAt } from "@upsweep/core";
import { topK, tune } from "@upsweep/device-primitives";
import {
  DISTRIBUTIONS,
  edgeLengths,
  expectEqual,
  generate,
  Items,
  leavesOf,
  plannedLaunches,
  randomItems,
  SCALAR_TYPES,
  type Case,
} from "../harness/index.ts";
import { checkTopK, onEveryPath, TOP_K_PATHS } from "./top-k-checks.ts";

const Hit = record({ group: u8, score: f32, id: u64, tag: i16 });
const Wide = record(Object.fromEntries(range(20).map((index) => [`field${index}`, u32])));

const pathCases = Object.entries(TOP_K_PATHS).map(([path, tuning]): Case => ({
  name: `topK by ${path}`,
  tiers: ["core", "paths"],
  async run(device) {
    tune(device, { topK: tuning });
    for (const distribution of DISTRIBUTIONS) {
      for (const k of [3, 37]) await checkTopK(device, generate(f32, 5003, distribution), { k });
    }
    await checkTopK(device, generate(f32, 3 * 2500, "few"), { k: 5, rows: 3, sorted: false });
  },
}));

const typeCases = SCALAR_TYPES.map((dtype): Case => ({
  name: `topK of ${dtype.name}`,
  async run(device) {
    await checkTopK(device, generate(dtype, 7 * 9, "few"), { k: 4, rows: 7, smallest: true });
    await checkTopK(device, generate(dtype, 700, "few"), { k: 300, nans: "last" });
    await checkTopK(device, generate(dtype, 9001), { k: 7 });
  },
}));

const otherCases: Case[] = [
  {
    name: "topK at the lengths where its plan changes",
    async run(device) {
      for (const length of edgeLengths(device, (count) => topK(device.empty(u32, count), 16), { changes: 4 }))
        await checkTopK(device, generate(u32, length), { k: 16 });
    },
  },
  {
    name: "topK for every kind of k",
    async run(device) {
      const items = generate(f32, 4100);
      await onEveryPath(device, async () => {
        for (const k of [0, 1, 32, 33, 2049, 4099, 4100, 2 ** 40]) await checkTopK(device, items, { k });
        await checkTopK(device, items, { k: 2050, sorted: false });
      });
    },
  },
  {
    name: "topK where the best items crowd into few chunks, or each has its own",
    async run(device) {
      const length = 20_011;
      const patterns = [
        (index: number) => Number(index >= length - 9),
        (index: number) => (index % 32 === 31 ? 2 ** 32 - 1 - (index % 5) : index),
        (index: number) => 2 ** (index % 32),
        (index: number) => (index === 12_345 ? 2 ** 31 : index & 1),
        () => 0,
      ];
      await onEveryPath(device, async () => {
        for (const pattern of patterns) await checkTopK(device, Items.indices(range(length).map(pattern)), { k: 10 });
      });
    },
  },
  {
    name: "topK through three levels",
    async run(device) {
      tune(device, { topK: { stepCandidates: 1 } });
      const launches = plannedLaunches(device, () => topK(device.empty(u32, [2, 140_001]), 2));
      expectEqual(launches.length, 4, "The number of dispatches");
      await checkTopK(device, randomItems(u32, 2 * 140_001), { k: 2, rows: 2 });
    },
  },
  {
    name: "topK of 64-bit keys that agree in their high words",
    tiers: ["paths"],
    async run(device) {
      const items = Items.of(
        u64,
        range(3001).map((index) => (BigInt(index % 3) << 32n) + BigInt((index * 7919) % 1000) ** 3n),
      );
      await onEveryPath(device, () => checkTopK(device, items, { k: 9 }));
    },
  },
  {
    name: "topK of records, whole and by a decomposer",
    async run(device) {
      const [hits, leaves] = [generate(Hit, 4200, "few"), leavesOf(Hit)];
      const fields = [itemAt(leaves, 0), { ...itemAt(leaves, 1), descending: true }];
      await onEveryPath(device, async () => {
        await checkTopK(device, hits, { k: 20 });
        await checkTopK(device, hits, { k: 8, rows: 2, fields, by: (hit) => [hit.group, descending(hit.score)] });
        await checkTopK(device, hits, { k: 70, rows: 2, fields: [], by: () => [] });
      });
    },
  },
  {
    name: "topK of very wide keys",
    async run(device) {
      await checkTopK(device, generate(Wide, 60, "small"), { k: 5, rows: 2 });
      await onEveryPath(device, () => checkTopK(device, generate(Wide, 900, "small"), { k: 5 }));
    },
  },
  {
    name: "topKByKey carries values of any size",
    async run(device) {
      await onEveryPath(device, async () => {
        await checkTopK(device, generate(i16, 4400, "few"), { k: 9, values: generate(Hit, 4400) });
        await checkTopK(device, generate(f64, 4400), { k: 99, rows: 4, values: generate(u8, 4400), smallest: true });
      });
    },
  },
  {
    name: "topK of many short and middling rows",
    tiers: ["core", "paths"],
    async run(device) {
      tune(device, { topK: { fillingLines: 2 } });
      for (const [rows, length, k] of [
        [700, 3, 2],
        [35, 64, 64],
        [5, 65, 7],
        [3, 1000, 300],
      ] as const) {
        for (const sorted of [true, false])
          await checkTopK(device, generate(f32, rows * length, "few"), { k, rows, sorted });
      }
    },
  },
  {
    name: "topK of views and zips",
    async run(device) {
      const [whole, Pair] = [generate(u8, 4100), record({ first: u32, second: u32 })];
      const pairs = generate(Pair, 4100, "few");
      const columnOf = (at: number) =>
        Items.of(u32, pairs.column(itemAt(leavesOf(Pair), at)).map(Number)).upload(device);
      await onEveryPath(device, async () => {
        await checkTopK(device, whole.slice(3), { k: 5, given: whole.upload(device).slice(3) });
        await checkTopK(device, pairs, { k: 5, given: zip({ first: columnOf(0), second: columnOf(1) }) });
      });
    },
  },
  {
    name: "topK of long inputs with the default tuning",
    tiers: ["large"],
    async run(device) {
      for (const distribution of ["random", "equal", "sorted"] as const) {
        const items = generate(f32, 2 ** 20 + 2, distribution);
        for (const k of [16, 1024, 3000, 2 ** 19]) await checkTopK(device, items, { k });
        await checkTopK(device, items, { k: 50, rows: 3 });
        await checkTopK(device, items, { k: 2, rows: items.length / 6 });
      }
    },
  },
];

/** Cases that compare results with the serial reference. */
export function topKCases(): Case[] {
  return [...pathCases, ...typeCases, ...otherCases];
}
