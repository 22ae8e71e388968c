import { expect, test } from "vitest";
import { f64, i32, u32, u64 } from "../../core/src/index.ts";
import { constant, fromBits, select, word, wordsOf } from "../src/index.ts";
import { openCpu, operationsIn, runBody } from "./support.ts";

/** The operations that `expression` leaves in a kernel, and the words of its result. */
async function trace(dtype, expression) {
  const { device, kernels } = openCpu({ float64: false });
  const words = await runBody(device, [6, 7, 8, 9], (k, memory) => {
    const operand = (start) => fromBits(dtype, memory.loadWide(start, dtype.bytes / 4));
    wordsOf(expression(operand(0), operand(2), k)).forEach((bits, index) => memory.store(index, bits));
  });
  return { operations: operationsIn(kernels[0]), words };
}

test.each([
  [() => word(7).mul(6).sub(43), 0xffffffff],
  [() => constant(i32, -7).div(2), -3 >>> 0],
  [() => word(7).div(0), 7],
  [() => word(1).shl(33), 2],
  [() => constant(u64, 0xffffffff).add(1).shr(31), 2],
  [(x) => x.add(0).mul(1).or(0).shl(32).div(1), 6],
  [(x) => x.add(1).and(0), 0],
  [(x, y) => select(word(1).lt(2), x, x.mul(y)), 6],
  [(x, y) => [x.mul(y), x][1], 6],
])("%s computes nothing on the device", async (expression, expected) => {
  const { operations, words } = await trace(u32, expression);
  expect(operations).toEqual([]);
  expect(words[0]).toBe(expected);
});

test("a branch on a constant traces only the side that is taken", async () => {
  const untaken = () => expect.unreachable();
  const { words } = await trace(u32, (_, y, k) => k.choose(word(1).gt(2), untaken, () => y));
  expect(words[0]).toBe(8);
});

// Sorts and scans repeat these for every item. A bool result includes one operation to store it.
test.each([
  [u64, (a, b) => a.add(b), 5],
  [u64, (a, b) => a.xor(b), 2],
  [u64, (a) => a.not(), 2],
  [u64, (a) => a.neg(), 5],
  [u64, (a, b) => a.lt(b), 6],
  [u64, (a, b) => a.eq(b), 5],
  [u64, (a) => a.shr(40).cast(u32), 1],
  [f64, (a) => a.isNaN(), 5],
  [f64, (a, b) => a.add(b), 113],
])("$0.name expression %# takes at most $2 operations", async (dtype, expression, most) => {
  expect((await trace(dtype, expression)).operations.length).toBeLessThanOrEqual(most);
});
