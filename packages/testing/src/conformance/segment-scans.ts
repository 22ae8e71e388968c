// Scans and reductions over segments, and the refusal of bad offsets.
import { max, min, range, sum, type StockOperator } from "@upsweep/collective";
import { f32, i16, i64, itemAt, record, u32, u8, type Device, type DType } from "@upsweep/core";
import { argMax, reduce, scan, type Segments } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import {
  expectError,
  expectItems,
  expectRejection,
  expectValues,
  generate,
  Items,
  type Case,
} from "../harness/index.ts";
import { groupsBetween, overGroups, perGroup } from "../reference/groups.ts";
import { Chance } from "../simulator/chance.ts";
import * as grouped from "./grouped-checks.ts";
import { FIRST_MAP, useSmallTeams, type Grouped } from "./grouped-checks.ts";
import { repeatedFields } from "./records.ts";
import { affineMaps, compose, operandsFor } from "./reduction-inputs.ts";

const upload = (device: Device, values: readonly number[]) => Items.indices(values).upload(device);

function byRanges(device: Device, length: number, begins: readonly number[], ends: readonly number[]): Grouped {
  const segments = { begins: upload(device, begins), ends: upload(device, ends) };
  return {
    label: `${begins.length} ranges`,
    shape: [length],
    options: { segments },
    groups: groupsBetween(begins, ends),
  };
}

function offsetsOf(lengths: readonly number[], first = 0): number[] {
  let end = first;
  return [first, ...lengths.map((length) => (end += length))];
}

/** Segments of these lengths, with a gap of `margin` items at both ends of the array. */
function byLengths(device: Device, lengths: readonly number[], margin = 0): Grouped {
  const offsets = offsetsOf(lengths, margin);
  return {
    label: `${offsets.length} offsets`,
    shape: [itemAt(offsets, lengths.length) + margin],
    options: { segments: upload(device, offsets) },
    groups: groupsBetween(offsets.slice(0, -1), offsets.slice(1)),
  };
}

/** Last to first, with every third segment left as a gap. */
function withGaps(device: Device, lengths: readonly number[]): Grouped {
  const offsets = offsetsOf(lengths);
  const kept = range(lengths.length)
    .filter((segment) => segment % 3 !== 1)
    .reverse();
  const bounds = (side: number): number[] => kept.map((segment) => itemAt(offsets, segment + side));
  return byRanges(device, itemAt(offsets, lengths.length), bounds(0), bounds(1));
}

/** Empty, short, medium and long in one call, for small teams. */
const MIXED = [0, 1, 1500, 2, 3, 0, 0, 130, 31, 33, 32, 700, 64, 0, ...range(150).map((index) => index % 7), 90, 0];

const lengthOf = ({ shape }: Grouped): number => itemAt(shape, 0);

function ofType(dtype: DType, operator: StockOperator, lengths = MIXED): Case {
  return {
    name: `segments: ${operator.name} of ${dtype.name.slice(0, 40)}`,
    async run(device) {
      useSmallTeams(device);
      const each = operator === max ? withGaps(device, lengths) : byLengths(device, lengths);
      const items = operandsFor(operator, dtype, lengthOf(each));
      await grouped.checkStockReduce(device, each, items, operator);
      await grouped.checkStockScan(device, each, items, operator);
    },
  };
}

const resultCases: Case[] = [
  {
    name: "segments: sums over uniform and skewed lengths",
    tiers: ["core"],
    async run(device) {
      const even = (count: number, length: number): number[] => range(count).fill(length);
      for (const lengths of [[], [0], [0, 2, 0], even(2000, 3), even(9, 1024), [...even(500, 2), 40000, 3000, 1]]) {
        for (const each of [byLengths(device, lengths), byLengths(device, lengths, 5), withGaps(device, lengths)]) {
          await grouped.checkStockReduce(device, each, generate(u32, lengthOf(each)), sum);
          await grouped.checkStockScan(device, each, generate(u32, lengthOf(each)), sum);
        }
      }
    },
  },
  {
    name: "segments: an operator that does not commute, on all lengths at once and dirty memory",
    tiers: ["core", "paths"],
    async run(device) {
      useSmallTeams(device);
      for (const each of [byLengths(device, MIXED, 37), withGaps(device, MIXED)]) {
        const [length, options] = [lengthOf(each), { ...each.options, initial: FIRST_MAP }];
        check.dirtyPool(device, () => reduce(affineMaps(length).upload(device), compose, options));
        await grouped.checkOrderedReduce(device, each, length);
        check.dirtyPool(device, () => scan(affineMaps(length).upload(device), compose, options));
        await grouped.checkOrderedScan(device, each, length);
        await grouped.checkOrderedScan(device, each, length, { initial: FIRST_MAP, exclusive: true, reverse: true });
      }
    },
  },
  {
    name: "segments: reductions over ranges that overlap, few or many",
    async run(device) {
      check.useTinyTiles(device, { lines: { threads: 2, words: 1 } });
      const [length, chance] = [600, new Chance(1)];
      for (const count of [3, 60]) {
        const begins = range(count).map(() => chance.below(100));
        const each = byRanges(
          device,
          length,
          begins,
          begins.map((begin, at) => (at % 5 === 4 ? begin + 9 : length - at)),
        );
        await grouped.checkOrderedReduce(device, each, length);
        await grouped.checkGroupExtremes(device, each, generate(i16, length, "few"));
      }
    },
  },
  {
    name: "segments: argMin and argMax, and float sums that repeat",
    tiers: ["paths"],
    async run(device) {
      useSmallTeams(device);
      const each = withGaps(
        device,
        MIXED.map((length) => length + 1),
      );
      await grouped.checkGroupExtremes(device, each, generate(f32, lengthOf(each), "few"));
      const reals = device.array(Float32Array.from(range(lengthOf(each)), (index) => 1 / (index + 1)));
      for (const call of [() => scan(reals, sum, each.options), () => reduce(reals, sum, each.options)])
        await expectItems(call(), await Items.read(call()));
    },
  },
  {
    name: "segments: gaps keep NaN and are cast to the result's type",
    async run(device) {
      const segments = upload(device, [1, 4]);
      const reals = device.array(new Float32Array([NaN, 2, NaN, 1, 7]));
      await expectValues(scan(reals, min, { segments, skipNaN: true }), [NaN, 2, 2, 1, 7]);
      await expectValues(
        scan(device.array(new Int8Array([-1, 100, 100, 1, -2])), sum, { segments }),
        [-1, 100, 200, 201, -2],
      );
    },
  },
  {
    name: "segments: with counts on the device, in place, between views and on zips",
    async run(device) {
      useSmallTeams(device);
      const offsets = offsetsOf(MIXED);
      const items: Items = generate(u8, itemAt(offsets, MIXED.length));
      for (const count of [0, 1, 9]) {
        const used = offsets.slice(0, count);
        const groups = groupsBetween(used.slice(0, -1), used.slice(1));
        const segments = check.counted(check.guarded(device, Items.indices(offsets), 1).view, count);
        const valid = items.slice(0, (used.at(-1) ?? 0) + 3);
        const inPlace = check.guarded(device, items, 3);
        const x = check.counted(inPlace.view, valid.length);
        await expectValues(
          reduce(x, max, { segments }),
          perGroup(items, groups, u8, (own) => check.stockReduce(own, max)),
        );
        scan(x, max, { segments, out: inPlace.view });
        await inPlace.expect(
          overGroups(items, groups, items, (own) => check.stockScan(own, max)),
          "The scan",
        );
      }
      const { options, groups, shape } = withGaps(device, MIXED);
      const wide = generate(record({ a: u8, b: i64, c: f32, d: i16, e: u32 }), itemAt(shape, 0), "small");
      const zipped = check.zipped(device, wide);
      await expectValues<DType>(
        reduce(zipped, max, options),
        perGroup(wide, groups, wide.dtype, (own) => check.stockReduce(own, max)),
      );
      await expectValues<DType>(
        scan(zipped, max, options),
        overGroups(wide, groups, wide, (own) => check.stockScan(own, max)),
      );
    },
  },
];

const refusalCases: Case[] = [
  {
    name: "segments: bad offsets reject the read and name themselves",
    tiers: ["core", "paths"],
    async run(device) {
      const x = generate(u32, 5000).upload(device);
      const refusals: [RegExp, Segments, typeof x][] = [
        [/descend from 4000 to 3/, upload(device, [0, 4000, 3, 5000]), x],
        [/offset 4294967295 .* 5000 items/, upload(device, [0, 2 ** 32 - 1]), x],
        [/offset 5001 /, upload(device, [...range(2000), 5001]), x],
        [/offset 8 .* 7 items/, upload(device, [0, 8]), check.counted(x, 7)],
        [/descend from 9 to 8/, { begins: upload(device, [9]), ends: upload(device, [8]) }, x],
      ];
      for (const [message, segments, array] of refusals) {
        await expectRejection("argument", message, scan(array, sum, { segments }).read());
        await expectRejection("argument", message, reduce(array, sum, { segments }).read());
      }
      await expectRejection(
        "argument",
        /segment 1 is empty/,
        argMax(x, { segments: upload(device, [0, 2, 2]) }).indices.read(),
      );
      await expectRejection(
        "argument",
        /segment 0 is empty.*initial/,
        reduce(x, (a) => a, { segments: upload(device, [3, 3]) }).read(),
      );
    },
  },
  {
    name: "segments: scans refuse exactly the ranges that overlap",
    async run(device) {
      const chance = new Chance(2);
      for (const round of range(24)) {
        const length = round % 2 === 0 ? 64 : 3000;
        const begins = range(3).map(() => chance.below(length));
        const ends = begins.map((begin) => Math.min(length, begin + chance.below(length >> 1)));
        const each = byRanges(device, length, begins, ends);
        const covered = each.groups.flat();
        const items = generate(u32, length);
        if (new Set(covered).size === covered.length) await grouped.checkStockScan(device, each, items, sum);
        else
          await expectRejection(
            "argument",
            /range \[\d+, \d+\) .* overlaps/,
            scan(items.upload(device), sum, each.options).read(),
          );
      }
    },
  },
  {
    name: "segments: a bad form is refused at the call",
    run(device) {
      const [x, segments] = [device.empty(u32, 4), upload(device, [0, 4])];
      const call = (given: unknown) => (): unknown => Reflect.apply(reduce, undefined, [x, sum, { segments: given }]);
      expectError("argument", /device array of offsets/, call([0, 4]));
      expectError("dtype", /must be u32/, call(device.empty(f32, 2)));
      expectError("shape", /s \+ 1/, call(segments.slice(2)));
      expectError("shape", /segments.ends has \[1\]/, call({ begins: segments, ends: segments.slice(1) }));
      expectError("argument", /axis or segments/, () => scan(x, sum, { segments, axis: 0 }));
      expectError("shape", /one axis/, () => scan(x.reshape([2, 2]), sum, { segments }));
    },
  },
];

/** The cases of scans and reductions over segments. */
export function segmentScanCases(): Case[] {
  return [
    ...check.SCALAR_TYPES.map((dtype) => ofType(dtype, max)),
    ofType(u8, sum),
    ofType(f32, sum),
    ofType(repeatedFields(u32, 64), sum, [0, 3, 300, 1, 40]),
    ...resultCases,
    ...refusalCases,
  ];
}
