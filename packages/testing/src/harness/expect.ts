// Assertions that need no test framework. `label` says which of a case's inputs failed.
import { describeValue, sameDType, UpsweepError } from "@upsweep/core";
import type { DeviceArray, DType, ErrorCode, HostInput } from "@upsweep/core";
import { Items, leavesOf } from "../reference/items.ts";
import { scalarOf } from "../reference/scalar-formats.ts";

/** Throws `message` unless the condition holds. */
export function expectThat(condition: boolean, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

/** Compares with `Object.is`. */
export function expectEqual<T>(actual: T, expected: T, label: string): void {
  expectThat(Object.is(actual, expected), `${label} is ${describeValue(actual)}, not ${describeValue(expected)}.`);
}

/** The array's valid items have exactly these bytes, undeclared ones included. */
export async function expectItems(actual: DeviceArray, expected: Items, label = "The result"): Promise<void> {
  const items = await readLike(actual, expected, label);
  const [found, wanted] = [items.bytes, expected.bytes];
  let at = 0;
  while (at < wanted.length && found[at] === wanted[at]) at++;
  if (at < wanted.length) throw difference(items, expected, Math.floor(at / expected.dtype.bytes), label);
}

/** Like {@link expectItems}, for computed items: undeclared bytes may hold anything, and all NaNs are alike. */
export async function expectValues<D extends DType>(
  actual: DeviceArray<D>,
  expected: Items | Iterable<HostInput<NoInfer<D>>>,
  label = "The result",
): Promise<void> {
  const wanted = expected instanceof Items ? expected : Items.of(actual.dtype, expected);
  const items = await readLike(actual, wanted, label);
  const leaves = leavesOf(items.dtype);
  for (let index = 0; index < items.length; index++) {
    for (const leaf of leaves) {
      const [a, b] = [items.bits(index, leaf), wanted.bits(index, leaf)];
      if (a === b || (Number.isNaN(scalarOf(leaf.dtype, a)) && Number.isNaN(scalarOf(leaf.dtype, b)))) continue;
      throw difference(items, wanted, index, label);
    }
  }
}

async function readLike(actual: DeviceArray, expected: Items, label: string): Promise<Items> {
  expectThat(sameDType(actual.dtype, expected.dtype), `${label} is ${actual.dtype.name}, not ${expected.dtype.name}.`);
  const items = await Items.read(actual);
  expectEqual(items.length, expected.length, `${label}: the length`);
  return items;
}

function difference(actual: Items, expected: Items, index: number, label: string): Error {
  const spell = (items: Items): string => {
    const item = items.slice(index, index + 1);
    const values = leavesOf(item.dtype).flatMap((leaf) => item.column(leaf));
    const bytes = Array.from(item.bytes.subarray(0, 64), (byte) => byte.toString(16).padStart(2, "0"));
    return `${values.slice(0, 16).join(", ")} (bytes ${bytes.join("")})`;
  };
  return new Error(`${label}: item ${index} of ${expected.length} is ${spell(actual)}, not ${spell(expected)}.`);
}

function checkError(error: unknown, code: ErrorCode, pattern: RegExp): void {
  if (error instanceof UpsweepError && error.code === code && pattern.test(error.message)) return;
  const found = error instanceof UpsweepError ? `${error.code}: ${error.message}` : String(error);
  throw new Error(`Expected the error "${code}" matching ${pattern}, but got ${found}`, { cause: error });
}

/** The call itself throws this `UpsweepError`. */
export function expectError(code: ErrorCode, pattern: RegExp, call: () => unknown): void {
  try {
    call();
  } catch (error) {
    return checkError(error, code, pattern);
  }
  checkError("no error.", code, pattern);
}

/** A wait, such as `read()`, rejects with this `UpsweepError`. */
export async function expectRejection(code: ErrorCode, pattern: RegExp, wait: Promise<unknown>): Promise<void> {
  const error = await wait.then(
    () => "no error.",
    (thrown: unknown) => thrown,
  );
  checkError(error, code, pattern);
}
