import { readable, writable } from "@upsweep/collective";
import { openDevice, u32 } from "@upsweep/core";
import { defineKernel, launch, select, storageWords } from "@upsweep/kernel";
import { describe, expect, test } from "vitest";
import { simulatorBackend } from "../src/index.ts";

function simulate(body, options = {}) {
  const device = openDevice(simulatorBackend({ subgroupWidth: 4, ...options }));
  const [fresh, output] = [device.empty(u32, 8), device.array(new Uint32Array(8))];
  const parameters = { fresh: readable(fresh), output: writable(output), words: storageWords(output, "write") };
  launch(device, defineKernel("planted", body), { groups: 2, threads: 4 }, parameters);
  return output.read();
}
const own = (k) => k.group.mul(4).add(k.thread);

describe.each(["serial", "reversed", "interleaved", "stalled"])("workgroups that run %s", (schedule) => {
  const first = (k, group, body) => k.if(own(k).eq(4 * group), body);
  test.each(
    Object.entries({
      "write one word": (k, { output }) => k.if(k.thread.eq(0), () => output.store(5, k.group)),
      "read what another writes": (k, { words }) => {
        first(k, 0, () => words.store(5, 1));
        k.barrier({ storage: true });
        first(k, 1, () => words.store(0, words.load(5)));
      },
      "read what another adds to": (k, { words }) => {
        first(k, 0, () => words.atomic("add", 5, 1));
        first(k, 1, () => words.store(0, words.load(5)));
      },
    }),
  )("race if they %s", (_, body) => {
    expect(() => simulate(body, { schedule })).toThrow(
      /"planted" has a data race on output\[5\].*by workgroup \d in the same/,
    );
  });

  test("may share atomics", async () => {
    const words = await simulate((_, given) => void given.words.atomic("add", 5, 1), { schedule });
    expect(words[5]).toBe(8);
  });
});

describe("unwritten memory", () => {
  test.each([
    [
      /fresh\[\d\].*stores the result in output/,
      (k, { fresh, output }) => output.store(own(k), fresh.load(own(k)).add(1)),
    ],
    [/tile\[2\].*branches/, (k, { output }) => k.if(k.shared("tile", 4).load(2).eq(0), () => output.store(own(k), 1))],
    [/stack\[1\].*index/, (k, { output }) => output.store(k.private("stack", 2).load(1).and(7), 1)],
    [/counter\[0\].*atomically/, (k) => k.shared("counter", 1).atomic("add", 0, 1)],
    [
      /fresh\[3\].*stores/,
      (k, { fresh, output }) => {
        const tile = k.shared("tile", 4);
        tile.store(k.thread, k.subgroup.shuffle(select(k.thread.eq(3), fresh.load(3), 0), 3));
        output.store(own(k), k.variable(tile.load(k.thread)).get());
      },
    ],
    [
      /later\[\d\].*stores/,
      (k, { output }) => {
        k.phase(() => k.shared("earlier", 4).store(k.thread, 1));
        output.store(own(k), k.shared("later", 4).load(k.thread));
      },
    ],
  ])("is reported as %s", (message, body) => {
    expect(() => simulate(body)).toThrow(/"planted" reads .*which nothing has written.*\(workgroup 0, thread \d\)/);
    expect(() => simulate(body)).toThrow(message);
  });

  test("may be loaded and discarded", async () => {
    const body = (k, { output }) => {
      const tile = k.shared("tile", 4);
      k.if(k.thread.lt(2), () => tile.store(k.thread, 7));
      const loaded = tile.load(k.thread);
      output.store(own(k), select(k.thread.lt(2).and(loaded.ne(0)), loaded, 1));
    };
    expect([...(await simulate(body))]).toEqual([7, 7, 1, 1, 7, 7, 1, 1]);
  });
});
