// Radix sorts of scalars.
import { range } from "@upsweep/collective";
import { bf16, f16, f32, f64, i16, i32, i64, u32, u64, u8, zip, type DType, type ScalarType } from "@upsweep/core";
import { argsort, lazy, map, sort, sortByKey, tune } from "@upsweep/device-primitives";
import { uniform, type Value } from "@upsweep/kernel";
import * as check from "../harness/index.ts";
import { expectItems, expectValues, generate, Items, randomItems, useTinyTiles, type Case } from "../harness/index.ts";
import { checkSorts } from "./sort-check.ts";

function ofType(dtype: ScalarType): Case {
  return {
    name: `sort ${dtype.name} in both directions`,
    async run(device) {
      useTinyTiles(device);
      for (const length of [0, 1, 200, 777]) {
        await checkSorts(device, generate(dtype, length), ["sort", "argsort"]);
        await checkSorts(device, generate(dtype, length, "few"), [randomItems(dtype, length)], { descending: true });
      }
    },
  };
}

function atEveryEdge(dtype: DType, valueType: DType | undefined, tiers: Case["tiers"] = []): Case {
  return {
    name: `sort ${dtype.name} with ${valueType?.name ?? "no"} values around each change of algorithm`,
    tiers,
    async run(device) {
      const lengths = check.edgeLengths(device, (length) => {
        const keys = device.empty(dtype, length);
        return valueType === undefined ? sort(keys) : sortByKey(keys, device.empty(valueType, length));
      });
      for (const length of lengths) {
        await checkSorts(device, generate(dtype, length), [valueType ? randomItems(valueType, length) : "sort"]);
      }
    },
  };
}

function withBitRanges(dtype: ScalarType, ranges: readonly (readonly [number, number])[]): Case {
  return {
    name: `sort ${dtype.name} by a range of bits`,
    async run(device) {
      useTinyTiles(device);
      for (const [index, bits] of ranges.entries()) {
        for (const length of [99, 600]) {
          await checkSorts(device, generate(dtype, length), ["sort", "argsort"], { bits, descending: index % 2 === 1 });
        }
      }
    },
  };
}

const floatsOf = (bits: readonly number[]): Items => new Items(f32, Items.indices(bits).bytes);

/** Inputs that sorts are known to get wrong, with their answers spelt out. */
const pitfalls: Case = {
  name: "sort NaNs with a sign, signed zeros, subnormals, ties and the greatest key",
  tiers: ["core"],
  async run(device) {
    const nans = floatsOf(range(6).fill(0xffc00000));
    const floats: Items = Items.of(f32, range(129));
    const lastSix = floats.gather(range(129).map((index) => (index + 6) % 129)).with(123, nans);
    await expectItems(sort(floats.with(0, nans).upload(device)), lastSix);
    await expectItems(sort(floatsOf([2, 0, 1]).upload(device)), floatsOf([0, 1, 2]));
    for (const descending of [false, true]) {
      await expectValues(argsort(device.array(Float32Array.of(0, -0, 0, -0)), { descending }), [0, 1, 2, 3]);
    }
    await expectValues(argsort(device.array(Float32Array.of(1, 2, 1, 2)), { descending: true }), [1, 3, 0, 2]);
    await expectValues(argsort(device.array(Int32Array.of(1, 2 ** 31 - 1, 2))), [0, 2, 1]);
    await expectValues(sort(device.array(Uint32Array.of(768, 512, 256)), { bits: [8, 8] }), [768, 512, 256]);
  },
};

const fewTiles: Case = {
  name: "sort a few tiles in two launches, in place and with a count on the device",
  tiers: ["paths"],
  async run(device) {
    const { processor, maxGroups } = device.capabilities;
    useTinyTiles(device, processor === "cpu" ? {} : { radix: { threads: 128, items: 1, fewTiles: 11 } });
    const keys = generate(f32, 10 * 128 + 5);
    await checkSorts(device, keys, ["argsort"]);
    const x = keys.upload(device);
    if (processor !== "cpu" && maxGroups >= 11)
      check.expectEqual(check.plannedLaunches(device, () => sort(x)).length, 2, "The number of launches");
    for (const length of [0, 128, 8 * 128 + 1]) {
      const valid = keys.slice(0, length);
      const out = keys.upload(device);
      await expectItems(sort(check.counted(out, length), { out }), valid.gather(check.sortedIndices(valid)));
    }
  },
};

/** A sort computes each key in several kernels, and would lose items if they rounded it differently. */
const computedKeys: Case = {
  name: "sort by a key that is computed with floats",
  tiers: ["core"],
  async run(device) {
    const length = useTinyTiles(device).manySortTiles;
    const column = (seed: number) =>
      device.array(Float32Array.from(randomItems(i16, length, seed).values(), (bits) => bits / 777));
    const points = zip({ x: column(1), y: column(2) });
    const view = uniform(Float32Array.of(0.3, -0.7, 0.1));
    const depth = ({ x, y }: Record<"x" | "y", Value<"f32">>) =>
      x
        .mul(view.at(0))
        .add(y.mul(view.at(1)))
        .add(view.at(2))
        .add(view.at(0));
    const order = await Items.read(argsort(map(points, depth)));
    await expectItems(argsort(points, { by: depth }), order, "The order by a decomposer");
    await expectItems(argsort(lazy.map(points, depth)), order, "The order of a lazy array");
  },
};

/** The cases of scalar keys. */
export function sortCases(): Case[] {
  return [
    pitfalls,
    fewTiles,
    computedKeys,
    ...check.SCALAR_TYPES.map(ofType),
    atEveryEdge(u32, undefined),
    atEveryEdge(f32, u32, ["core"]),
    atEveryEdge(u8, u64),
    withBitRanges(u32, [
      [0, 0],
      [32, 32],
      [0, 1],
      [31, 32],
      [3, 12],
      [8, 24],
      [5, 29],
      [0, 32],
    ]),
    withBitRanges(i64, [
      [28, 36],
      [32, 64],
      [1, 63],
      [20, 53],
    ]),
    withBitRanges(f32, [
      [16, 32],
      [23, 31],
      [0, 9],
    ]),
    withBitRanges(i16, [
      [7, 16],
      [0, 15],
    ]),
    {
      name: "argsort 1,024 equal keys",
      tiers: ["core", "paths"],
      run: async (device) => checkSorts(device, generate(i16, 1024, "equal"), ["argsort"]),
    },
    {
      name: "sort pairs in one tile",
      tiers: ["paths"],
      run: async (device) => checkSorts(device, generate(f16, 1500), [randomItems(u32, 1500)]),
    },
    {
      name: "sort pairs in two full-size tiles",
      tiers: ["paths"],
      async run(device) {
        tune(device, { radix: { fewTiles: 0 } });
        const lengths = check.edgeLengths(device, (length) => argsort(device.empty(u8, length)), { changes: 2 });
        await checkSorts(device, generate(u8, Math.max(...lengths)), ["argsort"]);
      },
    },
    ...check.DISTRIBUTIONS.map((distribution): Case => ({
      name: `sort many tiles of ${distribution} keys`,
      tiers: distribution === "random" || distribution === "few" ? ["core", "paths"] : ["core"],
      run: async (device) =>
        checkSorts(device, generate(i16, useTinyTiles(device).manySortTiles, distribution), ["argsort"]),
    })),
    {
      name: "sort many tiles of keys alone, whole and by some of their bits",
      tiers: ["paths"],
      async run(device) {
        const keys = randomItems(i16, useTinyTiles(device).manySortTiles);
        await checkSorts(device, keys, ["sort"]);
        await checkSorts(device, keys, ["sort"], { bits: [3, 12] });
      },
    },
    {
      name: "sort keys in which some digits never differ",
      tiers: ["core"],
      async run(device) {
        useTinyTiles(device);
        for (const mask of [0, 0xff, 0xff00, 0xff0000ff, 0x00ffff00, 0x80000000, 0x01010101]) {
          const keys = Items.indices(
            randomItems(u32, 700)
              .values()
              .map((key) => key & mask),
          );
          await checkSorts(device, keys, [randomItems(u32, 700, 2)]);
        }
      },
    },
    ...[f16, bf16, f32, f64].map((dtype): Case => ({
      name: `sort ${dtype.name} with NaN last`,
      tiers: dtype === f64 ? ["core"] : [],
      async run(device) {
        useTinyTiles(device);
        for (const descending of [false, true]) {
          await checkSorts(device, generate(dtype, 600), ["sort"], { nans: "last", descending });
        }
      },
    })),
    {
      name: "sort values of every scalar type",
      async run(device) {
        useTinyTiles(device);
        for (const length of [99, 601]) {
          const values = check.SCALAR_TYPES.map((dtype) => generate(dtype, length));
          await checkSorts(device, generate(i32, length, "few"), values);
        }
      },
    },
  ];
}
