// Tens of millions of items, checked in linear time.
import { max, sum } from "@upsweep/collective";
import { itemAt, u32, u64, u8, type Device, type DType } from "@upsweep/core";
import { argMax, argsort, filter, reduce, reduceByKey, scan, sort, sortByKey } from "@upsweep/device-primitives";
import { counted, expectItems, expectThat, expectValues, Items, randomItems, type Case } from "../harness/index.ts";
import { Affine, compose } from "./reduction-inputs.ts";

/** `length`, or as many items as the device can hold in one array. */
const fitting = ({ capabilities }: Device, dtype: DType, length: number): number =>
  Math.min(length, Math.floor(capabilities.maxBufferBytes / dtype.bytes));

const wordsOf = ({ bytes }: Items): Uint32Array<ArrayBuffer> => new Uint32Array(bytes.buffer);
const randomWords = (length: number): Uint32Array<ArrayBuffer> => wordsOf(randomItems(u32, length));
const itemsOf = <D extends DType>(dtype: D, { buffer }: { buffer: ArrayBuffer }): Items<D> =>
  new Items(dtype, new Uint8Array(buffer));

const SKEWS: Readonly<Record<string, (random: number, index: number) => number>> = {
  random: (random) => random,
  equal: () => 0xffffffff,
  "mostly equal": (random) => (random % 1000 === 0 ? random : 0x01020304),
  sparse: (random) => random & (random >>> 7) & (random << 11) & Math.imul(random, 0x9e3779b9),
  ascending: (_, index) => index,
  descending: (_, index) => ~index,
};

/** Strictly rising (key, index) pairs with indices in range are the one stable order. */
function expectStableOrder(keys: ArrayLike<number | bigint>, order: Uint32Array): void {
  expectThat(order.length === keys.length, `There are ${order.length} indices for ${keys.length} keys.`);
  for (let place = 1; place < order.length; place++) {
    const [first, second] = [order[place - 1] ?? NaN, order[place] ?? NaN];
    const [a, b] = [keys[first] ?? NaN, keys[second] ?? NaN];
    if (!(a < b || (a === b && first < second))) expectThat(false, `Index ${second} follows ${first} at ${place}.`);
  }
}

function sortCase(title: string, skew: (random: number, index: number) => number, length: number): Case {
  return {
    name: `sort ${length} ${title} keys`,
    tiers: ["large"],
    async run(device) {
      const keys = randomWords(fitting(device, u32, length)).map(skew);
      const x = device.array(keys);
      const pairs = sortByKey(x, device.array(keys.map((_, index) => index)));
      const order = await pairs.values.read();
      expectStableOrder(keys, order);
      const sorted = itemsOf(
        u32,
        order.map((index) => itemAt(keys, index)),
      );
      await expectItems(pairs.keys, sorted, "The keys of sortByKey");
      await expectItems(sort(x, { out: x }), sorted, "The sort in place");
    },
  };
}

function sumCase(length: number): Case {
  return {
    name: `reduce and scan ${length} items`,
    tiers: ["large"],
    async run(device) {
      const values = randomWords(fitting(device, u32, length));
      const x = device.array(values);
      let total = 0;
      const sums = itemsOf(
        u32,
        values.map((value) => (total = (total + value) >>> 0)),
      );
      await expectItems(scan(x), sums, "The scan");
      await expectValues(reduce(x), [total], "The sum");
      await expectItems(scan(counted(x, values.length - 3)), sums.slice(0, values.length - 3), "The counted scan");
      const greatest = values.reduce((a, b) => (a > b ? a : b));
      await expectValues(reduce(x, max), [greatest], "The greatest");
      await expectValues(argMax(x).indices, [values.indexOf(greatest)], "argMax");
    },
  };
}

/** NVIDIA's cards take other tiles for arrays that fill them, and a simulator of one is soon filled. */
const largestTiles: Case = {
  name: "scan, filter, reduce by key and sort in the largest tiles",
  tiers: ["paths"],
  async run(device) {
    const length = device.capabilities.vendor === "nvidia" ? 125_003 : 5_003;
    await sumCase(length).run(device);
    await sortCase("sparse", (random) => random & 0xff00ff, length).run(device);
    const values = randomWords(length);
    const x = device.array(values);
    await expectItems(
      filter(x, (item) => item.and(1).eq(1)),
      itemsOf(
        u32,
        values.filter((value) => value % 2 === 1),
      ),
    );
    const totals = new Uint32Array(Math.ceil(length / 7));
    values.forEach((value, index) => (totals[Math.floor(index / 7)] = itemAt(totals, Math.floor(index / 7)) + value));
    const keys = device.array(values.map((_, index) => index / 7));
    await expectItems(reduceByKey(keys, x, sum).values, itemsOf(u32, totals));
  },
};

/** The cases of the large tier, and one that reaches the same tiles with fewer items. */
export function largeCases(): Case[] {
  return [
    largestTiles,
    ...[2 ** 20 + 1, 2 ** 24 + 1, 2 ** 26 + 1].map(sumCase),
    ...Object.entries(SKEWS).map(([title, skew]) => sortCase(title, skew, 2 ** 23 + 1)),
    sortCase("random", (random) => random, 2 ** 25 + 1),
    sortCase("repeating", (random) => Math.imul(random % 300_000, 0x9e3779b1), 2 ** 24 + 1),
    {
      name: "argsort 2 million f64 keys of several distributions",
      tiers: ["large"],
      async run(device) {
        const random = randomWords(2 ** 21 + 1);
        const shapes = [
          (x: number) => x / 2 ** 32,
          Math.tan,
          (x: number) => Math.sin(x % 50_000),
          (x: number) => (x % 9 === 0 ? 0 : 1 / x),
        ];
        for (const shape of shapes) {
          const keys = Float64Array.from(random, shape);
          expectStableOrder(keys, await argsort(device.array(keys)).read());
        }
      },
    },
    {
      name: "argsort 8 million u64 keys that repeat, alone, among unique ones, and with strays in their buckets",
      tiers: ["large"],
      async run(device) {
        const random = randomWords(2 ** 24 + 2);
        for (const [uniqueBelow, strayBelow] of [
          [0, 0],
          [2 ** 31, 0],
          [0, 2 ** 16],
        ] as const) {
          const words = random.slice();
          for (let at = 0; at < words.length; at += 2) {
            const [low, high] = [itemAt(random, at), itemAt(random, at + 1)];
            if (Math.imul(low, 0x85ebca6b) >>> 0 < uniqueBelow) continue;
            words[at] = low < strayBelow ? high : 2 ** 31;
            words[at + 1] = Math.imul((high % 40_000) ** 2, 0x9e3779b1);
          }
          const keys = new BigUint64Array(words.buffer);
          expectStableOrder(keys, await argsort(device.array(keys)).read());
        }
      },
    },
    {
      name: "argsort 8 million u64 keys, and bytes with a count on the device",
      tiers: ["large"],
      async run(device) {
        const [wide, narrow] = [randomItems(u64, 2 ** 23 + 1), randomItems(u8, 2 ** 24 + 9)];
        expectStableOrder(wide.values(), await argsort(wide.upload(device)).read());
        const order = await argsort(counted(narrow.upload(device), 2 ** 24 + 1)).read();
        expectStableOrder(narrow.bytes.subarray(0, 2 ** 24 + 1), order);
      },
    },
    {
      name: "scan 8 million records with an operator that does not commute",
      tiers: ["large"],
      async run(device) {
        const words = randomWords(2 ** 24 + 2).map((word) => word | 1);
        const scanned = scan(itemsOf(Affine, words).upload(device), compose);
        for (let at = 2; at < words.length; at += 2) {
          words[at + 1] = Math.imul(itemAt(words, at - 1), itemAt(words, at)) + itemAt(words, at + 1);
          words[at] = Math.imul(itemAt(words, at - 2), itemAt(words, at));
        }
        await expectItems(scanned, itemsOf(Affine, words));
      },
    },
    {
      name: "sum 100 million bytes in 64 bits",
      tiers: ["large"],
      async run(device) {
        const items = randomItems(u8, fitting(device, u8, 100_000_001));
        await expectValues(reduce(items.upload(device), sum, { dtype: u64 }), [items.bytes.reduce((a, b) => a + b, 0)]);
      },
    },
  ];
}
