import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { bf16, bool, f16, f32, i16, i64, i8, u16, u32, u64, u8, zip } from "../src/index.ts";
import { failure, openCpu } from "./support.ts";

const device = openCpu();
const roundTrip = async (data, dtype?) => [...(await device.array(data, { dtype }).read())];

test.each([
  ["f64", [0.1, -0, NaN]],
  ["f64", []],
  ["i64", [-1n, 2n]],
  ["u8", Buffer.from("pooled")],
  ["u8", Uint8ClampedArray.of(1, 2, 255)],
  ["i16", Int16Array.of(1, -2, 3, -4, 5).subarray(1, 4)],
  ["u32", new Uint32Array(new SharedArrayBuffer(8)).fill(7)],
  ["f32", runInNewContext("Float32Array.of(0.5, 2)")],
])("infers %s and uploads just the view's items (%#)", async (name, data) => {
  expect(device.array(data).dtype.name).toBe(name);
  expect(await roundTrip(data)).toEqual([...data]);
});

test("converts values to a dtype, and takes buffers as raw bytes", async () => {
  expect(await roundTrip(Float64Array.of(-128, 127), i8)).toEqual([-128, 127]);
  expect(await roundTrip([1, 2n ** 64n - 1n], u64)).toEqual([1n, 2n ** 64n - 1n]);
  expect(await roundTrip([true, false], bool)).toEqual([1, 0]);
  expect(await roundTrip(Uint32Array.of(0x3f800000).buffer, f32)).toEqual([1]);
  expect(await roundTrip(new DataView(Uint8Array.of(9, 1, 2, 9).buffer, 1, 2), u16)).toEqual([513]);
});

test.each([f16, bf16])("every $name survives a round trip, and ties round to even", async (dtype) => {
  const values = await roundTrip(Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits).buffer, dtype);
  expect(await roundTrip(values, dtype)).toEqual(values);
  const finite = values.slice(0, values.indexOf(Infinity));
  const ties = finite.slice(1).map((value, below) => (value + finite[below]) / 2);
  expect(await roundTrip(ties, dtype)).toEqual(ties.map((_, below) => finite[below + (below % 2)]));
});

test("the host array may change as soon as the upload returns", async () => {
  const data = Uint8Array.of(1, 2, 3, 4, 5);
  const array = device.array(data);
  data.fill(0);
  expect(await array.read()).toEqual(Uint8Array.of(1, 2, 3, 4, 5));
});

const detached = new Uint32Array(4);
structuredClone(detached, { transfer: [detached.buffer] });

test.each([
  ["argument", /data\[1\] is 256/, [0, 256], { dtype: u8 }],
  ["argument", /data\[0\] is -1/, Int32Array.of(-1), { dtype: u32 }],
  ["argument", /1\.5.*whole number/, [1.5], { dtype: i16 }],
  ["argument", /safe integer/, [2 ** 53], { dtype: i64 }],
  ["argument", /range of f16/, [65520], { dtype: f16 }],
  ["argument", /data\[0\] is missing/, Array.from({ length: 2 }), {}],
  ["argument", /detached/, () => detached, {}],
  ["argument", /detached/, () => detached.buffer, { dtype: u32 }],
  ["argument", /must be a typed array/, "123", {}],
  ["dtype", /data\[1\] is "2"/, [1, "2"], {}],
  ["dtype", /record/, [{ a: 1 }], {}],
  ["dtype", /Flatten/, [[1], [2]], {}],
  ["dtype", /raw bytes have no type/, new ArrayBuffer(4), {}],
  ["dtype", /values or raw bytes/, Buffer.alloc(4), { dtype: f32 }],
  ["shape", /6 bytes/, new ArrayBuffer(6), { dtype: u32 }],
  ["shape", /holds 4 items.*3/, [1, 2, 3], { shape: [2, 2] }],
])("refuses data with %s %s", (code, pattern, data, options) => {
  const before = device.memory();
  expect(() => device.array(typeof data === "function" ? data() : data, options)).toThrow(failure(code, pattern));
  expect(device.memory()).toEqual(before);
});

test("slices of narrow items read as Array.prototype.slice does, also through a zip", async () => {
  const data = Uint8Array.of(1, 2, 3, 4, 5, 6, 7);
  const array = device.array(data);
  for (const bounds of [[], [1], [3, 6], [-2], [1, -1], [5, 2], [0, 99], [-99, 2]]) {
    const expected = data.slice(...bounds);
    expect(await array.slice(...bounds).read()).toEqual(expected);
    expect(
      await zip({ a: array })
        .slice(...bounds)
        .read(),
    ).toEqual([...expected].map((a) => ({ a })));
  }
  expect(await array.slice(1).reshape([3, 2]).slice(1, 2).read()).toEqual(Uint8Array.of(4, 5));
});
