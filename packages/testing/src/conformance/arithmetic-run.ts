// Runs many expressions of two operands in one kernel, and compares each result with its reference.
import { range } from "@upsweep/collective";
import { describeValue, itemAt, runCall, u32, type Device, type ScalarType } from "@upsweep/core";
import { argument, defineKernel, fromBits, storageWords, wordsOf } from "@upsweep/kernel";
import type { U32, Value, Words } from "@upsweep/kernel";
import { scalarOf, type Scalar } from "../reference/scalar-formats.ts";
import type { Pair } from "./arithmetic-inputs.ts";

/** An operand on the host. */
export interface Sample {
  readonly bits: bigint;
  readonly value: Scalar;
}

/** A value, where NaN stands for every NaN; or the least and greatest allowed; or nothing, if any will do. */
export type Expected = Scalar | readonly [number, number] | undefined;

/** One expression, on the device and on the host. */
export interface Check {
  readonly label: string;
  readonly dtype: ScalarType;
  readonly traced: (a: Value, b: Value) => Value;
  readonly expected: (a: Sample, b: Sample) => Expected;
}

const THREADS = 64;

/** Throws at the first result that differs from its reference. */
export async function runChecks(device: Device, dtype: ScalarType, checks: Check[], pairs: Pair[]): Promise<void> {
  const results = await device.scope(() => launch(device, dtype, checks, pairs));
  pairs.forEach((pair, item) => {
    const sample = (bits: bigint): Sample => ({ bits, value: scalarOf(dtype, bits) });
    const [a, b] = [sample(pair[0]), sample(pair[1])];
    checks.forEach((check, index) => {
      const actual = fromRegisters(check.dtype, itemAt(results, item * checks.length + index));
      const expected = check.expected(a, b);
      if (isAllowed(actual, expected)) return;
      const operands = [a, b].map(({ bits, value }) => `${spell(value)} (bits 0x${bits.toString(16)})`).join(" and ");
      throw new Error(`${dtype.name} ${check.label} gave ${spell(actual)}, not ${spell(expected)}, for ${operands}.`);
    });
  });
}

/** Each operand and each result takes two words, whatever its type. */
async function launch(device: Device, dtype: ScalarType, checks: Check[], pairs: Pair[]): Promise<BigUint64Array> {
  const operands = device.array(new Uint32Array(BigUint64Array.from(pairs.flat()).buffer));
  const results = device.empty(u32, 2 * checks.length * pairs.length);
  const kernel = defineKernel<{ input: Words; output: Words; count: U32 }>("arithmetic", (k, given) => {
    const item = k.group.mul(THREADS).add(k.thread);
    k.if(item.lt(given.count), () => {
      const [input, output] = [given.input.from(item.mul(4)), given.output.from(item.mul(2 * checks.length))];
      const operand = (start: number): Value =>
        fromBits(
          dtype,
          range(Math.ceil(dtype.bytes / 4)).map((offset) => input.load(start + offset)),
        );
      const [a, b] = [operand(0), operand(2)];
      checks.forEach((check, index) => {
        const result = check.traced(a, b);
        if (result.dtype !== check.dtype) throw new Error(`${dtype.name} ${check.label} gave a ${result.dtype.name}.`);
        const words = wordsOf(result);
        for (const offset of [0, 1]) output.store(2 * index + offset, words[offset] ?? 0);
      });
    });
  });
  runCall("arithmetic", { operands }, (call) =>
    kernel(
      call,
      { groups: Math.ceil(pairs.length / THREADS), threads: THREADS },
      { input: storageWords(operands, "read"), output: storageWords(results, "write"), count: argument(pairs.length) },
    ),
  );
  return new BigUint64Array((await results.read()).buffer);
}

/** Registers rather than memory, so that wrong bits above a narrow type are wrong values too. */
function fromRegisters(dtype: ScalarType, bits: bigint): Scalar {
  if (dtype.kind === "signed") return BigInt.asIntN(Math.max(8 * dtype.bytes, 32), bits);
  return dtype.kind === "float" && bits === BigInt.asUintN(8 * dtype.bytes, bits) ? scalarOf(dtype, bits) : bits;
}

function isAllowed(actual: Scalar, expected: Expected): boolean {
  if (typeof expected === "object") return typeof actual === "number" && expected[0] <= actual && actual <= expected[1];
  return expected === undefined || Object.is(actual, expected);
}

const spell = (value: Expected): string => (Object.is(value, -0) ? "-0" : describeValue(value));
