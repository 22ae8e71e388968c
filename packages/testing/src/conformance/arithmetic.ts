// Every method of a device value, for every scalar type. Each case compiles one kernel.
import { scalarTypes, u32, type Device, type ScalarType } from "@upsweep/core";
import { castChecks, operationChecks, orderChecks, withConstants, wordChecks } from "./arithmetic-checks.ts";
import { edgePairs, randomPairs } from "./arithmetic-inputs.ts";
import { runChecks, type Check } from "./arithmetic-run.ts";

function checksOf(dtype: ScalarType, { capabilities }: Device): Check[] {
  const ofWords = dtype === u32 ? wordChecks() : [];
  return [...operationChecks(dtype, capabilities), ...orderChecks(dtype), ...castChecks(dtype), ...ofWords];
}

/** The cases of arithmetic, comparisons and casts. */
export function arithmeticCases() {
  return Object.values<ScalarType>(scalarTypes).flatMap((dtype) => [
    {
      name: `arithmetic of ${dtype.name}`,
      run: (device: Device) =>
        runChecks(device, dtype, checksOf(dtype, device), [...edgePairs(dtype), ...randomPairs(dtype, 500, 1)]),
    },
    {
      name: `arithmetic of ${dtype.name} with constants`,
      run(device: Device) {
        const checks = checksOf(dtype, device).flatMap((check) => withConstants(dtype, check));
        const diagonal = edgePairs(dtype).filter(([first, second]) => first === second);
        return runChecks(device, dtype, checks, [...diagonal, ...randomPairs(dtype, 40, 2)]);
      },
    },
  ]);
}
