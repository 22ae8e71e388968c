import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { cpuBackend, printJavaScript } from "../src/index.ts";
import { input, output, own, run, shared, sketch } from "./sketch.ts";

const floatBits = (...values) => [...new Uint32Array(Float32Array.from(values).buffer)];
const doubleBits = (...values) => [...new Uint32Array(Float64Array.from(values).buffer)];

/** Starts from input[1] and adds input[0] more floats. */
const floatSum = sketch({}, (k) => {
  const total = k.declare(k.load(input, 1));
  k.repeat(k.load(input, 0), (index) =>
    k.set(total, k.compute("addF32", k.get(total), k.load(input, k.compute("add", index, 2)))),
  );
  k.store(output, 0, k.get(total));
});

/** The same for doubles, from the second one on. */
const doubleSum = sketch({}, (k) => {
  const loadDouble = (index) => k.compute("f64FromBits", ...k.loadWide(input, index, 2));
  const total = k.declare(loadDouble(2));
  k.repeat(k.load(input, 0), (index) =>
    k.set(total, k.compute("addF64", k.get(total), loadDouble(k.compute("add", k.compute("mul", index, 2), 4)))),
  );
  const last = k.get(total);
  k.store(output, 0, k.compute("lowBits", last), k.compute("highBits", last));
});

describe("floats", () => {
  test("an f32 sum rounds at every step", async () => {
    const words = [3, ...floatBits(2 ** 24, 1, 1, 0.1)];
    expect(await run(cpuBackend(), floatSum, { words, length: 1 })).toEqual(floatBits(2 ** 24));
  });

  test("a loose sum is rounded when it is stored, and before other arithmetic", async () => {
    const kernel = sketch({}, (k) => {
      const [large, one] = [k.load(input, 0), k.load(input, 1)];
      const once = k.addLoosely(large, one);
      k.store(output, 0, once);
      k.store(output, 1, k.addLoosely(once, one));
      k.store(output, 2, k.compute("subF32", once, large));
    });
    const words = floatBits(2 ** 24, 1);
    expect(await run(cpuBackend(), kernel, { words, length: 3 })).toEqual(floatBits(2 ** 24, 2 ** 24 + 2, 0));
  });

  test("a long f32 sum misses no item", async () => {
    const words = [10_000, 0, ...floatBits(...Array(10_000).fill(1))];
    expect(await run(cpuBackend(), floatSum, { words, length: 1 })).toEqual(floatBits(10_000));
  });

  test("an f64 sum matches JavaScript's", async () => {
    const words = [2, 0, ...doubleBits(0.1, 0.2, 0.3)];
    expect(await run(cpuBackend(), doubleSum, { words, length: 2 })).toEqual(doubleBits(0.1 + 0.2 + 0.3));
  });

  test.each([0x7f800001, 0xffc12345, 0x7ff00000, 0xfff80000, 0x80000000, 1])(
    "an accumulator that is never added to keeps the bits %i",
    async (bits) => {
      expect(await run(cpuBackend(), floatSum, { words: [0, bits], length: 1 })).toEqual([bits]);
      for (const low of [0, 7]) {
        expect(await run(cpuBackend(), doubleSum, { words: [0, 0, low, bits], length: 2 })).toEqual([low, bits]);
      }
    },
  );

  test("an f32 sum's loop converts no bits", () => {
    expect(printJavaScript(floatSum)).not.toContain("scratch");
  });
});

describe("threads", () => {
  const reverse = (threads) =>
    sketch(
      {
        threads,
        workgroupArrays: [{ name: "tile", offset: 3, length: threads }],
        privateArrays: [{ name: "kept", length: 1 }],
      },
      (k, thread, group) => {
        const index = k.compute("add", k.compute("mul", group, threads), thread);
        k.store(own(0), 0, index);
        k.store(shared(0), thread, k.load(input, index));
        k.barrier();
        k.store(output, k.load(own(0), 0), k.load(shared(0), k.compute("sub", threads - 1, thread)));
      },
    );

  test("take turns at barriers and keep their private arrays", async () => {
    const words = [1, 2, 3, 4, 5, 6];
    expect(await run(cpuBackend(), reverse(3), { groups: 2, words, length: 6 })).toEqual([3, 2, 1, 6, 5, 4]);
  });

  test("a single thread needs no generator", () => {
    expect(printJavaScript(reverse(1))).not.toMatch(/yield|function\*/);
  });
});

test("names never become code", async () => {
  const name = "x(){}; throw 1; /*";
  const kernel = sketch({ name, workgroupArrays: [{ name, offset: 0, length: 1 }] }, (k) => k.store(output, 0, 5));
  expect(await run(cpuBackend(), kernel, { length: 1 })).toEqual([5]);
});

test("subgroup operations are unsupported", () => {
  const kernel = sketch({}, (k) => k.store(output, 0, k.compute("lane")));
  expect(() => cpuBackend().compile(kernel)).toThrow(expect.objectContaining({ code: "unsupported" }));
});

test("an impossible allocation is out-of-memory", () => {
  expect(() => cpuBackend().allocate(2 ** 52)).toThrow(expect.objectContaining({ code: "out-of-memory" }));
});

test("a ban on generated code is explained", () => {
  const script = `
    const { cpuBackend } = await import(${JSON.stringify(new URL("../src/index.ts", import.meta.url))});
    try { cpuBackend().compile(${JSON.stringify(floatSum)}); } catch (error) { console.log(error.code, error.message); }`;
  const flags = ["--conditions=upsweep-source", "--disallow-code-generation-from-strings", "--input-type=module"];
  expect(String(execFileSync(process.execPath, [...flags, "-e", script]))).toMatch(/^unsupported .*Content-Security/);
});
