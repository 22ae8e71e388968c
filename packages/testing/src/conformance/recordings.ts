// Recorded calls, replayed with new data, counts and uniforms.
import { range } from "@upsweep/collective";
import { u32, u64, type Device, type UpsweepError } from "@upsweep/core";
import { filter, histogram, reduce, scan, sort, writeCount } from "@upsweep/device-primitives";
import { uniform } from "@upsweep/kernel";
import * as check from "../harness/index.ts";
import { expectEqual, expectError, expectRejection, expectThat, expectValues, type Case } from "../harness/index.ts";

const scrambled = (length: number, seed: number): Uint32Array =>
  Uint32Array.from(range(length), (index) => Math.imul(index + seed, 0x9e3779b1));
const allBytes = (device: Device): number => device.memory().liveBytes + device.memory().pooledBytes;

async function checkFrames(device: Device): Promise<void> {
  const length = check.useTinyTiles(device).manySortTiles;
  const [x, count, drawn] = [device.empty(u32, length), device.empty(u32, 1), device.empty(u32, 1)];
  const bound = uniform(0);
  using recording = device.record(() => {
    const kept = filter(x.withCount(count), (item) => item.lt(bound));
    writeCount(kept, drawn);
    return sort(kept);
  });
  const frames = [
    [length, 2 ** 31],
    [0, 2 ** 31],
    [length - 7, 2 ** 32 - 1],
    [40, 2 ** 30],
  ] as const;
  const bytes = allBytes(device);
  // No frame waits for the one before it.
  const checks = frames.flatMap(([valid, below], frame) => {
    const items = scrambled(length, 1000 * frame);
    x.write(items);
    count.write([valid]);
    bound.set(below);
    const compiled = check.compilationsOf(device, () => recording.replay());
    expectEqual(compiled, 0, "The compilations of a replay");
    const kept = items.slice(0, valid).filter((item) => item < below);
    return [expectValues(recording.result, kept.sort(), `Frame ${frame}`), expectValues(drawn, [kept.length])];
  });
  expectEqual(allBytes(device), bytes, "The memory after the replays");
  await Promise.all(checks);
}

async function checkRecovery(device: Device): Promise<void> {
  const [x, count] = [device.empty(u32, 4), device.array([5], { dtype: u32 })];
  const bins = device.empty(u32, 2);
  using recording = device.record(() => {
    const sorted = sort(x.withCount(count), { out: x });
    histogram(sorted, { bins: 2, range: [0, 4], out: bins });
    return sorted;
  });
  const { onError } = device;
  const errors: UpsweepError[] = [];
  device.onError = (error) => void errors.push(error);
  try {
    const bad = expectRejection("argument", /count 5 is past/, recording.replay().read());
    x.slice(0, 3).write([3, 1, 2]);
    count.write([3]);
    await Promise.all([bad, expectValues(recording.replay(), [1, 2, 3]), expectValues(bins, [1, 2])]);
    await expectRejection("argument", /count 5 is past/, device.idle());
    expectEqual(errors.length, 1, "The number of errors given to onError");
  } finally {
    device.onError = onError;
  }
}

/** The cases of recordings. */
export function recordingCases(): Case[] {
  return [
    { name: "a replay takes new data, counts and uniforms, and no memory", tiers: ["core"], run: checkFrames },
    { name: "a fault fails its own replay and not the next", tiers: ["core"], run: checkRecovery },
    {
      name: "a replay takes both words of a wide uniform, and refuses one that does not fit",
      async run(device) {
        const [x, bound] = [device.array([1n, 2n ** 40n, 2n ** 50n], { dtype: u64 }), uniform(0n)];
        using recording = device.record(() => filter(x, (item) => item.gt(bound)));
        bound.set(2n ** 41n + 1n);
        await expectValues(recording.replay(), [2n ** 50n]);
        bound.set(-1n);
        expectError("argument", /uniform/, () => recording.replay());
      },
    },
    {
      name: "other calls and a recording keep off each other's memory",
      async run(device) {
        const items = scrambled(check.useTinyTiles(device).manySortTiles, 1);
        const x = device.array(items, { dtype: u32 });
        using recording = device.record(() => device.scope(() => sort(sort(x, { descending: true }))));
        const others = range(4).map(() => device.array(items, { dtype: u32 }));
        await expectValues(recording.replay(), items.slice().sort());
        for (const other of others) await expectValues(other, items, "An array made after the recording");
      },
    },
    {
      name: "device.time gives each primitive of a replay",
      async run(device) {
        const x = device.array([3, 1, 2], { dtype: u32 });
        using recording = device.record(() => reduce(scan(sort(x))));
        const timings = await device.time(() => recording.replay());
        expectEqual(timings.map(({ name }) => name).join(), "sort,scan,reduce", "The timed primitives");
        expectThat(
          timings.every(({ milliseconds }) => milliseconds >= 0),
          "A time is negative or missing.",
        );
        await expectValues(recording.result, [10]);
      },
    },
    {
      name: "calls that were compiled ahead compile nothing",
      tiers: ["core"],
      async run(device) {
        const x = device.array([1, 707, 708], { dtype: u32 });
        const keep = () => filter(x, (item) => item.ne(707), { out: x });
        await Promise.all([device.compile(keep), device.compile(keep)]);
        await expectValues(x, [1, 707, 708], "The input after compiling");
        expectEqual(check.compilationsOf(device, keep), 0, "The compilations");
        await expectValues(x.slice(0, 2), [1, 708]);
      },
    },
  ];
}
