import { itemArgument, range, readable, writable } from "@upsweep/collective";
import { f32, f64, i16, openDevice, record, u32, u8, zip } from "@upsweep/core";
import { defineKernel, launch, word } from "@upsweep/kernel";
import { expect, test } from "vitest";
import { failure } from "../../core/test/support.ts";
import { simulatorBackend } from "../../testing/src/simulator/index.ts";
import * as block from "../src/index.ts";

const device = openDevice(simulatorBackend({ subgroupWidth: 8, schedule: "interleaved" }));

const mapping = (change) =>
  defineKernel("tiles", (k, { input, output, ...rest }) => {
    const layout = block.blocked(k, 3);
    block.forEachGroupTile(k, layout, input.length, (tile) =>
      block.blockStore(k, change(k, block.blockLoad(k, layout, input, tile), tile, rest), output, tile),
    );
  });
const run = (kernel, input, output, grid = { groups: 2, threads: 5 }, rest = {}) => (
  launch(device, kernel, grid, { input: readable(input), output: writable(output), ...rest }),
  output.read()
);

test("few workgroups cover a zip of views whose count is on the device, and leave the rest alone", async () => {
  const column = (dtype) => device.array(range(101), { dtype }).slice(1);
  const input = zip({ small: column(u8), large: column(f64) }).withCount(device.array([77], { dtype: u32 }));
  const kernel = mapping((_, tile, __, { shift }) =>
    block.mapTile(tile, ({ small, large }) => large.add(shift).cast(i16).sub(small.cast(i16).mul(2))),
  );
  for (const shift of [0, 5]) {
    const result = await run(kernel, input, column(i16), undefined, { shift: itemArgument(f64, shift) });
    expect([...result]).toEqual(range(100).map((index) => (index < 77 ? shift - index - 1 : index + 1)));
  }
});

test("a tile sorts by the library's order of floats, and by a range of bits", async () => {
  const sorting = (options) => mapping((k, tile, { count }) => block.blockSort(k, tile, { ...options, count }));
  const floats = device.array(Float32Array.of(1, NaN, -0, -3, 0));
  expect([...(await run(sorting({ descending: true, nans: "last" }), floats, floats))]).toEqual([1, -0, 0, -3, NaN]);
  const words = device.array(Uint32Array.of(0x21, 0x13, 0x12));
  expect([...(await run(sorting({ bits: [4, 8] }), words, words))]).toEqual([0x13, 0x12, 0x21]);
});

test("a digit may be as wide as its offsets allow, and no wider", async () => {
  const ranking = (bits) =>
    mapping((k, tile, { count }) => {
      k.shared("taken", k.freeWords - 2049);
      return block.blockRankBy(k, tile, { digit: (item) => item, bits, count }).ranks;
    });
  const digits = device.array(Uint32Array.of(2047, 0, 900));
  expect([...(await run(ranking(11), digits, digits))]).toEqual([2, 0, 1]);
  expect(() => run(ranking(12), digits, digits)).toThrow(
    failure("limit", /12-bit.*4097 words.*user-kernels.test.ts:\d+/),
  );
});

test("wrong arrays and items are refused", () => {
  const [kernel, words] = [mapping((_, tile) => tile), device.array(Uint32Array.of(1))];
  const foreign = openDevice(simulatorBackend()).array(Uint32Array.of(1));
  expect(() => run(kernel, foreign, words)).toThrow(failure("device"));
  expect(() => run(kernel, words, device.empty(f32, 1))).toThrow(
    failure("dtype", /stored in output is u32, but must be f32/),
  );
  expect(() => run(kernel, words, device.empty(record({ id: u32 }), 1))).toThrow(failure("dtype", /fields "id"/));
  const divergent = mapping(
    (k, tile) => (k.if(k.thread.eq(word(0)), () => block.blockScan(k, tile, block.addition)), tile),
  );
  expect(() => run(divergent, words, words)).toThrow(failure("compile", /barrier.*user-kernels.test.ts:\d+/));
});
