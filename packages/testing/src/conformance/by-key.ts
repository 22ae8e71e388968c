// reduceByKey and scanByKey.
import { max, min, range, sum, type Combine, type Equality, type StockOperator } from "@upsweep/collective";
import { f16, f32, f64, i16, i32, i64, record, u32, u64, u8, zip } from "@upsweep/core";
import type { Device, DType, ScalarType } from "@upsweep/core";
import { reduceByKey, scanByKey, sortByKey } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectError, expectItems, expectValues, generate, Items, useTinyTiles } from "../harness/index.ts";
import type { Case, StockOptions } from "../harness/index.ts";
import { equalRuns, mapRuns, nonzeroIndices, runsWhere, type Run } from "../reference/runs.ts";
import { repeatedFields } from "./records.ts";
import { Affine, affineMaps, compose, composeOnHost, operandsFor } from "./reduction-inputs.ts";
import { itemsInRuns, useSmallTiles } from "./run-inputs.ts";

type U32Type = ScalarType<"u32">;

/** What both primitives give under a stock operator. */
function expectedOf(keys: Items, values: Items, operator: StockOperator, options: StockOptions = {}) {
  const runs = equalRuns(keys);
  const dtype = options.dtype ?? check.resultType(values.dtype, operator);
  return {
    keys: keys.gather(runs.map(({ offset }) => offset)),
    totals: mapRuns(values, runs, dtype, (run) => check.stockReduce(run, operator, options)),
    scanned: mapRuns(values, runs, dtype, (run) => check.stockScan(run, operator, options)),
  };
}

async function checkByKey(
  device: Device,
  keys: Items,
  values: Items,
  operator: StockOperator,
  options: StockOptions = {},
) {
  const [onKeys, onValues] = [keys.upload(device), values.upload(device)];
  const { exclusive, reverse, ...shared } = { ...options, initial: options.initial?.upload(device) };
  const expected = expectedOf(keys, values, operator, options);
  const label = `${keys.length} items in ${expected.keys.length} runs with [${Object.keys(options).join()}]`;
  const scanned = scanByKey(onKeys, onValues, operator, { ...shared, exclusive, reverse });
  await expectValues(scanned, expected.scanned, `The scan of ${label}`);
  if (exclusive === true || reverse === true) return;
  const reduced = reduceByKey(onKeys, onValues, operator, shared);
  await expectItems(reduced.keys, expected.keys, `The keys of ${label}`);
  await expectValues(reduced.values, expected.totals, `The totals of ${label}`);
}

function ofTypes(keyType: DType, valueType: DType, operator: StockOperator, tiers: Case["tiers"] = []): Case {
  return {
    name: `reduceByKey and scanByKey: ${operator.name} of ${valueType.name.slice(0, 40)} by ${keyType.name.slice(0, 40)}`,
    tiers,
    async run(device) {
      const length = 3 * useSmallTiles(device) + 5;
      for (const longest of [2, 40, length]) {
        await checkByKey(
          device,
          itemsInRuns(keyType, length, longest),
          operandsFor(operator, valueType, length),
          operator,
        );
      }
    },
  };
}

const scansOf = (
  length: number,
  runs: readonly Run[],
  options: check.SerialScanOptions<{ scale: number; shift: number }>,
) => {
  const maps = affineMaps(length).values();
  return runs.map(({ offset, length: size }) =>
    check.serialScan(maps.slice(offset, offset + size), composeOnHost, options),
  );
};

const runCases: Case[] = [
  {
    name: "reduceByKey and scanByKey around each change of algorithm",
    tiers: ["core"],
    async run(device) {
      const plan = (length: number) => reduceByKey(device.empty(u32, length), device.empty(f32, length));
      for (const length of [0, ...check.edgeLengths(device, plan, { changes: 2 })])
        await checkByKey(device, itemsInRuns(u32, length, 30), generate(f32, length, "small"), sum);
    },
  },
  {
    name: "reduceByKey counts each item of one long run once",
    tiers: ["core", "paths"],
    async run(device) {
      const { tile, manyTiles } = useTinyTiles(device);
      for (const length of [129, tile + 1, manyTiles]) {
        const ones = device.array(new Uint32Array(length).fill(1));
        await expectValues(reduceByKey(ones, ones).values, [length], `The total of ${length} ones`);
      }
    },
  },
  {
    name: "reduceByKey and scanByKey with run lengths swept past a tile",
    tiers: ["paths"],
    async run(device) {
      const { tile } = useTinyTiles(device);
      const lengths = [1, 2, 3, tile - 1, tile, tile + 1, 1, 2 * tile - 1, 2 * tile, 2 * tile + 1, 5 * tile];
      const keys = Items.indices(lengths.flatMap((length, run) => range(length).fill(run)));
      for (const skipped of [0, 5, 6])
        await checkByKey(device, keys.slice(skipped), generate(u32, keys.length - skipped), sum);
    },
  },
  {
    name: "scanByKey with each combination of exclusive, reverse and initial",
    async run(device) {
      const length = 3 * useSmallTiles(device) + 1;
      for (const flags of range(8)) {
        const initial = (flags & 4) === 0 ? undefined : Items.of(i32, [-7]);
        const options = { exclusive: (flags & 1) !== 0, reverse: (flags & 2) !== 0, initial };
        for (const size of [0, 1, length])
          await checkByKey(device, itemsInRuns(u8, size, 50), generate(i32, size), sum, options);
      }
    },
  },
  {
    name: "reduceByKey and scanByKey with dtype and skipNaN",
    async run(device) {
      const keys = itemsInRuns(i16, 500, 9);
      await checkByKey(device, keys, generate(u32, 500), sum, { dtype: u64 });
      const reals = Items.of(
        f32,
        range(500).map((index) => (index % 7 === 0 ? NaN : index)),
      );
      for (const skipNaN of [false, true]) await checkByKey(device, keys, reals, min, { skipNaN });
    },
  },
  {
    name: "reduceByKey and scanByKey of floats repeat bit for bit",
    tiers: ["paths"],
    async run(device) {
      const length = 40 * useTinyTiles(device).tile;
      const keys = itemsInRuns(u32, length, length >> 2).upload(device);
      const values = device.array(Float32Array.from(range(length), (index) => 1 / (index + 1)));
      for (const call of [() => scanByKey(keys, values), () => reduceByKey(keys, values).values]) {
        const first = await Items.read(call());
        for (const round of range(3)) await expectItems(call(), first, `Round ${round}`);
      }
    },
  },
];

const callbackCases: Case[] = [
  {
    name: "by key, an operator that does not commute, with initial and head flags",
    tiers: ["core", "paths"],
    async run(device) {
      const length = 3 * useSmallTiles(device) + 3;
      const [maps, initial] = [affineMaps(length).upload(device), { scale: 3, shift: 5 }];
      const keys = itemsInRuns(f32, length, 200);
      const totals = scansOf(length, equalRuns(keys), { initial }).flatMap((scanned) => scanned.slice(-1));
      await expectValues(reduceByKey(keys.upload(device), maps, compose, { initial }).values, totals, "The totals");

      const flags = Items.of(
        f16,
        range(length).map((index) => ([5, 6, 70].includes(index % 333) ? -2 : -0)),
      );
      const starts = new Set(nonzeroIndices(flags));
      const runs = runsWhere(length, (index) => starts.has(index));
      for (const options of [{}, { initial, exclusive: true, reverse: true }]) {
        const scanned = scanByKey(flags.upload(device), maps, compose, { ...options, heads: true });
        await expectValues(
          scanned,
          scansOf(length, runs, options).flat(),
          `The scan with [${Object.keys(options).join()}]`,
        );
      }
    },
  },
  {
    name: "by key, an equality gets (earlier, later) in either direction",
    async run(device) {
      const length = 3 * useSmallTiles(device) + 1;
      const keys = generate(u32, length, "small");
      const [host, maps] = [keys.values(), affineMaps(length).upload(device)];
      const runs = runsWhere(length, (index) => Number(host[index - 1]) > Number(host[index]));
      const equal: Equality<U32Type> = (earlier, later) => earlier.le(later);
      for (const reverse of [false, true]) {
        await expectValues(
          scanByKey(keys.upload(device), maps, compose, { equal, reverse }),
          scansOf(length, runs, { reverse }).flat(),
        );
      }
      const firstKeys = keys.gather(runs.map(({ offset }) => offset));
      await expectItems(reduceByKey(keys.upload(device), maps, compose, { equal }).keys, firstKeys);
    },
  },
  {
    name: "by key, callbacks see only input, and may read arrays with every binding taken",
    tiers: ["core", "paths"],
    async run(device) {
      // Any operand but 8 is an index out of range, which fails the read even if the result is discarded.
      const eight = device.array([8], { dtype: u32 });
      const least: Combine<U32Type> = (a, b) => eight.at(a.sub(8)).min(eight.at(b.sub(8)));
      const length = 5 * useTinyTiles(device).tile + 1;
      const thirds = device.array(
        range(length).map((index) => Math.floor(index / 3)),
        { dtype: u32 },
      );
      const equal: Equality<U32Type> = (a, b) => thirds.at(a.sub(1)).eq(thirds.at(b.sub(1)));
      const keys = device.array(
        range(length + 9).map((index) => index + 1),
        { dtype: u32 },
      );
      const values = device.array(
        range(length + 9)
          .fill(8)
          .fill(0, length),
        { dtype: u32 },
      );
      const reduced = reduceByKey(check.counted(keys, length), values, least, { equal });
      const firstKeys = range(Math.ceil(length / 3)).map((run) => 3 * run + 1);
      await expectValues(reduced.keys, firstKeys, "The keys");
      await expectValues(reduced.values, firstKeys.fill(8), "The totals");
      await expectValues(scanByKey(check.counted(keys, length), values, least, { equal }), range(length).fill(8));
    },
  },
];

const placementCases: Case[] = [
  {
    name: "by key, with counts on the device, in a pipeline, and on dirty memory",
    tiers: ["core", "paths"],
    async run(device) {
      const length = 9 * useTinyTiles(device).tile;
      const [keys, values] = [itemsInRuns(u32, length, 7), generate(u32, length)];
      for (const count of [0, 1, length - 2]) {
        const inputs = [check.counted(keys.upload(device), count), values.upload(device)] as const;
        const expected = expectedOf(keys.slice(0, count), values.slice(0, count), sum);
        check.dirtyPool(device, () => reduceByKey(...inputs));
        const reduced = reduceByKey(...inputs);
        await expectValues(reduced.keys.count, [expected.keys.length], `The count of ${count} items`);
        const order = check.sortedIndices(expected.totals);
        await expectItems(
          sortByKey(reduced.values, reduced.keys).values,
          expected.keys.gather(order),
          "The sorted keys",
        );
        await expectItems(scanByKey(...inputs), expected.scanned, `The scan of ${count} items`);
      }
    },
  },
  {
    name: "by key, between views, in place and on zips",
    async run(device) {
      const length = 3 * useSmallTiles(device) + 2;
      const [keys, values]: [Items, Items] = [itemsInRuns(u8, length, 3), generate(i16, length)];
      const expected = expectedOf(keys, values, max);
      for (const offset of range(5)) {
        const [from, to] = [
          check.guarded(device, keys, offset),
          check.guarded(device, generate(keys.dtype, length), 4 - offset),
        ];
        const [inPlace, scanned] = [check.guarded(device, values, offset), check.guarded(device, values, offset)];
        scanByKey(from.view, scanned.view, max, { out: scanned.view });
        reduceByKey(from.view, inPlace.view, max, { out: { keys: to.view, values: inPlace.view } });
        await to.expect(expected.keys, "The keys");
        await inPlace.expect(expected.totals, "The totals");
        await scanned.expect(expected.scanned, "The scan");
      }
      const Columns = record({ a: u8, b: i64, c: f32, d: i16, e: u32 });
      const [wide, wideValues] = [itemsInRuns(Columns, length, 5), generate(Columns, length, "small")];
      const [zippedKeys, zippedValues] = [check.zipped(device, wide), check.zipped(device, wideValues)];
      const reduced = reduceByKey(zippedKeys, zippedValues, max, { out: { values: zippedValues } });
      await expectValues(reduced.keys, expectedOf(wide, wideValues, max).keys, "The zipped keys");
      await expectValues(reduced.values, expectedOf(wide, wideValues, max).totals, "The zipped totals");
    },
  },
  {
    name: "by key, bad input is refused at the call",
    run(device) {
      const [x, maps] = [device.empty(u32, 4), device.empty(Affine, 4)];
      expectError("shape", /keys has the shape \[4\] and values has \[3\]/, () => reduceByKey(x, x.slice(1)));
      expectError("shape", /out.keys/, () => reduceByKey(x, x, sum, { out: { keys: x.slice(1) } }));
      expectError("argument", /overlap/, () => reduceByKey(x, x, sum, { out: { keys: x, values: x } }));
      expectError("argument", /initial/, () => scanByKey(x, maps, compose, { exclusive: true }));
      expectError("argument", /heads or equal/, () => scanByKey(x, x, sum, { heads: true, equal: (a, b) => a.eq(b) }));
      expectError("dtype", /keys holds records/, () => scanByKey(zip({ x }), x, sum, { heads: true }));
    },
  },
];

/** The cases of `reduceByKey` and `scanByKey`. */
export function byKeyCases(): Case[] {
  return [
    ...check.SCALAR_TYPES.map((dtype) => ofTypes(dtype, dtype, max)),
    ofTypes(f32, f32, sum, ["paths"]),
    ofTypes(u8, i64, sum, ["core", "paths"]),
    ofTypes(record({ a: f16, b: f64 }, { offsets: { a: 2, b: 8 }, stride: 20 }), record({ a: u8, b: f32 }), sum),
    ofTypes(repeatedFields(u32, 70), repeatedFields(u32, 64), sum),
    ...runCases,
    ...callbackCases,
    ...placementCases,
  ];
}
