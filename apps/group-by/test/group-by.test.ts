import { readFileSync } from "node:fs";
import * as arrow from "apache-arrow";
import { createDevice } from "upsweep";
import { afterAll, expect, test } from "vitest";
import { isKey, isNumeric, uploadKeys, uploadNumbers } from "../src/columns.ts";
import { groupBy } from "../src/group-by.ts";
import { agrees, plainGroupBy } from "../src/reference.ts";
import { generateSales, pickColumn, readTable } from "../src/table.ts";

const { vectorFromArray } = arrow;
const device = await createDevice({ backend: "cpu" });
afterAll(() => device.dispose());

async function query(keys, values, limit = 3) {
  const found = await device.scope(() => groupBy(uploadKeys(device, keys), uploadNumbers(device, values), limit));
  expect(device.memory().liveBytes).toBe(0);
  expect(agrees(found, plainGroupBy(keys, values, limit), values)).toBe(true);
  return found;
}

const cycle = (items, length, type) =>
  vectorFromArray(
    Array.from({ length }, (_, row) => items[row % items.length]),
    type,
  );

test("treats nulls as SQL does, and ranks NaN and then empty sums last", async () => {
  const keys = vectorFromArray(["a", null, "b", "a", "c", null, "d", "a"]);
  const { top } = await query(keys, vectorFromArray([1, 5, null, 2, NaN, 4, -1, null]), 9);
  expect(top).toEqual([
    { key: null, rows: 2, count: 2, sum: 9 },
    { key: "a", rows: 3, count: 2, sum: 3 },
    { key: "d", rows: 1, count: 1, sum: -1 },
    { key: "c", rows: 1, count: 1, sum: NaN },
    { key: "b", rows: 1, count: 0, sum: null },
  ]);
});

test.each([
  [new arrow.Int8(), [-3, 0, null], new arrow.Uint32(), [2 ** 32 - 1, null]],
  [new arrow.Int64(), [2n ** 60n, 2n ** 60n + 1n, null], new arrow.Int64(), [2n ** 55n + 1n, -7n, null, 1n]],
  [new arrow.Utf8(), ["", "null", null], new arrow.Float32(), [0.1, null]],
  [new arrow.Bool(), [true, false, null], new arrow.Int16(), [-5, 9]],
  [new arrow.Dictionary(new arrow.Utf8(), new arrow.Int8()), ["x", "y", null], new arrow.Uint64(), [2n ** 56n, null]],
])("groups chunks and slices with keys of %s", async (keyType, keyItems, valueType, valueItems) => {
  const keys = cycle(keyItems, 41, keyType)
    .slice(3)
    .concat(cycle(keyItems.toReversed(), 30, keyType));
  const values = cycle(valueItems, 19, valueType).concat(cycle(valueItems, 60, valueType).slice(11));
  for (const [begin, end] of [
    [0, 68],
    [13, 59],
    [5, 5],
  ]) {
    const { groups } = await query(keys.slice(begin, end), values.slice(begin, end));
    expect(groups).toHaveLength(begin === end ? 0 : 3);
  }
});

test("joins repeated and null dictionary entries, and ignores what lies under a null", async () => {
  const keys = arrow.makeData({
    type: new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32()),
    dictionary: vectorFromArray(["a", null, "a"], new arrow.Utf8()),
    data: Int32Array.of(0, 1, 2, -99),
    nullBitmap: Uint8Array.of(0b0111),
  });
  const values = arrow.makeData({
    type: new arrow.Float64(),
    data: Float64Array.of(1, NaN, 2, 8),
    nullBitmap: Uint8Array.of(0b1101),
  });
  expect((await query(new arrow.Vector([keys]), new arrow.Vector([values]))).top).toEqual([
    { key: null, rows: 2, count: 1, sum: 8 },
    { key: "a", rows: 2, count: 2, sum: 3 },
  ]);
});

test.each(["file", "stream"] as const)("groups an IPC %s of several batches", async (format) => {
  const table = readTable(arrow.tableToIPC(generateSales(70_001, 50), format));
  const key = pickColumn(table, "--key", undefined, isKey);
  const value = pickColumn(table, "--value", undefined, isNumeric, key.name);
  expect((await query(key.vector, value.vector)).groups).toHaveLength(51);
});

test("says what is wrong with a file or a column", () => {
  const table = generateSales(100, 5);
  for (const bytes of [Buffer.from("shop,amount\na,1\n"), Buffer.alloc(0), arrow.tableToIPC(table).subarray(0, 900)]) {
    expect(() => readTable(bytes)).toThrow(/Arrow.*write_feather/);
  }
  expect(() => pickColumn(table, "--key", "town", isKey)).toThrow(/no column "town"[^]*shop.*amount/);
  expect(() => pickColumn(table, "--value", "shop", isNumeric)).toThrow(/"shop" does not fit/);
});

// Written by pyarrow: the shops a, b and null with the amounts 3, null and 1, a hundred times.
test.each(["lz4", "zstd"])("reads a Feather file compressed with %s", async (codec) => {
  const table = readTable(readFileSync(new URL(`${codec}.arrow`, import.meta.url)));
  const { top } = await query(table.getChild("shop"), table.getChild("amount"));
  expect(top.map(({ key, sum }) => [key, sum])).toEqual([
    ["a", 300n],
    [null, 100n],
    ["b", null],
  ]);
});
