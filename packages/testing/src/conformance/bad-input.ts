// Bad input is refused at the call, before any work, and the device stays usable.
import { cpuBackend } from "@upsweep/backend-cpu";
import { and, sum } from "@upsweep/collective";
import { f32, i64, MAX_LENGTH, openDevice, record, u32, u8, zip } from "@upsweep/core";
import type { Device, ErrorCode, IndexArray } from "@upsweep/core";
import { argMax, argMin, argsort, filter, reduce, scan, sort, sortByKey, unique } from "@upsweep/device-primitives";
import { select, uniform, type U32 } from "@upsweep/kernel";
import { expectEqual, expectError, expectValues, plannedLaunches, type Case } from "../harness/index.ts";
import { repeatedFields } from "./records.ts";
import { Affine } from "./reduction-inputs.ts";

type Refusal = readonly [ErrorCode, RegExp, () => unknown];

/** Calls a function as untyped JavaScript would. */
const untyped =
  (callee: (...args: never[]) => unknown, ...args: unknown[]) =>
  (): unknown =>
    Reflect.apply(callee, undefined, args);

function refusals(title: string, list: (device: Device, x: IndexArray) => Refusal[]): Case {
  return {
    name: `refuses ${title}`,
    tiers: ["core"],
    async run(device) {
      const x = device.array([3, 1, 2], { dtype: u32 });
      for (const [code, pattern, call] of list(device, x)) {
        const { liveBytes } = device.memory();
        const launches = plannedLaunches(device, () => {
          expectError(code, pattern, call);
          expectEqual(device.memory().liveBytes, liveBytes, `The memory in use after ${pattern}`);
        });
        expectEqual(launches.length, 0, `The launches before ${pattern}`);
      }
      await expectValues(reduce(x), [6]);
      await device.idle();
    },
  };
}

const PRIMITIVES = [reduce, scan, argMin, argMax, sort, argsort];

function badArrays(device: Device, x: IndexArray): Refusal[] {
  const foreign = openDevice(cpuBackend()).array([1, 2, 3], { dtype: u32 });
  const [gone, floats] = [device.empty(u32, 3), device.empty(f32, 3)];
  const viewOfGone = gone.slice(1);
  gone.dispose();
  return [
    ...PRIMITIVES.flatMap((primitive): Refusal[] => [
      ["disposed", /disposed/, untyped(primitive, gone)],
      ["disposed", /disposed/, untyped(primitive, viewOfGone)],
      ["argument", /must be a device array.*device\.array/, untyped(primitive, new Uint32Array(3))],
    ]),
    ["shape", /keys.*\[3\].*values.*\[2\]/, () => sortByKey(x, x.slice(1))],
    ["shape", /"a".*\[3\].*"b".*\[2\]/, () => zip({ a: x, b: x.slice(1) })],
    ["shape", /out.*\[2\].*\[3\]/, () => scan(x, sum, { out: x.slice(1) })],
    ["dtype", /out is f32.*u32/, untyped(sort, x, { out: floats })],
    ["dtype", /out\.values is f32/, untyped(sortByKey, x, x, { out: { values: floats } })],
    ["dtype", /count must be u32/, untyped(x.withCount.bind(x), floats.slice(2))],
    ["shape", /exactly one item/, () => x.withCount(x)],
    ["argument", /out.*mirror/, untyped(sortByKey, x, x, { out: x })],
    ["argument", /overlap/, () => sortByKey(x, x, { out: { keys: x, values: x } })],
    ["device", /two devices/, () => sortByKey(x, foreign)],
    ["device", /two devices/, () => sort(x, { out: foreign })],
    ["device", /two devices/, () => scan(x, sum, { initial: foreign.slice(2) })],
    ["device", /own device/, () => sort(x, { by: (index) => foreign.at(index) })],
    ["disposed", /disposed/, () => sort(x, { out: gone })],
    ["disposed", /disposed/, () => sort(x, { by: (index) => gone.at(index) })],
  ];
}

function badOptions(device: Device, x: IndexArray): Refusal[] {
  const floats = device.empty(f32, 3);
  const ranges = [[0, 33], [-1, 8], [9, 8], [0.5, 8], [0, NaN], [8], "0,8"];
  return [
    ...ranges.map((bits): Refusal => ["argument", /bits.*32/, untyped(sort, x, { bits })]),
    ["argument", /bits.*8/, () => argsort(x, { by: (item) => item.cast(u8), bits: [0, 9] })],
    ["argument", /no option "decending"/, untyped(sort, x, { decending: true })],
    ["argument", /descending.*boolean/, untyped(sort, x, { descending: 1 })],
    ["argument", /nans.*"last"/, untyped(sort, x, { nans: "first" })],
    ["argument", /options must be an object/, untyped(sort, x, () => 0)],
    ["dtype", /option dtype/, untyped(reduce, x, sum, { dtype: "u64" })],
    ["dtype", /cannot accumulate/, () => reduce(x, sum, { dtype: Affine })],
    ["dtype", /and does not apply to f32/, () => reduce(floats, and)],
    ["argument", /initial.*-1/, () => scan(x, sum, { initial: -1 })],
    ["shape", /initial/, () => scan(x, sum, { initial: x })],
    ["dtype", /initial/, untyped(scan, x, sum, { initial: floats.slice(2) })],
    ["argument", /exclusive.*initial/, () => scan(x, (a, b) => a.add(b), { exclusive: true })],
    ["argument", /empty.*initial/, () => reduce(x.slice(3), (a, b) => a.add(b))],
    ["argument", /empty/, () => argMax(x.slice(3))],
  ];
}

function badCallbacks(device: Device, x: IndexArray): Refusal[] {
  const [maps, huge] = [device.empty(Affine, 3), device.empty(repeatedFields(u32, 5000), 1)];
  return [
    ["argument", /operator must be/, untyped(reduce, x, "sum")],
    ["dtype", /operator's result is f32.*u32/, untyped(reduce, x, (a: U32) => a.cast(f32))],
    ["argument", /operator's result is missing/, untyped(scan, x, () => undefined)],
    ["dtype", /"shift".*missing/, untyped(scan, maps, () => ({ scale: 1 }))],
    ["dtype", /field "extra"/, untyped(scan, maps, () => ({ scale: 1, shift: 0, extra: 0 }))],
    ["dtype", /by must return device values/, untyped(sort, maps, { by: () => undefined })],
    ["argument", /JavaScript operator/, untyped(reduce, x, (a: number, b: number) => a + b)],
    ["argument", /never uses/, () => sort(x, { by: (item) => (item.lt(1), item.gt(2)) })],
    ["argument", /0\.5.*whole number/, () => reduce(x, (a) => a.mul(0.5))],
    ["argument", /uniform.*-1/, () => reduce(x, (a) => a.mul(uniform(-1)))],
    ["limit", /bytes/, () => scan(huge)],
  ];
}

function badData(device: Device): Refusal[] {
  const Nested = record({ id: u8, inner: record({ wide: i64 }) });
  const upload = (item: unknown) => untyped(device.array.bind(device), [item], { dtype: Nested });
  const tooMany = [MAX_LENGTH + 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 3];
  return [
    ["argument", /\["inner"\]\["wide"\] is missing/, upload({ id: 1, inner: {} })],
    ["argument", /\["id"\] is 256.*255/, upload({ id: 256, inner: { wide: 0n } })],
    ["argument", /\["wide"\]/, upload({ id: 1, inner: { wide: 2n ** 63n } })],
    ["dtype", /\["id"\] is "1"/, upload({ id: "1", inner: { wide: 0n } })],
    ...tooMany.map((length): Refusal => ["limit", /limit of \d+/, () => device.empty(u8, length)]),
    ["limit", /limit of \d+/, () => device.empty(u32, Math.floor(device.capabilities.maxBufferBytes / 4) + 1)],
    ["limit", /limit of \d+/, () => device.empty(u8, [2 ** 16, 2 ** 16])],
  ];
}

/** The cases of bad input. */
export function badInputCases(): Case[] {
  return [
    refusals("bad arrays", badArrays),
    refusals("bad options", badOptions),
    refusals("bad callbacks", badCallbacks),
    refusals("JavaScript's own comparisons of device values", (_, x) => [
      ["dtype", /predicate is true.*===/, untyped(filter, x, (item: unknown) => item !== 1)],
      ["dtype", /equal is false.*===/, untyped(unique, x, { equal: (a: U32, b: U32) => a === b })],
      ["dtype", /condition is false.*===/, untyped(scan, x, (a: U32, b: U32) => untyped(select, a === b, a, b)())],
    ]),
    refusals("bad data and lengths", badData),
  ];
}
