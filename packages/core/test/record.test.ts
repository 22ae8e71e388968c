import { expect, test } from "vitest";
import { bool, f16, f64, i8, record, sameDType, u16, u32, u64, u8 } from "../src/index.ts";
import { failure, openCpu } from "./support.ts";

const layoutOf = ({ members, bytes }) => [members.map(({ offset }) => offset), bytes];

test.each([
  [record({ a: u8 }), [0], 4],
  [record({ a: u8, b: u16, c: bool, d: u32 }), [0, 2, 4, 8], 12],
  [record({ a: u8, b: f64, c: f16 }), [0, 8, 16], 24],
  [record({ a: u8, b: record({ c: u8 }), d: record({ e: u64 }) }), [0, 4, 8], 16],
  [record({ a: u32, b: u8, c: u16 }, { offsets: { a: 8, b: 1 } }), [8, 1, 2], 12],
  [record({ a: u64 }, { offsets: { a: 4 }, stride: 12 }), [4], 12],
])("lays out $name", (dtype, offsets, bytes) => expect(layoutOf(dtype)).toEqual([offsets, bytes]));

test("records are the same type exactly when names, types and layout agree", () => {
  const plain = record({ a: u32, b: u32 });
  expect(sameDType(plain, record({ a: u32, b: u32 }, { stride: 8 }))).toBe(true);
  const others = [
    record({ b: u32, a: u32 }),
    record(plain.fields, { stride: 12 }),
    record({ 'a": u32 at 0, "b': u32 }),
  ];
  expect(others.map((other) => sameDType(plain, other))).toEqual([false, false, false]);
});

test.each([
  ["argument", /at least one field/, {}, {}],
  ["dtype", /field "a"/, { a: "u32" }, {}],
  ["argument", /"b".*not a field/, { a: u32 }, { offsets: { b: 0 } }],
  ["argument", /"a".*multiple of 4/, { a: u32 }, { offsets: { a: 2 } }],
  ["argument", /"a".*-4/, { a: u32 }, { offsets: { a: -4 } }],
  ["argument", /"b".*overlaps/, { a: u64, b: u8 }, { offsets: { b: 7 } }],
  ["argument", /stride.*at least 8/, { a: u64 }, { stride: 4 }],
  ["argument", /stride.*multiple of 4/, { a: u8 }, { stride: 6 }],
])("refuses a layout with %s %s", (code, pattern, fields, layout) => {
  expect(() => record(fields, layout)).toThrow(failure(code, pattern));
});

test("objects and raw bytes convert both ways, little-endian", async () => {
  const device = openCpu();
  const dtype = record({ a: i8, on: bool, half: f16, inner: record({ wide: u64 }) });
  const items = [{ a: -2, on: true, half: 1.5, inner: { wide: 2n ** 63n + 258n } }];
  const bytes = Uint8Array.of(254, 1, 0, 0x3e, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0, 0, 128);
  expect(await device.array(items, { dtype }).readBytes()).toEqual(bytes);
  expect(await device.array(bytes, { dtype }).read()).toEqual(items);
});

test("a field called __proto__ is an ordinary field", async () => {
  const dtype = record({ ["__proto__"]: record({ a: u32 }), constructor: u8 });
  const entries = [
    ["__proto__", { a: 7 }],
    ["constructor", 9],
  ];
  const [item] = await openCpu()
    .array([Object.fromEntries(entries)], { dtype })
    .read();
  expect(Object.entries(item)).toEqual(entries);
  expect(Object.getPrototypeOf(item)).toBe(Object.prototype);
});
