import { expect, test } from "vitest";
import { f64, i64, runCall, u32 } from "../../core/src/index.ts";
import { argument, defineKernel, storageWords, uniform } from "../src/index.ts";
import { ONE_THREAD, openCpu, runBody, runCallback } from "./support.ts";

test("launches trace and compile once for each variant, whatever their arguments", async () => {
  const { device, kernels } = openCpu();
  let traces = 0;
  const update = defineKernel("update", (_, { words, method, amount }) => {
    traces++;
    words.store(0, words.load(0)[method](amount));
  });
  const array = device.array(Uint32Array.of(0));
  for (const amount of [2, 3, 4]) {
    for (const method of ["add", "mul"]) {
      runCall("test", { array }, (call) =>
        update(call, ONE_THREAD, { words: storageWords(array, "write"), method, amount: argument(amount) }),
      );
    }
  }
  expect(await array.read()).toEqual(Uint32Array.of(((2 * 2 + 3) * 3 + 4) * 4));
  expect([traces, kernels.length]).toEqual([2, 2]);
});

test("a new function with the same body compiles nothing", async () => {
  const { device, kernels } = openCpu();
  for (const input of [1, 2, 3]) expect(await runCallback(device, input, (x) => x.mul(3))).toBe(3 * input);
  expect(kernels).toHaveLength(1);
});

test("a number that a callback closes over is never stale", async () => {
  const { device, kernels } = openCpu();
  let factor;
  const callback = (x) => x.mul(factor);
  for (factor of [2, 3, 2]) expect(await runCallback(device, 5, callback)).toBe(5 * factor);
  expect(kernels).toHaveLength(2);
});

test("uniforms change without compiling, and each call keeps the values that it was made with", async () => {
  const { device, kernels } = openCpu({ float64: false });
  const [scale, offsets] = [uniform(0), uniform([0n, 0n])];
  const callback = (x) => x.cast(f64).mul(scale).cast(i64).add(offsets.at(1)).cast(u32);
  const results = [0.5, 2.25].map((value, index) => {
    scale.set(value);
    offsets.set([9n, BigInt(-index)]);
    return runCallback(device, 8, callback);
  });
  expect(await Promise.all(results)).toEqual([4, 17]);
  expect(kernels).toHaveLength(1);
});

test("a uniform must fit the type that it is used as", () => {
  expect(() => runCallback(openCpu().device, 1, (x) => x.add(uniform(-1)))).toThrow(/The uniform is -1.*u32/);
});

test("variables carry values around loops and out of branches", async () => {
  const words = await runBody(openCpu().device, [10, 0], (k, memory) => {
    const state = k.variable({ total: memory.load(1), odd: memory.load(1) });
    k.for(0, memory.load(0), (index) => {
      k.breakIf(index.eq(7));
      const { total, odd } = state.get();
      state.set({ total: total.add(index), odd });
      k.if(index.and(1).eq(1), () => state.set({ ...state.get(), odd: odd.add(1) }));
    });
    memory.store(0, state.get().total);
    memory.store(1, state.get().odd);
  });
  expect(words).toEqual(Uint32Array.of(21, 3));
});
