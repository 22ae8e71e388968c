import { describe, expect, test } from "vitest";
import { input, output, own, run, shared, sketch } from "../../backend-cpu/test/sketch.ts";
import { simulatorBackend } from "../src/simulator/index.ts";

const header = {
  threads: 8,
  workgroupArrays: [
    { name: "tile", offset: 0, length: 8 },
    { name: "overlay", offset: 4, length: 8 },
  ],
  privateArrays: [{ name: "stack", length: 2 }],
};
const [tile, overlay] = [shared(0), shared(1)];

const simulate = (write, options = {}, launch = {}) =>
  run(simulatorBackend({ subgroupWidth: 4, ...options }), sketch(header, write), { length: 8, ...launch });

describe.each(["lanes", "shuffled", "threads"])("with atomicOrder %s", (atomicOrder) => {
  const faults = {
    "races on a write": [(k, thread) => k.store(tile, 2, thread), /"sketch" has a data race on tile\[2\]/],
    "races across overlapping arrays": [
      (k, thread) => (k.store(tile, thread, 1), k.load(overlay, thread)),
      /data race on (overlay\[[0-3]\]|tile\[[4-7]\])/,
    ],
    "overwrites what others may still read": [
      (k, thread) => (k.load(tile, 7), k.store(tile, thread, 1)),
      /data race on tile\[7\].*other threads/,
    ],
    "clears a counter that others change": [
      (k, thread) => (k.store(tile, thread, 0), k.atomic("exchange", tile, 3, 1)),
      /data race on tile\[3\]/,
    ],
    "reads a counter that others may still change": [
      (k) => (k.atomic("exchange", tile, 0, 1), k.load(tile, 0)),
      /data race on tile\[0\]/,
    ],
    "shares storage across a workgroup barrier": [
      (k, thread) => (k.store(output, thread, 1), k.barrier(), k.load(output, 0)),
      /data race on output\[0\]/,
    ],
    "claims a quad that it shares": [
      (k, thread) => Object.assign(k.store(output, thread, 1), { ownsQuad: true }),
      /data race on output/,
    ],
    "leaves storage": [(k) => k.load(input, -1), /input\[4294967295\], out of its range of 4 words/],
    "leaves a workgroup array": [(k) => k.atomic("or", tile, 8, 1), /tile\[8\], out of its range/],
    "leaves a private array": [(k) => k.store(own(0), 2, 1), /stack\[2\], out of its range/],
    "misaligns a wide load": [(k) => k.loadWide(output, 2, 4), /output\[2\], which is not aligned/],
    "divides by zero": [(k, thread) => k.compute("rem", 5, thread), /divides by zero \(workgroup 0, thread 0\)/],
    "splits a barrier": [
      (k, thread) => k.if(k.compute("lt", thread, 4), k.barrier, k.barrier),
      /barrier with only 4 of its 8 threads/,
    ],
    "splits a ballot": [
      (k, thread) => k.if(k.compute("lt", thread, 6), () => k.compute("ballot", k.compute("eq", 1, 1))),
      /ballot with only some lanes/,
    ],
    "shuffles from no lane": [(k) => k.compute("shuffle", 1, 4), /shuffles from lane 4 of 4/],
  };

  test.each(Object.entries(faults))("catches a kernel that %s", async (_, [write, message]) => {
    const afterAtomic = (k, thread) => (k.atomic("load", overlay, 7), write(k, thread));
    const failure = { name: "UpsweepError", code: "device-lost", message: expect.stringMatching(message) };
    await expect(simulate(afterAtomic, { atomicOrder })).rejects.toMatchObject(failure);
  });
});

test("catches a missing barrier, and accepts the kernel with it", async () => {
  const reverse = (withBarrier) => (k, thread) => {
    k.store(tile, thread, thread);
    if (withBarrier) k.barrier();
    k.store(output, thread, k.load(tile, k.compute("sub", 7, thread)));
  };
  await expect(simulate(reverse(false))).rejects.toThrow(/data race on tile\[7\]/);
  expect(await simulate(reverse(true))).toEqual([7, 6, 5, 4, 3, 2, 1, 0]);
});

test("a storage barrier orders storage", async () => {
  const write = (k, thread) => (k.store(output, thread, thread), k.barrier(true), k.load(output, 0));
  expect(await simulate(write)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
});

describe("a workgroup that waits for the one before it", () => {
  const chain = (k, thread, group) =>
    k.if(k.compute("eq", thread, 0), () => {
      k.loop(() => k.breakIf(k.compute("eq", k.atomic("load", output, 0), group)));
      k.atomic("add", output, 0, 1);
    });
  const wait = (schedule) => simulate(chain, { schedule, stepBudget: 1e6 }, { groups: 40, length: 1 });

  test.each(["serial", "interleaved"])("ends when %s", async (schedule) => {
    expect(await wait(schedule)).toEqual([40]);
  });

  test.each(["reversed", "stalled"])("is caught when %s", async (schedule) => {
    await expect(wait(schedule)).rejects.toThrow(/wait without bound/);
  });
});

describe("limits", () => {
  const narrowStore = (k, thread) =>
    k.emit({ kind: "narrowStore", memory: output, index: thread, value: thread, bits: 8 });

  test.each([
    ["limit", /8 threads/, { maxThreads: 4 }, () => {}],
    ["limit", /2 bindings/, { maxBindings: 1 }, () => {}],
    ["limit", /48 bytes of workgroup memory/, { workgroupBytes: 44 }, () => {}],
    ["limit", /3 workgroups/, { maxGroups: 2 }, () => {}],
    ["limit", /32 bytes/, { maxBufferBytes: 16 }, () => {}],
    ["unsupported", /float64/, {}, (k) => k.compute("f64FromF32", 0)],
    ["unsupported", /narrowStores/, {}, narrowStore],
    ["unsupported", /multiple of 16 threads/, { subgroups: { minWidth: 4, maxWidth: 16 } }, (k) => k.compute("lane")],
    ["compile", /read-only input/, {}, (k) => k.store(input, 0, 0)],
  ])("%s: %s", async (code, message, capabilities, write) => {
    const failure = { code, message: expect.stringMatching(message) };
    await expect(simulate(write, { capabilities }, { groups: 3 })).rejects.toMatchObject(failure);
  });

  test("narrow stores may share a word", async () => {
    const words = await simulate(narrowStore, { capabilities: { narrowStores: true } }, { length: 2 });
    expect(words).toEqual([0x03020100, 0x07060504]);
  });

  test("subgroups are absent by default", async () => {
    await expect(simulate((k) => k.compute("lane"), { subgroupWidth: undefined })).rejects.toThrow(/subgroups capab/);
  });

  test("a buffer is neither bound twice nor once it is freed", () => {
    const backend = simulatorBackend();
    const program = backend.compile(sketch({}, () => {}));
    const [kept, freed] = [backend.allocate(16), backend.allocate(16)];
    backend.free(freed);
    const submit = (buffers) => () => backend.submit([{ program, groups: 1, buffers, args: [] }]);
    expect(submit([kept, kept])).toThrow(/bound twice, as input and as output/);
    expect(submit([kept, freed])).toThrow(/freed buffer bound as output/);
  });

  test.each([{ subgroupWidth: 24 }, { schedule: "random" }, { width: 8 }])("the options %o are refused", (options) => {
    expect(() => simulatorBackend(options)).toThrow(expect.objectContaining({ code: "argument" }));
  });
});
