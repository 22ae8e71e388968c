// The CPU backend keeps floats as numbers and runs a thread at a time; the simulator keeps bits and runs in
// lockstep. Random kernels must give the same words on both.
import { cpuBackend } from "@upsweep/backend-cpu";
import { baseOperations, float64Operations } from "@upsweep/ir";
import { expect, test } from "vitest";
import { input, output, run, sketch } from "../../backend-cpu/test/sketch.ts";
import { Chance } from "../src/simulator/chance.ts";
import { simulatorBackend } from "../src/simulator/index.ts";

const AWKWARD = [0, 1, 0x80000000, 0x3f800000, 0x7f800000, 0x7f800001, 0xffc12345, 0x7ff00000, 0xc0091234, 0xffffffff];
const OPERATIONS = Object.entries({ ...baseOperations, ...float64Operations });
const [THREADS, SLOTS] = [8, 64];

function randomKernel(chance) {
  const pick = (items) => items[chance.below(items.length)];
  return sketch({ threads: THREADS }, (k, thread) => {
    let values = [];
    let variables = [];
    let stores = 0;
    const recent = (type) => pick(values.filter((value) => value.type === type).slice(-6));
    const some = (type) => (type === "u32" && chance.below(8) === 0 ? pick(AWKWARD) : recent(type));
    const scoped = (depth) => () => {
      const before = [[...values], [...variables]];
      for (let count = 0; count < 8; count++) pick(depth < 3 ? [...moves, ...nestings] : moves)(depth);
      [values, variables] = before;
    };
    const load = () => k.loadWide(input, k.compute("mul", k.compute("add", thread, chance.below(8)), 2), 2);
    const halves = (double) => [k.compute("lowBits", double), k.compute("highBits", double)];
    // Arithmetic may give any NaN, so such results are replaced before they can be seen.
    const withoutNaN = (operation, result) => {
      if (result.type === "f64" && operation !== "f64FromBits") {
        const [low, high] = halves(result);
        const isNumber = k.compute("lt", k.compute("and", high, 0x7fffffff), 0x7ff00000);
        return k.compute("f64FromBits", k.compute("select", isNumber, low, 0), k.compute("select", isNumber, high, 0));
      }
      if (!/F32$|^f32/.test(operation)) return result;
      return k.compute("select", k.compute("le", k.compute("and", result, 0x7fffffff), 0x7f800000), result, 0);
    };
    const compute = () => {
      const [operation, { args }] = pick(OPERATIONS);
      const operands = args.map(some);
      if (operation === "div" || operation === "rem") operands[1] = k.compute("or", operands[1], 1);
      values.push(withoutNaN(operation, k.compute(operation, ...operands)));
    };
    const store = (...words) =>
      k.store(output, k.compute("add", k.compute("mul", thread, SLOTS), (2 * stores++) % SLOTS), ...words);
    const moves = [
      compute,
      compute,
      compute,
      () => values.push(...load()),
      () => values.push(k.compute("f64FromBits", ...load())),
      () => values.push(...halves(some("f64"))),
      () => values.push(k.compute("select", some("bool"), some("u32"), some("u32"))),
      () => variables.push(k.declare(some(pick(["u32", "u32", "f64", "bool"])))),
      () => values.push(k.get(pick(variables))),
      (_, variable = pick(variables)) => k.set(variable, some(variable.type)),
      () => store(some("u32")),
      () => store(some("u32"), some("u32")),
      () => store(...halves(some("f64"))),
    ];
    const nestings = [
      (depth) => k.if(some("bool"), scoped(depth + 1), scoped(depth + 1)),
      (depth) => k.repeat(k.compute("and", some("u32"), 3), scoped(depth + 1)),
    ];

    values.push(...load(), k.compute("lt", thread, 3), k.compute("f64FromBits", ...load()));
    variables.push(...values.map(k.declare));
    for (let round = 0; round < 6; round++) scoped(0)();
    for (const value of variables.map(k.get)) {
      if (value.type !== "bool") store(...(value.type === "f64" ? halves(value) : [value]));
    }
  });
}

test("random kernels agree", async () => {
  const simulator = simulatorBackend({ capabilities: { float64: true }, laneMapping: "shuffled" });
  for (let seed = 0; seed < 300; seed++) {
    const chance = new Chance(seed);
    const kernel = randomKernel(chance);
    const words = Array.from({ length: 32 }, () => AWKWARD[chance.below(20)] ?? chance.below(2 ** 32));
    const launch = { words, length: THREADS * SLOTS };
    expect(await run(simulator, kernel, launch), `seed ${seed}`).toEqual(await run(cpuBackend(), kernel, launch));
  }
});
