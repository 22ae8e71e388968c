// Scans and reductions along an axis.
import { max, min, range, sum, type Combine, type StockOperator } from "@upsweep/collective";
import { f32, f64, i16, i32, i64, itemAt, record, shapeLength, u32, u64, u8 } from "@upsweep/core";
import type { Device, DType, ScalarType, Shape } from "@upsweep/core";
import { argMin, reduce, reduceByKey, scan, scanByKey } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectEqual, expectError, expectItems, expectValues, generate, Items, type Case } from "../harness/index.ts";
import { overGroups, perGroup, type Group } from "../reference/groups.ts";
import { equalRuns, mapRuns, nonzeroIndices, runsWhere, type Run } from "../reference/runs.ts";
import * as grouped from "./grouped-checks.ts";
import { along, FIRST_MAP, useSmallTeams, type Grouped } from "./grouped-checks.ts";
import { repeatedFields } from "./records.ts";
import { Affine, affineMaps, compose, operandsFor } from "./reduction-inputs.ts";
import { itemsInRuns } from "./run-inputs.ts";

const everyAxis = (shapes: readonly Shape[]): Grouped[] =>
  shapes.flatMap((shape) => shape.map((_, axis) => along(shape, axis)));

/** Short and long lines, few and many, side by side and far apart. */
const FEW_LINES = [along([3, 701], 1), along([701, 3], 0), along([2, 37, 35], 1), along([210, 5], -1)];

function ofType(dtype: DType, operator: StockOperator, lines = FEW_LINES): Case {
  return {
    name: `along an axis: ${operator.name} of ${dtype.name.slice(0, 40)}`,
    async run(device) {
      useSmallTeams(device);
      for (const each of lines) {
        const items = operandsFor(operator, dtype, shapeLength(each.shape));
        await grouped.checkStockReduce(device, each, items, operator);
        await grouped.checkStockScan(device, each, items, operator);
      }
    },
  };
}

const splitGroup = (group: Group, runs: readonly Run[]): Group[] =>
  runs.map(({ offset, length }) => group.slice(offset, offset + length));

async function checkScanByKey(
  device: Device,
  { shape, options, groups, label }: Grouped,
  heads: boolean,
  reverse: boolean,
) {
  const length = shapeLength(shape);
  const keys = Items.of(
    u8,
    range(length).map((index) => Number((index * index) % 97 < 9)),
  );
  const runsOf = (own: Items): Run[] => {
    const flagged = new Set(nonzeroIndices(own));
    return heads ? runsWhere(own.length, (index) => flagged.has(index)) : equalRuns(own);
  };
  const runs = groups.flatMap((group) => splitGroup(group, runsOf(keys.gather(group))));
  const [maps, how] = [affineMaps(length), reverse ? { reverse, exclusive: true, initial: FIRST_MAP } : {}];
  await expectValues(
    scanByKey(keys.upload(device).reshape(shape), maps.upload(device).reshape(shape), compose, {
      ...how,
      heads,
      axis: options.axis,
    }),
    overGroups(maps, runs, maps, (run) => grouped.scanMaps(run, how)),
    `The scan by key over ${label}`,
  );
}

async function checkReduceByKey(device: Device, { shape, options, groups, label }: Grouped, ignored: number) {
  const length = itemAt(groups, 0).length;
  const [keys, values] = [itemsInRuns(i16, length, length >> 1), generate(i32, shapeLength(shape))];
  const runs = equalRuns(keys.slice(0, length - ignored));
  const onKeys = ignored === 0 ? keys.upload(device) : check.counted(keys.upload(device), length - ignored);
  const call = () => reduceByKey(onKeys, values.upload(device).reshape(shape), sum, { axis: options.axis });
  check.dirtyPool(device, call);
  const reduced = call();
  const totalsOf = (line: Items): Items => mapRuns(line, runs, i32, (run) => check.stockReduce(run, sum));
  await expectItems(reduced.keys, keys.gather(runs.map(({ offset }) => offset)), `The keys over ${label}`);
  await expectValues(
    reduced.values,
    overGroups(values, groups, new Items(i32, values.length), totalsOf),
    `The totals over ${label}`,
  );
}

const cases: Case[] = [
  {
    name: "along an axis: sums of every axis of many shapes",
    tiers: ["core"],
    async run(device) {
      const shapes = [[3, 9001], [9001, 3], [130, 257], [5, 1, 7], [1, 40, 1], [2, 3, 4, 5], [0, 3], [2, 0, 2], [6]];
      for (const each of everyAxis(shapes)) {
        const items = generate(u32, shapeLength(each.shape));
        await grouped.checkStockReduce(device, each, items, sum);
        await grouped.checkStockScan(device, each, items, sum);
      }
    },
  },
  {
    name: "along an axis: an operator that does not commute, in teams and pieces",
    tiers: ["core", "paths"],
    async run(device) {
      useSmallTeams(device);
      for (const each of FEW_LINES) {
        await grouped.checkOrderedReduce(device, each, shapeLength(each.shape));
        await grouped.checkOrderedScan(device, each, shapeLength(each.shape));
      }
    },
  },
  {
    name: "along an axis: exclusive, reverse, initial, dtype and skipNaN",
    async run(device) {
      useSmallTeams(device);
      for (const each of FEW_LINES) {
        const length = shapeLength(each.shape);
        for (const flags of range(4)) {
          const options = { initial: FIRST_MAP, exclusive: (flags & 1) !== 0, reverse: (flags & 2) !== 0 };
          await grouped.checkOrderedScan(device, each, length, options);
        }
        await grouped.checkStockScan(device, each, generate(u32, length), sum, { dtype: u64, exclusive: true });
        await grouped.checkStockReduce(device, each, generate(f32, length), min, { skipNaN: true });
      }
    },
  },
  {
    name: "along an axis: argMin and argMax",
    tiers: ["core", "paths"],
    async run(device) {
      useSmallTeams(device);
      for (const each of FEW_LINES) {
        for (const distribution of ["random", "few"] as const)
          await grouped.checkGroupExtremes(device, each, generate(f32, shapeLength(each.shape), distribution));
      }
    },
  },
  {
    name: "along an axis: scanByKey",
    async run(device) {
      useSmallTeams(device);
      for (const each of FEW_LINES)
        for (const flags of range(4)) await checkScanByKey(device, each, (flags & 1) !== 0, (flags & 2) !== 0);
    },
  },
  {
    name: "along an axis: reduceByKey with one key vector",
    tiers: ["core"],
    async run(device) {
      useSmallTeams(device);
      for (const each of [...FEW_LINES, along([1, 5], 1)])
        for (const ignored of [0, 2, 5]) await checkReduceByKey(device, each, ignored);
    },
  },
  {
    name: "along an axis: operators see only input, and float sums repeat",
    tiers: ["paths"],
    async run(device) {
      useSmallTeams(device);
      // Any operand but 8 is an index out of range, which fails the read even if the result is discarded.
      const eight = device.array([8], { dtype: u32 });
      const least: Combine<ScalarType<"u32">> = (a, b) => eight.at(a.sub(8)).min(eight.at(b.sub(8)));
      for (const { shape, options, groups } of FEW_LINES) {
        const eights = range(shapeLength(shape)).fill(8);
        const x = device.array(eights, { dtype: u32, shape });
        await expectValues(scan(x, least, options), eights);
        await expectValues(reduce(x, least, options), range(groups.length).fill(8));
        const reals = device.array(
          Float32Array.from(eights, (_, index) => 1 / (index + 1)),
          { shape },
        );
        await expectItems(scan(reals, sum, options), await Items.read(scan(reals, sum, options)));
      }
    },
  },
  {
    name: "along an axis: between views, in place and on zips",
    async run(device) {
      useSmallTeams(device);
      const Columns = record({ a: u8, b: i64, c: f32, d: i16, e: u32 });
      for (const { shape, options, groups } of FEW_LINES) {
        const items: Items = generate(u8, shapeLength(shape));
        const inPlace = check.guarded(device, items, 3);
        scan(inPlace.view.reshape(shape), max, { ...options, out: inPlace.view.reshape(shape) });
        await inPlace.expect(
          overGroups(items, groups, items, (line) => check.stockScan(line, max)),
          "The scan",
        );
        const wide = generate(Columns, items.length, "small");
        const totals = perGroup(wide, groups, Columns, (line) => check.stockReduce(line, max));
        await expectValues<DType>(
          reduce(check.zipped(device, wide).reshape(shape), max, options),
          totals,
          "The zip's totals",
        );
      }
    },
  },
  {
    name: "along an axis: 65,536 rows, in as many launches as 64",
    async run(device) {
      const ones = device.array(new Uint32Array(2 * 65536).fill(1), { shape: [65536, 2] });
      await expectValues(reduce(ones, sum, { axis: 1 }), range(65536).fill(2));
      const launches = (x: typeof ones) => check.plannedLaunches(device, () => reduce(x, sum, { axis: 1 })).length;
      expectEqual(launches(ones), launches(ones.slice(0, 64)), "The launches");
    },
  },
  {
    name: "along an axis: shapes, defaults and bad input",
    async run(device) {
      const x = device.array([1, 2, 3, 4, 5, 6], { dtype: u32, shape: [2, 1, 3] });
      await expectValues(scan(x), [1, 3, 6, 4, 9, 15], "The default scan");
      const shapes = [undefined, 0, 1, -1].map((axis) => reduce(x, sum, { axis }).shape);
      expectEqual(JSON.stringify(shapes), "[[],[1,3],[2,3],[2,1]]", "The shapes");
      expectError("argument", /no axis 3/, () => reduce(x, sum, { axis: 3 }));
      expectError("argument", /no axis -4/, () => scan(x, sum, { axis: -4 }));
      expectError("shape", /keys has the shape/, () => scanByKey(x.reshape([6]), x));
      expectError("shape", /6 keys/, () => reduceByKey(x.reshape([6]), x));
      const none = device.empty(Affine, 0).reshape([0, 2]);
      expectError("argument", /axis 0 is empty/, () => reduce(none, compose, { axis: 0 }));
      expectError("argument", /axis 0 is empty/, () => argMin(none, { axis: 0 }));
      await expectValues(reduce(none, compose, { axis: 1 }), []);
    },
  },
];

/** The cases of scans and reductions along an axis. */
export function axisScanCases(): Case[] {
  return [
    ...check.SCALAR_TYPES.map((dtype) => ofType(dtype, max, FEW_LINES.slice(0, 2))),
    ofType(u8, sum),
    ofType(f64, sum),
    ofType(repeatedFields(u32, 64), sum, [along([3, 70], 1), along([70, 3], 0)]),
    ...cases,
  ];
}
