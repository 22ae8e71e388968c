// Longer runs of the conformance suite's checks, on the paths that are all integer operations.
import { expect, test } from "vitest";
import { bf16, f16, f32, f64, i64, u64 } from "../../core/src/index.ts";
import { castChecks, operationChecks } from "../../testing/src/conformance/arithmetic-checks.ts";
import { edgePairs, randomPairs } from "../../testing/src/conformance/arithmetic-inputs.ts";
import { runChecks } from "../../testing/src/conformance/arithmetic-run.ts";
import { fromBits, toBits } from "../src/index.ts";
import { openCpu, operationsIn, runBody } from "./support.ts";

const { device, kernels } = openCpu({ float64: false });
const COUNT = 50_000;

test("software f64 gives the bits of JavaScript's own arithmetic", async () => {
  await runChecks(device, f64, operationChecks(f64, device.capabilities), [
    ...edgePairs(f64),
    ...randomPairs(f64, 4 * COUNT, 3),
  ]);
  expect(operationsIn(kernels.at(-1)).filter((operation) => /F32|F64/.test(operation))).toEqual([]);
});

test.each([u64, i64, f16, bf16, f32])("$name arithmetic on random operands", (dtype) =>
  runChecks(device, dtype, operationChecks(dtype, device.capabilities), randomPairs(dtype, COUNT, 4)),
);

test.each([u64, i64, f32, f64])("casts of random $name values", (dtype) =>
  runChecks(device, dtype, castChecks(dtype), randomPairs(dtype, COUNT, 5)),
);

test.each([f16, bf16])("casts of every $name", (dtype) => {
  const pairs = Array.from({ length: 2 ** 16 }, (_, bits) => [BigInt(bits), 0n]);
  return runChecks(device, dtype, castChecks(dtype), pairs);
});

test("an f32 NaN keeps its sign and payload as an f64, and becomes quiet", async () => {
  const words = await runBody(device, [0xff800009, 0], (_, memory) =>
    memory.storeWide(0, toBits(fromBits(f32, [memory.load(0)]).cast(f64))),
  );
  expect(words).toEqual(Uint32Array.of(0x20000000, 0xfff80001));
});

test("a wrong result fails its check", async () => {
  const [add, sub] = operationChecks(f32, device.capabilities);
  const swapped = { ...add, traced: sub.traced };
  await expect(runChecks(device, f32, [swapped], edgePairs(f32))).rejects.toThrow(/f32 add gave/);
});
