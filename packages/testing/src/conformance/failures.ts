// Failures of the driver, injected into whichever backend is under test.
import { range, sum } from "@upsweep/collective";
import { u32, UpsweepError, zip, type Backend, type Device, type IndexArray } from "@upsweep/core";
import { filter, map, reduce, scan, sort } from "@upsweep/device-primitives";
import {
  dirtyPool,
  expectEqual,
  expectError,
  expectRejection,
  expectValues,
  useTinyTiles,
  type Case,
} from "../harness/index.ts";

const INJECTED = /injected/;
const injected = (code: UpsweepError["code"]): UpsweepError => new UpsweepError(code, "An injected failure.");
const odd = (x: IndexArray): IndexArray => filter(x, (item) => item.and(1).eq(1));

/** Runs `body` while `standIn` takes the place of one of the backend's methods. */
function replacing<Name extends keyof Backend, Result>(
  { runtime: { backend } }: Device,
  name: Name,
  standIn: Backend[Name],
  body: () => Result,
): Result {
  const original = backend[name];
  backend[name] = standIn;
  try {
    return body();
  } finally {
    backend[name] = original;
  }
}

/** The work of `body` never runs, and the backend says so only later. */
function failingLate<Result>(device: Device, code: UpsweepError["code"], body: () => Result): Result {
  const { runtime } = device;
  runtime.sink = async () => Promise.reject(injected(code));
  try {
    return body();
  } finally {
    runtime.sink = runtime.queue;
  }
}

async function checkAllocations(device: Device): Promise<void> {
  const items = range(useTinyTiles(device).manySortTiles);
  const x = device.array(items.toReversed(), { dtype: u32 });
  const { backend } = device.runtime;
  const allocate = backend.allocate.bind(backend);
  /** Sorts, with `failures` failed allocations after the first `granted`. */
  const sortScarce = (granted: number, failures: number): { sorted: IndexArray; asked: number } => {
    device.trim();
    device.empty(u32, 2 ** 18).dispose();
    let asked = 0;
    const scarce = (bytes: number): unknown => {
      if (asked === granted + 1) expectEqual(device.memory().pooledBytes, 0, "The pool at the second try");
      if (++asked > granted && asked <= granted + failures) throw injected("out-of-memory");
      return allocate(bytes);
    };
    return { sorted: replacing(device, "allocate", scarce, () => sort(x)), asked };
  };
  for (const granted of range(sortScarce(Infinity, 0).asked)) {
    const { liveBytes } = device.memory();
    expectError("out-of-memory", INJECTED, () => sortScarce(granted, 2));
    expectEqual(device.memory().liveBytes, liveBytes, `The memory after allocation ${granted} failed`);
    await expectValues(sortScarce(granted, 1).sorted, items);
  }
  await expectValues(x, items.toReversed(), "The input");
}

async function checkCompilation(device: Device): Promise<void> {
  const x = device.array([1, 2], { dtype: u32 });
  const shift = (): IndexArray => map(x, (item) => item.add(7_654_321), { out: x });
  const broken = (): never => {
    throw injected("compile");
  };
  const method = device.runtime.backend.compileTogether === undefined ? "compile" : "compileTogether";
  expectError("compile", INJECTED, () => replacing(device, method, broken, shift));
  await expectValues(x, [1, 2], "The input");
  await expectRejection("compile", INJECTED, failingLate(device, "compile", shift).read());
  x.write([3, 4]);
  const { programs } = device.runtime;
  const { compilations } = programs;
  await expectValues(shift(), [7_654_324, 7_654_325]);
  expectEqual(programs.compilations - compilations, 1, "The number of compilations after a late failure");
}

async function checkLateFailure(device: Device): Promise<void> {
  const upload = (...items: number[]): IndexArray => device.array(items, { dtype: u32 });
  const [x, out, inPlace] = [upload(1, 2, 3), upload(7, 7, 7, 7), upload(3, 2, 1)];
  // The calls that follow the failed ones read what those never wrote, which the simulator would refuse.
  dirtyPool(device, () => [odd(x), odd(x), odd(x)]);
  // Leaves the right answers in the pool, where a failed call could pass them off as its own.
  device.scope(() => void scan(odd(x)));
  const failed = failingLate(device, "out-of-memory", () => ({
    counted: odd(x),
    empty: odd(x.slice(1, 2)),
    part: scan(x, sum, { out: out.slice(1) }),
    inPlace: sort(inPlace, { out: inPlace }),
  }));
  const derived = (): Record<string, { read(): Promise<unknown> }> => ({
    ...failed,
    out,
    count: failed.empty.count,
    slice: failed.counted.slice(1),
    total: reduce(failed.empty),
    borrowedCount: scan(x.withCount(failed.counted.count)),
    zipped: zip({ x, inPlace }),
    captured: map(x, (item) => inPlace.at(item.sub(1))),
  });
  for (const _ of ["before the failure is known", "after"]) {
    const reads = Object.values(derived()).map(async (array) =>
      expectRejection("out-of-memory", INJECTED, array.read()),
    );
    await Promise.all(reads);
  }
  await expectRejection("out-of-memory", INJECTED, device.idle());
  await expectValues(out.slice(0, 1), [7], "What the failed call did not write");
  await expectValues(scan(odd(x)), [1, 4], "A later call");
  out.slice(0, 2).write([5, 6]);
  await expectRejection("out-of-memory", INJECTED, out.read());
  out.slice(2).write([7, 8]);
  await expectValues(out, [5, 6, 7, 8], "An array that was written again in parts");
}

async function checkReplayInPlace(device: Device): Promise<void> {
  const state = device.array([1, 1, 1], { dtype: u32 });
  using recording = device.record(() => scan(state, sum, { out: state }));
  failingLate(device, "out-of-memory", () => recording.replay());
  for (const _ of range(2)) await expectRejection("out-of-memory", INJECTED, recording.replay().read());
  state.write([1, 1, 1]);
  await expectValues(recording.replay(), [1, 2, 3]);
}

async function checkFailedRead(device: Device): Promise<void> {
  const x = device.array([1, 2], { dtype: u32 });
  device.empty(u32, 1000).dispose();
  const scarce = async (): Promise<never> => Promise.reject(injected("out-of-memory"));
  await expectRejection(
    "out-of-memory",
    INJECTED,
    replacing(device, "read", scarce, async () => x.read()),
  );
  expectEqual(device.memory().pooledBytes, 0, "The pool");
  await expectValues(x, [1, 2]);
}

/** The cases of injected failures. */
export function failureCases(): Case[] {
  return [
    {
      name: "each allocation of a call is tried again on an empty pool, or fails cleanly",
      tiers: ["core"],
      run: checkAllocations,
    },
    { name: "a failed compilation is tried again by the next call", tiers: ["core"], run: checkCompilation },
    { name: "a late failure rejects everything that depends on it, and nothing else", run: checkLateFailure },
    { name: "what a failed replay changed in place fails the next replays", run: checkReplayInPlace },
    {
      name: "a read that finds no memory empties the pool, and can be repeated",
      tiers: ["core"],
      run: checkFailedRead,
    },
  ];
}
