// Sorts with a comparator.
import { range, type Comparator } from "@upsweep/collective";
import { f32, f64, i16, record, u32, u64, u8, type Device, type DType } from "@upsweep/core";
import { argsort, sort, sortByKey } from "@upsweep/device-primitives";
import { constant } from "@upsweep/kernel";
import * as check from "../harness/index.ts";
import {
  expectItems,
  expectThat,
  expectValues,
  generate,
  Items,
  randomItems,
  sortedIndices,
  type Case,
} from "../harness/index.ts";
import { firstScalarOrder, useTinyMerges } from "./merge-inputs.ts";
import { repeatedFields } from "./records.ts";

async function checkPairs(
  device: Device,
  keys: Items,
  valueType: DType | undefined,
  descending = false,
): Promise<void> {
  const { order, options } = firstScalarOrder(keys.dtype, descending);
  const [x, indices] = [keys.upload(device), sortedIndices(keys, order)];
  const label = `of ${keys.length} items`;
  if (valueType === undefined) return expectItems(sort(x, options), keys.gather(indices), `The sort ${label}`);
  const values = generate(valueType, keys.length, "random", 3);
  const sorted = sortByKey(x, values.upload(device), options);
  await expectItems(sorted.keys, keys.gather(indices), `The keys ${label}`);
  await expectItems(sorted.values, values.gather(indices), `The values ${label}`);
  await expectItems(x, keys, `The input ${label}`);
}

function ofTypes(title: string, keyType: DType, valueType: DType | undefined, tiers: Case["tiers"] = []): Case {
  return {
    name: `merge sort ${title} in small tiles`,
    tiers,
    async run(device) {
      const tile = useTinyMerges(device);
      for (const length of [0, 1, tile - 1, tile + 1, 3 * tile + 2, 5 * tile]) {
        await checkPairs(device, generate(keyType, length), valueType);
        await checkPairs(device, generate(keyType, length, "few"), valueType, tiers.length === 0);
      }
    },
  };
}

function atEveryEdge(title: string, keyType: DType, valueType: DType | undefined, tiers: Case["tiers"] = []): Case {
  return {
    name: `merge sort ${title} around each change of algorithm`,
    tiers,
    async run(device) {
      const { options } = firstScalarOrder(keyType);
      const lengths = check.edgeLengths(
        device,
        (length) => {
          const keys = device.empty(keyType, length);
          return valueType === undefined
            ? sort(keys, options)
            : sortByKey(keys, device.empty(valueType, length), options);
        },
        { changes: 2, most: 20_000 },
      );
      for (const length of lengths) await checkPairs(device, generate(keyType, length), valueType);
    },
  };
}

const isLess: Comparator<typeof u32> = (a, b) => a.lt(b);

const INCONSISTENT: readonly Comparator<typeof u32>[] = [
  (a, b) => a.bitcast(f32).lt(b.bitcast(f32)),
  (a, b) => a.mul(0x9e3779b9).add(b).and(4096).eq(0),
  (a, b) => a.sub(b).lt(2 ** 31),
  (a) => a.ge(constant(u32, 0)),
];

const inconsistentCase: Case = {
  name: "merge sort keeps every item under inconsistent comparators",
  tiers: ["paths"],
  async run(device) {
    const length = 9 * useTinyMerges(device) + 5;
    const keys = generate(u32, length);
    for (const compare of INCONSISTENT) {
      const sorted = sortByKey(keys.upload(device), Items.indices(range(length)).upload(device), { compare });
      const origins = [...(await sorted.values.read())];
      expectThat(
        origins.toSorted((a, b) => a - b).every((origin, index) => origin === index),
        "Items were lost.",
      );
      await expectItems(sorted.keys, keys.gather(origins));
    }
  },
};

const countCase: Case = {
  name: "merge sort with a count on the device, by a comparator that sees only valid items",
  tiers: ["core", "paths"],
  async run(device) {
    const tile = useTinyMerges(device);
    const scores = generate(f32, 17 * tile, "few");
    const table = scores.upload(device);
    for (const capacity of [7 * tile, 17 * tile - 1]) {
      for (const count of [0, 1, tile, tile + 1, 2 * tile + 1, 4 * tile + 1, capacity]) {
        // Any other item is out of the table's range, which would reject the read.
        const ids = Items.indices(range(capacity).map((index) => (index < count ? index + 1 : 0)));
        const compare: Comparator<typeof u32> = (a, b) => table.at(a.sub(1)).before(table.at(b.sub(1)));
        const sorted = argsort(check.counted(ids.upload(device), count), { compare });
        await expectValues(sorted, sortedIndices(scores.slice(0, count)), `${count} of ${capacity} items`);
      }
    }
  },
};

function overlapping(title: string, dtype: DType): Case {
  return {
    name: `merge sort ${title} into a view that overlaps the input`,
    async run(device) {
      const tile = useTinyMerges(device);
      const { order, options } = firstScalarOrder(dtype);
      for (const length of [tile - 2, 2 * tile, 3 * tile + 1]) {
        for (const [from, to] of [
          [1, 1],
          [0, 3],
          [5, 2],
        ] as const) {
          const whole = generate(dtype, length + 7);
          const [items, x] = [whole.slice(from, from + length), whole.upload(device)];
          sort(x.slice(from, from + length), { ...options, out: x.slice(to, to + length) });
          await expectItems(
            x,
            whole.with(to, items.gather(sortedIndices(items, order))),
            `${length} items from ${from} to ${to}`,
          );
        }
      }
    },
  };
}

const zipCase: Case = {
  name: "merge sort zips, in place too",
  async run(device) {
    const length = 3 * useTinyMerges(device) + 1;
    for (const dtype of [record({ id: i16, score: f32 }), repeatedFields(u32, 3), repeatedFields(u32, 10)]) {
      const items = generate(dtype, length, "small");
      const { order, options } = firstScalarOrder(dtype);
      const [x, indices] = [check.zipped(device, items), sortedIndices(items, order)];
      await expectValues(argsort(x, options), indices);
      await expectValues(sort(x, { ...options, out: x }), items.gather(indices));
    }
  },
};

const costCase: Case = {
  name: "merge sort takes one dispatch for 2,048 items, and one copy of scratch for many",
  run(device) {
    const [few, many] = [device.empty(u32, 2048), randomItems(u32, 2 ** 15).upload(device)];
    check.expectEqual(check.plannedLaunches(device, () => sort(few, { compare: isLess })).length, 1, "The launches");
    const bytes = check.scratchBytesOf(device, () => sort(many, { compare: isLess, out: many }));
    expectThat(bytes <= 1.15 * 4 * many.length, `The sort took ${bytes} bytes of scratch.`);
  },
};

const refusalCase: Case = {
  name: "merge sort refuses a comparator with by, bits or nans",
  tiers: ["core"],
  run(device) {
    const x = device.empty(u32, 3);
    check.expectError("argument", /compare and by/, () => sort(x, { compare: isLess, by: (item) => item }));
    check.expectError("argument", /compare and bits/, () => argsort(x, { compare: isLess, bits: [0, 8] }));
    check.expectError("argument", /compare and nans/, () => sortByKey(x, x, { compare: isLess, nans: "last" }));
  },
};

/** The cases of the option `compare` of the sorts. */
export function mergeSortCases(): Case[] {
  return [
    ofTypes("f32 with u32 values", f32, u32, ["core", "paths"]),
    ofTypes("u8", u8, undefined),
    ofTypes("f64 with i16 values", f64, i16),
    ofTypes("padded records", record({ key: u8, rest: u64 }), undefined),
    ofTypes("large records with values", repeatedFields(i16, 24), u8),
    ofTypes("keys with large values", i16, repeatedFields(u32, 9)),
    atEveryEdge("f32", f32, undefined, ["core"]),
    atEveryEdge("i16 with u64 values", i16, u64),
    atEveryEdge("records of 32 bytes", repeatedFields(u32, 8), undefined),
    {
      name: "merge sort many tiles of each distribution",
      async run(device) {
        const length = 66 * useTinyMerges(device) + 1;
        for (const distribution of check.DISTRIBUTIONS)
          await checkPairs(device, generate(f32, length, distribution), u32);
      },
    },
    inconsistentCase,
    countCase,
    overlapping("u8", u8),
    overlapping("u32", u32),
    overlapping("large records", repeatedFields(u32, 9)),
    zipCase,
    costCase,
    refusalCase,
  ];
}
