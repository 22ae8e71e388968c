// map, fill, iota and adjacentDifference.
import { range } from "@upsweep/collective";
import { bool, f16, f32, i16, i32, i64, itemAt, record, u32, u8, type Device, type DType } from "@upsweep/core";
import { adjacentDifference, copy, fill, iota, map, scan } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectError, expectItems, expectValues, generate, type Case } from "../harness/index.ts";
import { indicesOn, Padded, WIDTHS } from "./index-inputs.ts";
import { repeatedFields } from "./records.ts";

async function mapsAtEveryEdge(device: Device): Promise<void> {
  const call = (length: number) => map(device.empty(u32, length), (item) => item);
  for (const length of [0, ...check.edgeLengths(device, call, { changes: 2 })]) {
    const items = generate(u32, length);
    const x = items.upload(device);
    const mixed = map(x, (item, index) => item.xor(index), { out: x });
    await expectValues(
      mixed,
      items.values().map((item, index) => item ^ index),
      `The map of ${length} items`,
    );
  }
}

async function mapsToAnyType(device: Device): Promise<void> {
  const x = device.array(Int16Array.of(-3, 0, 300));
  const rows = map(x, (item, index) => ({ wide: item.cast(i64), inner: { isLow: item.lt(0), index } }));
  check.expectEqual(
    rows.dtype.name,
    record({ wide: i64, inner: record({ isLow: bool, index: u32 }) }).name,
    "The type",
  );
  const halves = map(rows, ({ wide, inner }) => wide.cast(f16).div(2).add(inner.isLow.cast(f16)));
  await expectValues(halves, [-0.5, 0, 150]);
  const padded = map(x, (item) => ({ score: item.cast(f32), id: 7, flag: 1 }), { dtype: Padded });
  await expectValues(padded.slice(2), [{ flag: 1, id: 7, score: 300 }]);
  await expectValues(
    map(x.reshape([3, 1]), (item) => item.ne(0)),
    [1, 0, 1],
  );
  await expectValues(
    map(check.counted(x, 2), (item) => item.neg()),
    [3, 0],
  );
  expectError("dtype", /has no dtype/, () => Reflect.apply(map, undefined, [x, () => ({ one: 1 })]));
  expectError("dtype", /is i16, but must be f32/, () =>
    Reflect.apply(map, undefined, [x, (item: unknown) => item, { dtype: f32 }]),
  );
}

async function mapsOverItsInput(device: Device): Promise<void> {
  for (const offset of [0, 3]) {
    const items = generate(u8, 5003);
    const { view, expect } = check.guarded(device, items, offset);
    map(view, (item) => item.not(), { out: view });
    await expect(
      check.Items.of(
        u8,
        items.values().map((item) => ~item),
      ),
    );
  }
  const x = iota(device, 5001);
  map(x.slice(0, 5000), (item) => item.add(10), { out: x.slice(1) });
  await expectValues(x, [0, ...range(5000).map((index) => index + 10)]);
  await expectValues(map(x, (_, index) => x.at(index.neg().add(5000)), { out: x }).slice(4999), [10, 0]);
  const wide = generate(repeatedFields(i16, 12), 300);
  const columns = check.zipped(device, wide);
  await expectValues(
    map(columns, (item) => item, { out: columns }),
    wide,
  );
  await expectItems(copy(columns), wide);
  const large = iota(device, 50_000);
  check.expectEqual(
    check.scratchBytesOf(device, () => map(large, (item) => item.add(1), { out: large })),
    0,
    "The scratch in place",
  );
}

function filling(dtype: DType): Case {
  return {
    name: `fill views of ${dtype.name}`,
    tiers: dtype === u8 ? ["core"] : [],
    async run(device) {
      for (const [offset, length] of [
        [0, 4099],
        [3, 70],
      ] as const) {
        const { view, expect } = check.guarded(device, generate(dtype, length), offset);
        const item = generate(dtype, 1, "random", length);
        fill(check.counted(view, length - 2), item.upload(device));
        await expect(item.gather(range(length - 2).fill(0)));
      }
    },
  };
}

async function counts(device: Device): Promise<void> {
  await expectValues(iota(device, [3, 3001]), range(9003));
  await expectValues(iota(device, 3, { dtype: i32, start: 1, step: -2 }), [1, -1, -3]);
  await expectValues(iota(device, 300, { dtype: u8 }).slice(255, 258), [255, 0, 1]);
  await expectValues(iota(device, 2, { dtype: i64, start: -1n, step: 2n ** 40n }), [-1n, 2n ** 40n - 1n]);
  await expectValues(iota(device, 3, { out: device.empty(f16, 3), step: 0.5 }), [0, 0.5, 1]);
  await expectValues(iota(device, 0), []);
  const row = { flag: 1, id: 2n ** 40n, score: -0.5 };
  await expectValues(fill(device.empty(Padded, 2), row), [row, row]);
  expectError("dtype", /not a number type/, () => iota(device, 2, { dtype: bool }));
  expectError("argument", /must be a device/, () => Reflect.apply(iota, undefined, [5]));
}

async function subtractsNeighbours(device: Device): Promise<void> {
  for (const length of [0, 1, 9001]) {
    const items = generate(u32, length);
    const [x, values] = [items.upload(device), items.values()];
    await expectItems(scan(adjacentDifference(x)), items);
    const ahead = values.map((item, index) => (index + 1 < length ? 3 * item - itemAt(values, index + 1) : item));
    await expectValues(
      adjacentDifference(x, (a, b) => a.mul(3).sub(b), { reverse: true, out: x }),
      ahead,
    );
  }
  const grid = indicesOn(device, [1, 2, 4, 8, 16, 32]);
  await expectValues(adjacentDifference(grid.reshape([2, 3])), [1, 1, 2, 8, 8, 16]);
  await expectValues(
    adjacentDifference(grid.reshape([2, 3]), undefined, { axis: 0, reverse: true }),
    [7, 14, 28, 8, 16, 32],
  );
  await expectValues(adjacentDifference(check.counted(grid.slice(1), 3), undefined, { reverse: true }), [2, 4, 8]);
  const rows = generate(repeatedFields(u8, 12), 70);
  const earlier = adjacentDifference(check.zipped(device, rows), (a) => a);
  await expectValues(earlier, rows.gather(range(70).map((index) => Math.max(index - 1, 0))));
}

/** The cases of `map`, `fill`, `iota` and `adjacentDifference`. */
export function mapCases(): Case[] {
  return [
    { name: "map in place at every edge length", tiers: ["core", "paths"], run: mapsAtEveryEdge },
    { name: "map to the type that the callback returns, or to a given one", run: mapsToAnyType },
    { name: "map onto views, shifted views, captured arrays and zips", run: mapsOverItsInput },
    ...[...WIDTHS.filter(({ kind }) => kind !== "record"), record({ id: u32, score: f32 })].map(filling),
    { name: "iota of each kind of number, and fill with a host value", run: counts },
    { name: "adjacentDifference in both directions and along an axis", tiers: ["core"], run: subtractsNeighbours },
  ];
}
