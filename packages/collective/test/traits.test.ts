import { bool, f32, i16, i8, openDevice, record, runCall, u32, u64, u8, zip } from "@upsweep/core";
import { defineKernel, storageWords, word } from "@upsweep/kernel";
import { expect, test } from "vitest";
import { simulatorBackend } from "../../testing/src/simulator/index.ts";
import { descending, isAligned, range, reader, readOne, resolveRadixKey, wideRun, writer } from "../src/index.ts";

const device = openDevice(simulatorBackend());
const ONE_THREAD = { groups: 1, threads: 1 };

const encodeKernel = defineKernel("encode", (_, { item, encoder, words }) =>
  encoder(readOne(item, word(0))).forEach((bits, index) => words.store(index, bits)),
);

/** The width of an item's radix key, and the key in hexadecimal. */
async function keyOf(dtype, value, options = {}) {
  const [item, words] = [device.array([value], { dtype }), device.array(new Uint32Array(4))];
  const width = runCall("test", { item }, (call) => {
    const { encoder, bits } = resolveRadixKey(call, dtype, options);
    encodeKernel(call, ONE_THREAD, { item: reader(item), encoder, words: storageWords(words, "write") });
    return bits;
  });
  return [width, (await words.read()).reduceRight((high, low) => (high << 32n) | BigInt(low), 0n).toString(16)];
}

const Mixed = record({ on: bool, wide: u64, small: i8 });
const mixed = { on: true, wide: 0x0123456789abcdefn, small: -127 };

test.each([
  [i16, -1, {}, 16, "7fff"],
  [f32, -0, {}, 32, "80000000"],
  [f32, -1, {}, 32, "407fffff"],
  [f32, NaN, { descending: true }, 32, "0"],
  [f32, NaN, { descending: true, nans: "last" }, 32, "ffffffff"],
  [Mixed, mixed, {}, 73, "10123456789abcdef01"],
  [Mixed, mixed, { bits: [4, 44] }, 40, "789abcdef0"],
  [Mixed, mixed, { by: (item) => [descending(item.small), item.on] }, 9, "1fd"],
  [Mixed, mixed, { by: (item) => descending({ twice: descending(item.small) }) }, 8, "1"],
])("encodes a radix key (%#)", async (dtype, value, options, ...expected) => {
  expect(await keyOf(dtype, value, options)).toEqual(expected);
});

const copyKernel = defineKernel("copyRuns", (k, { from, to, run }) => {
  const first = k.thread.mul(run);
  to.writeRun(first, from.readRun(first, run));
});

test.each([1, 2, 4, 16])("neighbouring threads copy runs of %i packed items between any offsets", async (run) => {
  for (const dtype of [u8, i16]) {
    for (const offset of range(5)) {
      const [source, target] = [range(80), range(80).fill(99)].map((values) => device.array(values, { dtype }));
      const parameters = { from: reader(source.slice(4 - offset)), to: writer(target.slice(offset)), run };
      runCall("test", { source }, (call) => copyKernel(call, { groups: 1, threads: 64 / run }, parameters));
      const expected = range(80)
        .fill(99)
        .toSpliced(offset, 64, ...range(80).slice(4 - offset, 68 - offset));
      expect([...(await target.read())]).toEqual(expected);
    }
  }
});

test("wide accesses need every column aligned, and runs that fill the narrowest", () => {
  const columns = zip({ byte: device.empty(u8, 32), word: device.empty(u32, 32) });
  expect([0, 4, 16].map((offset) => isAligned(columns.slice(offset)))).toEqual([true, false, true]);
  expect([columns, device.empty(u64, 1), device.empty(Mixed, 1)].map(wideRun)).toEqual([16, 2, 2]);
});
