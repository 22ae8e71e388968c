import { expect, test } from "vitest";
import { filter, scan, sort } from "../../device-primitives/src/index.ts";
import { u32 } from "../src/index.ts";
import { failure, openCpu } from "./support.ts";

const upload = (device, ...items) => device.array(Uint32Array.from(items));
const itemsOf = async (array) => [...(await array.read())];

test("nothing runs until the first replay", async () => {
  using device = openCpu();
  const x = upload(device, 2, 1);
  const recording = device.record(() => scan(sort(x, { out: x })));
  expect(await itemsOf(x)).toEqual([2, 1]);
  await expect(recording.result.read()).rejects.toEqual(failure("argument", /replay\(\)/));
  await expect(sort(recording.result).read()).rejects.toEqual(failure("argument", /replay\(\)/));
  expect(await itemsOf(recording.replay())).toEqual([1, 3]);
  await device.idle();
});

test("what cannot be recorded is refused, and leaves no memory behind", async () => {
  using device = openCpu();
  const x = upload(device, 2, 1);
  const other = device.record(() => sort(x));
  const { liveBytes } = device.memory();
  const refused = [() => x.write([1, 2]), () => other.replay(), () => device.record(() => {}), async () => {}];
  for (const call of refused) expect(() => device.record(() => (scan(x), call()))).toThrow(failure("argument"));
  await expect(device.record(() => ({ read: x.read() })).result.read).rejects.toEqual(failure("argument", /recorded/));
  expect(device.memory().liveBytes).toBe(liveBytes);
});

test("a disposed input or recording is an error, and all memory comes back", () => {
  using device = openCpu();
  const x = upload(device, 2, 1);
  const recording = device.record(() => sort(x.withCount(upload(device, 1))));
  x.dispose();
  expect(() => recording.replay()).toThrow(failure("disposed", /an array that the recording uses/));
  recording.dispose();
  recording.dispose();
  expect(() => recording.replay()).toThrow(failure("disposed", /recording was disposed/));
  expect(device.memory().liveBytes).toBe(0);
});

test("an upload inside the function survives its disposal and every replay", async () => {
  using device = openCpu();
  const recording = device.record(() => scan(device.scope(() => scan(upload(device, 1, 2)))));
  upload(device, 7, 7);
  for (const _ of [1, 2]) expect(await itemsOf(recording.replay())).toEqual([1, 4]);
});

test("a recording's calls share scratch", () => {
  using device = openCpu();
  const x = device.empty(u32, 100_000);
  const bytesOf = (sorts) => {
    using _ = device.record(() => Array.from({ length: sorts }, () => sort(x, { out: x })));
    return device.memory().liveBytes;
  };
  expect(bytesOf(5)).toBe(bytesOf(1));
});

test("a replay inherits the failure of its input, in place too", async () => {
  using device = openCpu();
  const bad = scan(upload(device, 1, 2).withCount(upload(device, 3)));
  const recording = device.record(() => sort(bad, { out: bad }));
  for (const _ of [1, 2]) await expect(recording.replay().read()).rejects.toEqual(failure("argument", /count 3/));
});

test("a recording's kernels are not evicted", async () => {
  const released = [];
  using device = openCpu(() => ({ release: (program) => void released.push(program) }));
  const x = upload(device, 2, 1);
  const recording = device.record(() => sort(x));
  const used = [];
  device.runtime.sink = (_, launches) => void used.push(...launches.map(({ program }) => program));
  recording.replay();
  for (let bound = 0; bound < 520; bound++) filter(x, (item) => item.eq(bound)).dispose();
  expect(released.length).toBeGreaterThan(0);
  expect(released).not.toContain(used[0]);
}, 60_000);

test.for([
  ["on the device", (x) => filter(x, (item) => item.gt(1)), 2],
  ["on the host", (x) => scan(x), 3],
])("a scope keeps a returned count %s, and nothing else", async ([, call, expected]) => {
  using device = openCpu();
  await device.scope(async () => {
    const count = device.scope(() => device.scope(() => call(upload(device, 1, 2, 3)).count));
    expect(await itemsOf(count)).toEqual([expected]);
    expect(device.memory().liveBytes).toBe(256);
  });
  expect(device.memory().liveBytes).toBe(0);
});
