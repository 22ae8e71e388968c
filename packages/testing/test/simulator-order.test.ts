import { describe, expect, test } from "vitest";
import { output, run, shared, sketch } from "../../backend-cpu/test/sketch.ts";
import { simulatorBackend } from "../src/simulator/index.ts";

const range = (length) => Array.from({ length }, (_, index) => index);
const sorted = (numbers) => numbers.toSorted((a, b) => a - b);
const withCounter = (threads) => ({ threads, workgroupArrays: [{ name: "counter", offset: 0, length: 1 }] });
const position = (k) =>
  k.compute("add", k.compute("mul", k.compute("subgroupIndex"), k.compute("subgroupWidth")), k.compute("lane"));

describe("two workgroup atomics in a row", () => {
  const tickets = sketch(withCounter(32), (k) => {
    k.atomic("exchange", shared(0), 0, 0);
    k.barrier();
    for (const item of [0, 32]) k.store(output, k.compute("add", position(k), item), k.atomic("add", shared(0), 0, 1));
  });
  const draw = (atomicOrder) =>
    run(simulatorBackend({ subgroupWidth: 32, laneMapping: "shuffled", atomicOrder }), tickets, { length: 64 });

  test("resolve in the order of the lanes", async () => {
    expect(await draw("lanes")).toEqual(range(64));
  });

  test("resolve in lockstep but shuffled, the same way for the same seed", async () => {
    const drawn = await draw("shuffled");
    expect(drawn).not.toEqual(range(64));
    expect([...sorted(drawn.slice(0, 32)), ...sorted(drawn.slice(32))]).toEqual(range(64));
    expect(await draw("shuffled")).toEqual(drawn);
  });

  test("resolve thread by thread", async () => {
    const drawn = await draw("threads");
    expect(sorted(drawn)).toEqual(range(64));
    expect(drawn.slice(32)).toEqual(drawn.slice(0, 32).map((ticket) => ticket + 1));
  });
});

describe.each([4, 8, 32, 64, 128])("subgroups of %i", (subgroupWidth) => {
  const threads = 256;

  test.each(["lanes", "threads"])("each loop their own number of times, with %s", async (atomicOrder) => {
    const kernel = sketch(withCounter(threads), (k) => {
      const lane = k.compute("lane");
      const value = k.declare(position(k));
      k.atomic("exchange", shared(0), 0, 0);
      k.repeat(2, () => {
        k.barrier();
        k.repeat(k.compute("subgroupIndex"), () => {
          k.repeat(k.compute("and", lane, 3), () => k.atomic("add", shared(0), 0, 1));
          k.set(value, k.compute("shuffle", k.get(value), k.compute("rem", k.compute("add", lane, 1), subgroupWidth)));
        });
      });
      k.store(output, position(k), k.get(value));
    });
    const expected = range(threads).map((thread) => {
      const subgroup = Math.floor(thread / subgroupWidth);
      return subgroup * subgroupWidth + ((thread + 2 * subgroup) % subgroupWidth);
    });
    expect(await run(simulatorBackend({ subgroupWidth, atomicOrder }), kernel, { length: threads })).toEqual(expected);
  });

  test("vote in spans of up to 32 lanes", async () => {
    const kernel = sketch({ threads }, (k, thread) =>
      k.store(output, thread, k.compute("ballot", k.compute("eq", k.compute("rem", thread, 3), 0))),
    );
    const span = Math.min(subgroupWidth, 32);
    const expected = range(threads).map((thread) =>
      range(span).reduce((bits, lane) => bits + ((thread - (thread % span) + lane) % 3 === 0 ? 2 ** lane : 0), 0),
    );
    expect(await run(simulatorBackend({ subgroupWidth }), kernel, { length: threads })).toEqual(expected);
  });
});

test("a shuffled mapping permutes localIndex", async () => {
  const kernel = sketch({ threads: 64 }, (k, thread) => k.store(output, position(k), thread));
  const indices = await run(simulatorBackend({ subgroupWidth: 8, laneMapping: "shuffled" }), kernel, { length: 64 });
  expect(indices).not.toEqual(range(64));
  expect(sorted(indices)).toEqual(range(64));
});

describe("schedules", () => {
  const groups = 60;
  const logTwice = sketch({}, (k, _, group) =>
    k.repeat(2, () => k.store(output, k.compute("add", k.atomic("add", output, 0, 1), 1), group)),
  );
  const log = async (schedule, seed) =>
    (await run(simulatorBackend({ schedule, seed }), logTwice, { groups, length: 2 * groups + 1 })).slice(1);
  const inOrder = range(groups).flatMap((group) => [group, group]);

  test("serial and reversed run one workgroup at a time", async () => {
    expect(await log("serial")).toEqual(inOrder);
    expect(await log("reversed")).toEqual(inOrder.toReversed());
  });

  test("interleaved switches inside workgroups", async () => {
    const events = await log("interleaved");
    expect(sorted(events)).toEqual(inOrder);
    expect(range(groups).some((group) => events.lastIndexOf(group) > events.indexOf(group) + 1)).toBe(true);
  });

  test("stalled freezes early workgroups, before their start or midway, until the end", async () => {
    const firstEvents = [];
    for (const seed of range(40)) {
      const events = await log("stalled", seed);
      expect(sorted(events)).toEqual(inOrder);
      if (events.at(-1) < groups / 3) firstEvents.push(events.indexOf(events.at(-1)));
    }
    expect(Math.min(...firstEvents)).toBeLessThan(groups);
    expect(Math.max(...firstEvents)).toBeGreaterThan(2 * groups - 7);
  });
});

test("a fresh buffer holds garbage", async () => {
  const backend = simulatorBackend();
  const fresh = new Uint32Array(await backend.read(backend.allocate(16), 0, 16));
  expect(new Set([0, ...fresh]).size).toBe(5);
});
