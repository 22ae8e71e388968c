import { expect, test } from "vitest";
import { keys, narrow, reals, wide } from "../src/inputs.ts";

/** The function of the same name in peers/cub.cu. */
function mix(counter: bigint): bigint {
  let bits = BigInt.asUintN(64, (counter + 1n) * 0x9e3779b97f4a7c15n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return bits ^ (bits >> 31n);
}

test.each([0, 7])("uniform inputs follow CUB's generator, with seed %i", (seed) => {
  const workload = { length: 70_000, distribution: "uniform", seed } as const;
  const expected = BigUint64Array.from(workload, (_, index) => mix((BigInt(seed) << 32n) + BigInt(index)));
  expect(new BigUint64Array(wide.host(workload).buffer)).toEqual(expected);
  expect(keys.host(workload)).toEqual(Uint32Array.from(expected, (bits) => Number(bits & 0xffffffffn)));
  expect(narrow.host(workload)).toEqual(Uint32Array.from(expected, (bits) => Number(bits & 0xffffn)));
  expect(reals.host(workload)).toEqual(Float32Array.from(expected, (bits) => Number(bits >> 40n) / 2 ** 23 - 1));
});

test.each([keys, narrow, reals])("skewed inputs are what their names say (%#)", (input) => {
  const items = (distribution) => Array.from(input.host({ length: 1000, distribution, seed: 0 }));
  expect(new Set(items("equal")).size).toBe(1);
  expect(new Set(items("few")).size).toBe(16);
  expect(items("sorted")).toEqual([...new Set(items("sorted"))].sort((a, b) => a - b));
  expect(items("reversed")).toEqual(items("sorted").toReversed());
});
