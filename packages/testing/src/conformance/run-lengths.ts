// unique, uniqueByKey, runLengthEncode and runLengthDecode.
import { range } from "@upsweep/collective";
import {
  f16,
  f32,
  i32,
  i64,
  i8,
  record,
  u16,
  u32,
  u64,
  u8,
  type Device,
  type DeviceArray,
  type DType,
} from "@upsweep/core";
import {
  filter,
  reduceByKey,
  runLengthDecode,
  runLengthEncode,
  scanByKey,
  unique,
  uniqueByKey,
} from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectError, expectItems, expectValues, generate, Items, useTinyTiles, type Case } from "../harness/index.ts";
import { equalRuns, expandRuns } from "../reference/runs.ts";
import { repeatedFields } from "./records.ts";
import { itemsInRuns, useSmallTiles } from "./run-inputs.ts";

async function checkEncoding(x: DeviceArray, items: Items, minLength: number): Promise<void> {
  const runs = equalRuns(items).filter(({ length }) => length >= minLength);
  const [offsets, lengths] = [runs.map(({ offset }) => offset), runs.map(({ length }) => length)];
  const encoded = runLengthEncode(x, { minLength });
  const label = `of the runs of ${minLength} or more in ${items.length} items`;
  await expectValues(encoded.offsets, offsets, `The offsets ${label}`);
  await expectValues(encoded.lengths, lengths, `The lengths ${label}`);
  await expectValues(encoded.values, items.gather(offsets), `The values ${label}`);
}

async function checkDecoding(device: Device, dtype: DType, lengths: readonly number[], spare: number): Promise<void> {
  const values = generate(dtype, lengths.length);
  const { runs, places } = expandRuns(lengths);
  const capacity = runs.length + spare;
  const out = check.guarded(device, generate(dtype, capacity, "random", 3), spare);
  const options = { capacity, withRuns: true, out: { values: out.view } } as const;
  const decoded = runLengthDecode(values.upload(device), Items.indices(lengths).upload(device), options);
  await out.expect(values.gather(runs), `The items of ${lengths.length} runs`);
  await expectValues(decoded.runs, runs, "The runs");
  await expectValues(decoded.places, places, "The places");
}

function ofType(dtype: DType, tiers: Case["tiers"] = []): Case {
  return {
    name: `unique and run lengths of ${dtype.name.slice(0, 40)}`,
    tiers,
    async run(device) {
      const length = 3 * useSmallTiles(device) + 5;
      for (const longest of [3, length]) {
        const [items, values] = [itemsInRuns(dtype, length, longest), generate(u16, length)];
        const [x, firsts] = [items.upload(device), equalRuns(items).map(({ offset }) => offset)];
        await expectItems(unique(x), items.gather(firsts), "unique");
        const pairs = uniqueByKey(x, values.upload(device));
        await expectItems(pairs.keys, items.gather(firsts), "The keys");
        await expectItems(pairs.values, values.gather(firsts), "The values");
        await checkEncoding(x, items, 1);
      }
      await checkDecoding(device, dtype, [...generate(u32, length >> 1, "small").values()], 0);
    },
  };
}

const encodingCases: Case[] = [
  {
    name: "runLengthEncode with a minimum length and a count on the device",
    tiers: ["core", "paths"],
    async run(device) {
      const items = itemsInRuns(i32, 30 * useTinyTiles(device).tile, 6);
      for (const count of [0, 1, items.length - 1]) {
        const x = check.counted(items.upload(device), count);
        for (const minLength of [0, 2, 5, 2 ** 40]) await checkEncoding(x, items.slice(0, count), minLength);
      }
    },
  },
  {
    name: "unique and runLengthEncode with an equality, in place, of nothing, and of a wide zip",
    async run(device) {
      const x = device.array([11, 15, 23, 31, 38, 39, 12], { dtype: u32 });
      const out = { lengths: x };
      const encoded = runLengthEncode(x, { equal: (a, b) => a.div(10).eq(b.div(10)), minLength: 2, out });
      await expectValues(encoded.values, [11, 31]);
      await expectValues(x, [2, 3, 23, 31, 38, 39, 12]);
      await expectValues(unique(x, { equal: (a, b) => b.sub(a).eq(1), out: x }), [2, 23, 31, 38, 12]);
      await expectValues(unique(x.slice(0, 0)), []);
      const items = itemsInRuns(repeatedFields(u8, 9), 200, 4);
      for (const minLength of [1, 3]) {
        await checkEncoding(x.slice(0, 0), Items.indices([]), minLength);
        await checkEncoding(check.zipped(device, items), items, minLength);
      }
    },
  },
];

const decodingCases: Case[] = [
  {
    name: "runLengthDecode with huge runs, and with long stretches of empty ones",
    tiers: ["core", "paths"],
    async run(device) {
      const { tile } = useTinyTiles(device);
      const empty = range(10 * tile).fill(0);
      const skews = [
        [],
        [0],
        [1],
        [tile, tile],
        [1, 20 * tile + 1, 1],
        [...empty, 2, ...empty, 3, 1, 0, tile, ...empty],
      ];
      for (const lengths of skews) for (const spare of [0, 3]) await checkDecoding(device, u32, lengths, spare);
    },
  },
  {
    name: "runLengthDecode undoes runLengthEncode, in place and at full tile size",
    tiers: ["core"],
    async run(device) {
      const items = itemsInRuns(u32, 20_001, 40);
      const { values, lengths } = runLengthEncode(items.upload(device));
      await expectItems(runLengthDecode(values, lengths, { capacity: items.length, out: values }), items);
    },
  },
  {
    name: "run lengths that overflow reject the read and touch no memory",
    tiers: ["core"],
    async run(device) {
      const values = device.array([7, 8, 9], { dtype: u32 });
      const bad = [
        [device.array([4, 0, 7], { dtype: u32 }), /add up to 11, and the capacity is 10/],
        [device.array([2 ** 31, 2 ** 31, 1], { dtype: u32 }), /2\^32/],
        [device.array([1, 2 ** 32, 1], { dtype: u64 }), /2\^32/],
        [device.array([3, -1, 1], { dtype: i8 }), /negative/],
        [device.array([3, -1, 1], { dtype: i64 }), /negative/],
      ] as const;
      for (const [lengths, message] of bad) {
        const whole = device.array(range(40), { dtype: u32 });
        const decoded = runLengthDecode(values, lengths, { capacity: 10, out: whole.slice(0, 10) });
        await check.expectRejection("argument", message, decoded.read());
        await check.expectRejection("argument", message, unique(decoded).read());
        await expectValues(whole.slice(10), range(40).slice(10), "The items after out");
      }
      await check.expectRejection("argument", /capacity is 0/, runLengthDecode(values, values, { capacity: 0 }).read());
    },
  },
  {
    name: "run lengths refuse bad options at the call",
    run(device) {
      const x = device.empty(u32, 4);
      expectError("argument", /minLength/, () => runLengthEncode(x, { minLength: 1.5 }));
      expectError("argument", /capacity/, () => runLengthDecode(x, x, { capacity: -1 }));
      expectError("limit", /./, () => runLengthDecode(x, x, { capacity: 2 ** 32 }));
      expectError("shape", /out has/, () => runLengthDecode(x, x, { capacity: 5, out: x }));
      expectError("shape", /lengths has/, () => runLengthDecode(x, x.slice(1), { capacity: 5 }));
      const floats = [x, device.empty(f32, 4), { capacity: 5 }];
      expectError("dtype", /must hold integers/, () => Reflect.apply(runLengthDecode, undefined, floats));
    },
  },
];

const largeCase: Case = {
  name: "decode, encode, filter, reduce and scan 16 million items in runs",
  tiers: ["large"],
  async run(device) {
    const lengths = Uint32Array.from(check.randomItems(u8, 2 ** 20).bytes, (byte) => 1 + (byte % 23));
    lengths[1000] = 2 ** 22;
    const ids = lengths.map((_, run) => run);
    const total = lengths.reduce((a, b) => a + b);
    const [hostKeys, hostSums] = [new Uint32Array(total), new Uint32Array(total)];
    let at = 0;
    for (const [run, length] of lengths.entries()) {
      for (let place = 1; place <= length; place++) [hostKeys[at], hostSums[at++]] = [run, run * place];
    }
    const keys = runLengthDecode(device.array(ids), device.array(lengths), { capacity: at + 5 });
    await expectItems(keys, Items.indices(hostKeys), "The decoded keys");
    await expectItems(runLengthEncode(keys).lengths, Items.indices(lengths), "The lengths");
    await expectItems(scanByKey(keys, keys), Items.indices(hostSums), "The scan");
    const x = device.array(hostKeys);
    const reduced = reduceByKey(x, x);
    await expectItems(reduced.keys, Items.indices(ids), "The keys");
    await expectItems(reduced.values, Items.indices(lengths.map((length, run) => run * length)), "The totals");
    await expectItems(
      filter(x, (key) => key.and(1).eq(0)),
      Items.indices(hostKeys.filter((key) => key % 2 === 0)),
    );
  },
};

/** The cases of `unique` and of run lengths. */
export function runLengthCases(): Case[] {
  return [
    ...check.SCALAR_TYPES.map((dtype) => ofType(dtype, dtype === f32 ? ["core", "paths"] : [])),
    ofType(record({ a: f16, b: i64 }, { offsets: { a: 2, b: 8 }, stride: 20 })),
    ...encodingCases,
    ...decodingCases,
    largeCase,
  ];
}
