// Arrays whose length lives on the device.
import { range, sum } from "@upsweep/collective";
import { i16, u32, zip, type Device } from "@upsweep/core";
import { argMin, argsort, reduce, scan, sort, sortByKey } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { counted, expectItems, expectRejection, expectValues, generate, type Case } from "../harness/index.ts";

async function checkCounts(device: Device, capacity: number, counts: readonly number[]): Promise<void> {
  const whole = generate(i16, capacity);
  for (const count of counts) {
    const [x, items] = [counted(whole.upload(device), count), whole.slice(0, count)];
    const label = `of ${count} items in ${capacity}`;
    const out = check.guarded(device, generate(i16, capacity, "random", 2), 0);
    const sorted = items.gather(check.sortedIndices(items));
    await expectItems(sort(x, { out: out.view }), sorted, `The sort ${label}`);
    await out.expect(sorted, `The sort ${label}`);
    await expectItems(scan(x), check.stockScan(items, sum), `The scan ${label}`);
    await expectItems(reduce(x), check.stockReduce(items, sum), `The sum ${label}`);
  }
}

const faultCases: Case[] = [
  {
    name: "a count past the capacity fails the read and writes nothing out of range",
    tiers: ["core"],
    async run(device) {
      const items = generate(u32, 100);
      for (const count of [101, 2 ** 31, 2 ** 32 - 1]) {
        const [x, out] = [counted(items.upload(device), count), check.guarded(device, items, 4)];
        const message = new RegExp(`count ${count} is past .* 100`);
        for (const result of [x, x.slice(1).slice(0, 99), scan(x, sum, { out: out.view }), reduce(x), sort(x)]) {
          await expectRejection("argument", result.length === 99 ? /past/ : message, result.read());
        }
      }
      await expectRejection("argument", /past/, device.idle());
      await expectItems(reduce(items.upload(device)), check.stockReduce(items, sum));
    },
  },
  {
    name: "unequal counts fail the read, and equal ones do not",
    async run(device) {
      const x = device.array([3, 1, 2, 0], { dtype: u32 });
      await expectValues(sortByKey(counted(x, 3), counted(x, 3)).values, [1, 2, 3]);
      await expectValues(sortByKey(x, counted(x, 2)).keys, [1, 3]);
      const message = /unequal counts, 3 and 2/;
      await expectRejection("shape", message, sortByKey(counted(x, 3), counted(x, 2)).values.read());
      const pairs = zip({ a: counted(x, 3), b: counted(x, 2) });
      for (const result of [pairs, reduce(pairs), sort(pairs)]) await expectRejection("shape", message, result.read());
      await expectRejection("shape", /unequal counts/, reduce(pairs.slice(0, 4)).read());
    },
  },
  {
    name: "a count of zero fails a reduction that has no identity",
    async run(device) {
      const empty = counted(generate(u32, 50_000).upload(device), 0);
      await expectRejection("argument", /empty.*initial/, reduce(empty, (a, b) => a.add(b)).read());
      await expectRejection("argument", /empty/, argMin(empty).indices.read());
    },
  },
];

/** The cases of device counts. */
export function countCases(): Case[] {
  return [
    ...faultCases,
    {
      name: "counts on the device over many tiles",
      tiers: ["core", "paths"],
      async run(device) {
        const { manySortTiles } = check.useTinyTiles(device);
        await checkCounts(device, manySortTiles, [0, 1, 2049]);
      },
    },
    {
      name: "counts on the device in small and large capacities",
      async run(device) {
        await checkCounts(device, 100, [0, 1, 99, 100]);
        await checkCounts(device, 300_000, [0, 1, 2048, 16_385]);
      },
    },
    {
      name: "counts on the device with indices and in reverse",
      async run(device) {
        const whole = generate(u32, check.useTinyTiles(device).manySortTiles);
        const [x, items] = [counted(whole.upload(device), 777), whole.slice(0, 777)];
        await expectValues(argsort(x), check.sortedIndices(items));
        await expectValues(argMin(x).indices, check.sortedIndices(items).slice(0, 1));
        const options = { reverse: true, exclusive: true };
        await expectItems(scan(x, sum, options), check.stockScan(items, sum, options));
      },
    },
    {
      name: "a slice of a counted array has the part of the count inside it",
      async run(device) {
        const x = counted(device.array(range(10), { dtype: u32 }), 6);
        for (const [begin, end] of [
          [0, 10],
          [2, 4],
          [4, 9],
          [6, 8],
          [8, 10],
          [3, 3],
        ]) {
          const expected = range(6).slice(begin, end);
          await expectValues(sort(x.slice(begin, end)), expected, `[${begin}, ${end})`);
          await expectValues(scan(x).slice(begin, end).count, [expected.length], `The count of [${begin}, ${end})`);
        }
      },
    },
    {
      name: "a new count replaces those of a zip's columns",
      async run(device) {
        const column = () => device.array([3, 1, 2, 0], { dtype: u32 });
        const short = () => zip({ a: counted(column(), 1), b: column() });
        await expectValues(reduce(counted(short(), 3)), [{ a: 6, b: 6 }]);
        const sorted = sort(zip({ a: column(), b: column() }), { out: short() });
        await expectValues(reduce(sorted), [{ a: 6, b: 6 }]);
      },
    },
    {
      name: "each call reads a count anew, and its result keeps that count",
      async run(device) {
        const ones = device.array(range(9).fill(1), { dtype: u32 });
        const cell = reduce(ones.slice(0, 2));
        const x = ones.withCount(cell);
        const first = scan(x);
        reduce(ones.slice(0, 4), sum, { out: cell });
        const second = scan(x);
        cell.dispose();
        await expectValues(first, [1, 2]);
        await expectValues(second, [1, 2, 3, 4]);
      },
    },
  ];
}
