import { range, reader, writer } from "@upsweep/collective";
import { openDevice, runCall } from "@upsweep/core";
import { argument, defineKernel, word } from "@upsweep/kernel";
import { describe, expect, test } from "vitest";
import { simulatorBackend } from "../../testing/src/simulator/index.ts";
import * as block from "../src/index.ts";

const [THREADS, ITEMS] = [64, 4];
const SIZE = THREADS * ITEMS;
const UNTOUCHED = 0xabcdef;
const COUNTS = [1, 2, 65, SIZE - 1, SIZE];
const data = range(SIZE).map((index) => Math.imul(index + 1, 0x9e3779b9) >>> 0);

/** Does not commute: composes x => high * x + low modulo 2^16, with `high` made odd. */
const affine = {
  commutative: false,
  combine(a, b) {
    const scale = b.shr(16).or(1);
    return a.shr(16).or(1).mul(scale).shl(16).or(a.mul(scale).add(b).and(0xffff));
  },
};
function affineOnHost(a, b) {
  const scale = (b >>> 16) | 1;
  return ((Math.imul((a >>> 16) | 1, scale) << 16) | ((Math.imul(a, scale) + b) & 0xffff)) >>> 0;
}
const prefixes = (values) => values.map((_, index) => values.slice(0, index + 1).reduce(affineOnHost));

describe.each([undefined, 4, 32, 64])("with subgroups of %s", (subgroupWidth) => {
  const device = openDevice(simulatorBackend({ subgroupWidth, laneMapping: "shuffled", atomicOrder: "shuffled" }));

  /** Loads `count` items, stores the tile that `body` makes of them, and checks it and the rest of the output. */
  async function expectTile(count, layoutOf, body, expected) {
    const [input, output] = [data.slice(0, count), range(SIZE).fill(UNTOUCHED)].map((values) =>
      device.array(Uint32Array.from(values)),
    );
    const kernel = defineKernel("tile", (k, given) => {
      const whole = { start: word(0), count: given.count };
      const tile = block.mapTile(block.blockLoad(k, layoutOf(k), given.input, whole), ([item]) => item);
      block.blockStore(
        k,
        block.mapTile(body(k, tile, given.count), (item) => [item]),
        given.output,
        whole,
      );
    });
    const parameters = { input: reader(input), output: writer(output), count: argument(count) };
    runCall("test", { input }, (call) => kernel(call, { groups: 1, threads: THREADS }, parameters));
    expect([...(await output.read())]).toEqual([...expected, ...range(SIZE - count).fill(UNTOUCHED)]);
  }

  const layouts = {
    blocked: (k) => block.blocked(k, ITEMS),
    subgroupStriped: (k) => block.subgroupStriped(k, ITEMS),
    pairs: (k) => block.subgroupStriped(k, ITEMS, 2),
    striped: (k) => block.striped(k, ITEMS),
  };

  test.each(Object.keys(layouts))("a %s tile loads, and is exchanged into every layout", async (name) => {
    for (const other of Object.values(layouts)) {
      for (const count of COUNTS) {
        await expectTile(
          count,
          layouts[name],
          (k, tile) => block.blockExchange(k, tile, other(k)),
          data.slice(0, count),
        );
      }
    }
  });

  test.each(["blocked", "subgroupStriped", "pairs"])("a %s tile scans and reduces in order", async (name) => {
    const exclusive = (k, tile) =>
      block.mapTile(block.blockScan(k, tile, affine).exclusive(block.some(word(9))), ({ value }) => value);
    const everywhere = (k, tile, count) => {
      const total = block.blockReduce(k, tile, affine, count);
      return block.mapTile(tile, () => total);
    };
    for (const count of COUNTS) {
      const values = data.slice(0, count);
      await expectTile(
        count,
        layouts[name],
        (k, tile) => block.blockScan(k, tile, affine).inclusive(),
        prefixes(values),
      );
      await expectTile(count, layouts[name], exclusive, prefixes([9, ...values]).slice(0, -1));
      await expectTile(count, layouts[name], everywhere, range(count).fill(values.reduce(affineOnHost)));
    }
  });

  test.each(COUNTS)("an operator that commutes reduces the first %i items of a striped tile", async (count) => {
    const total = data.slice(0, count).reduce((a, b) => (a + b) >>> 0);
    const body = (k, tile, valid) => {
      const sum = block.blockReduce(k, tile, block.addition, valid);
      return block.mapTile(tile, () => sum);
    };
    await expectTile(count, layouts.striped, body, range(count).fill(total));
  });

  describe.each(subgroupWidth <= 32 ? ["atomics", "ballots"] : ["atomics"])("by %s", (method) => {
    const teams = (k) => new block.TileLayout(k, ITEMS, 1, k.subgroup?.width ?? 32);

    test.each([1, 4, 7])("ranks of %i-bit digits are stable", async (bits) => {
      const order = range(SIZE).sort((a, b) => (data[a] >>> (32 - bits)) - (data[b] >>> (32 - bits)));
      const body = (k, tile) => {
        const digits = block.mapTile(tile, (item) => item.shr(32 - bits));
        return { layout: tile.layout, items: block.blockRank(k, digits, { bits, method }) };
      };
      await expectTile(
        SIZE,
        teams,
        body,
        range(SIZE).map((index) => order.indexOf(index)),
      );
    });

    test.each(COUNTS)("a radix sort of %i items is stable", async (count) => {
      const body = (k, tile, valid) =>
        block.blockRadixSort(k, tile, { key: (item) => [item.shr(26)], places: 2, bits: 4, method, count: valid });
      await expectTile(
        count,
        teams,
        body,
        data.slice(0, count).sort((a, b) => (a >>> 26) - (b >>> 26)),
      );
    });
  });
});
