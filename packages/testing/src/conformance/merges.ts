// Merges and set operations.
import { range } from "@upsweep/collective";
import { f32, f64, i16, itemAt, record, u32, u64, u8, type Device, type DeviceArray, type DType } from "@upsweep/core";
import {
  merge,
  mergeByKey,
  setDifference,
  setIntersection,
  setUnion,
  type Order as SortOrder,
} from "@upsweep/device-primitives";
import { wordsOf } from "@upsweep/kernel";
import * as check from "../harness/index.ts";
import {
  expectError,
  expectItems,
  expectValues,
  generate,
  guarded,
  Items,
  type Case,
  type Order,
} from "../harness/index.ts";
import { concatenate, setsOf } from "../reference/merge.ts";
import { firstScalarOrder, optionsOf, sortedItems, useTinyMerges } from "./merge-inputs.ts";
import { repeatedFields } from "./records.ts";

/** Enough for stretches of one or two tiles, which are used on any device. */
const MANY_STRETCHES = 61;

interface Setting {
  readonly order?: Order;
  readonly options?: SortOrder<DType>;
  readonly valueType?: DType;
  /** Another way to put items on the device. */
  readonly place?: (items: Items) => DeviceArray;
}

async function checkAll(device: Device, a: Items, b: Items, setting: Setting = {}): Promise<void> {
  const { order = {}, options = optionsOf(order), valueType, place = (items) => items.upload(device) } = setting;
  const [left, right, both] = [place(a), place(b), concatenate(a, b)];
  const [indices, sets] = [check.sortedIndices(both, order), setsOf(a, b, order)];
  const label = `of ${a.length} and ${b.length} items`;
  await expectItems(merge(left, right, options), both.gather(indices), `The merge ${label}`);
  await expectItems(setUnion(left, right, options), sets.union, `The union ${label}`);
  await expectItems(setIntersection(left, right, options), sets.intersection, `The intersection ${label}`);
  await expectItems(setDifference(left, right, options), sets.difference, `The difference ${label}`);
  if (valueType === undefined) return;
  const values = generate(valueType, both.length, "random", 4);
  const merged = mergeByKey(left, place(values.slice(0, a.length)), right, place(values.slice(a.length)), options);
  await expectItems(merged.keys, both.gather(indices), `The keys ${label}`);
  await expectItems(merged.values, values.gather(indices), `The values ${label}`);
}

function inSmallTiles(
  title: string,
  dtype: DType,
  settingOf: (device: Device) => Setting,
  tiers: Case["tiers"] = [],
): Case {
  return {
    name: `merges and sets of ${title}`,
    tiers,
    async run(device) {
      const [tile, setting] = [useTinyMerges(device), settingOf(device)];
      for (const [aLength, bLength] of [
        [0, 0],
        [0, 5],
        [tile, 0],
        [1, 1],
        [tile, tile],
        [2, 3 * tile],
        [4 * tile + 1, 3 * tile],
      ] as const) {
        for (const distribution of ["random", "few"] as const) {
          const a = sortedItems(dtype, aLength, distribution, setting.order);
          await checkAll(device, a, sortedItems(dtype, bLength, distribution, setting.order, 9), setting);
        }
      }
    },
  };
}

function inFullTiles(title: string, dtype: DType, valueType: DType, tiers: Case["tiers"] = []): Case {
  return {
    name: `merges and sets of ${title} in full-size tiles`,
    tiers,
    async run(device) {
      const lengths = check.edgeLengths(
        device,
        (length) => merge(device.empty(dtype, length), device.empty(dtype, 0)),
        { most: 20_000 },
      );
      for (const length of lengths.slice(-3)) {
        const third = Math.floor(length / 3);
        await checkAll(device, sortedItems(dtype, third, "random"), sortedItems(dtype, length - third, "random"), {
          valueType,
        });
      }
    },
  };
}

const shapesCase: Case = {
  name: "merges and sets of many tiles that interleave, lie apart or are all equal",
  tiers: ["paths"],
  async run(device) {
    const length = 33 * useTinyMerges(device) + 1;
    const ramp = (step: number, first = 0): Items => Items.indices(range(length).map((index) => first + index * step));
    for (const [a, b] of [
      [ramp(2), ramp(3)],
      [ramp(1, length), ramp(1)],
      [ramp(0), ramp(0)],
      [ramp(0.01), ramp(0.02, 3)],
    ] as const)
      await checkAll(device, a, b);
  },
};

const countedSetting = (device: Device): Setting => {
  const table = Items.indices(range(256).toReversed()).upload(device);
  return {
    order: { descending: true },
    options: { by: (item) => table.at(itemAt(wordsOf(item), 0)) },
    valueType: u32,
    place: (items) =>
      check.counted(guarded(device, concatenate(items, generate(items.dtype, 77)), 3).view, items.length),
  };
};

const zipCase: Case = {
  name: "merges and sets of zips",
  async run(device) {
    const tile = useTinyMerges(device);
    for (const dtype of [record({ id: i16, score: f32 }), repeatedFields(u32, 3), repeatedFields(u8, 12)]) {
      const [a, b] = [sortedItems(dtype, 2 * tile, "small"), sortedItems(dtype, tile + 1, "small")];
      const [left, right, both] = [check.zipped(device, a), check.zipped(device, b), concatenate(a, b)];
      const out = check.zipped(device, both);
      await expectValues(merge(left, right, { out }), both.gather(check.sortedIndices(both)), "The merge");
      await expectValues(setUnion(left, right, { out }), setsOf(a, b).union, "The union");
    }
  },
};

const overlapCase: Case = {
  name: "merges and sets into their own input",
  async run(device) {
    const tile = useTinyMerges(device);
    const [a, b] = [sortedItems(u8, 3 * tile + 1, "random"), sortedItems(u8, tile, "random")];
    const both = concatenate(a, b);
    const [merged, reduced] = [guarded(device, both, 1), guarded(device, both, 2)];
    merge(merged.view.slice(0, a.length), merged.view.slice(a.length), { out: merged.view });
    await merged.expect(both.gather(check.sortedIndices(both)));
    const out = reduced.view.slice(0, a.length);
    await expectItems(setDifference(out, reduced.view.slice(a.length), { out }), setsOf(a, b).difference);
    await reduced.expect(setsOf(a, b).difference);
  },
};

const stretchesCase: Case = {
  name: "sets that are gathered a stretch at a time, with counts on the device and on dirty memory",
  tiers: ["core", "paths"],
  async run(device) {
    const tile = useTinyMerges(device, Infinity, MANY_STRETCHES);
    for (const length of [0, 1, 3 * tile, 40 * tile + 1]) {
      const [a, b] = [sortedItems(u32, length, "small"), sortedItems(u32, length >> 1, "random")];
      check.dirtyPool(device, () => setUnion(a.upload(device), b.upload(device)));
      await checkAll(device, a, b);
      const setting = countedSetting(device);
      await checkAll(
        device,
        sortedItems(u8, length, "random", setting.order),
        sortedItems(u8, length >> 2, "random", setting.order, 9),
        setting,
      );
    }
  },
};

const unsortedCase = (stretches?: number): Case => ({
  name: `merges and sets of unsorted input touch no other memory${stretches === undefined ? "" : ", in stretches"}`,
  tiers: ["paths"],
  async run(device) {
    const tile = useTinyMerges(device, Infinity, stretches);
    for (const [aLength, bLength] of [
      [9 * tile, 7 * tile + 1],
      [9 * tile, 5],
      [5, 9 * tile],
    ] as const) {
      const [a, b] = [generate(u32, aLength, "few").upload(device), generate(u32, bLength, "few").upload(device)];
      for (const operation of [merge, setUnion, setIntersection, setDifference]) {
        const out = guarded(device, generate(u32, operation(a, b).length), 4);
        await out.expect(await Items.read(operation(a, b, { out: out.view })), operation.name);
      }
    }
  },
});

const refusalCase: Case = {
  name: "merges and sets refuse arrays that do not match",
  tiers: ["core"],
  async run(device) {
    const [x, floats] = [device.array(Uint32Array.of(1, 2, 3, 4)), device.empty(f32, 4)];
    for (const operation of [merge, setUnion, setIntersection, setDifference]) {
      expectError("dtype", /a is u32 and b is f32/, () => operation<DType>(x, floats));
      expectError("unsupported", /one axis/, () => operation(x, x.reshape([2, 2])));
      expectError("shape", /out has the shape \[3\]/, () => operation(x, x, { out: x.slice(1) }));
    }
    expectError("dtype", /aValues is u32 and bValues is f32/, () => mergeByKey<DType, DType>(x, x, x, floats));
    expectError("shape", /bKeys.*\[4\].*bValues.*\[3\]/, () => mergeByKey(x, x, x, x.slice(1)));
    await check.expectRejection("argument", /count 5.*capacity/, merge(x, check.counted(x, 5)).read());
  },
};

/** The cases of `merge`, `mergeByKey` and the set operations. */
export function mergeCases(): Case[] {
  const Padded = record({ key: u8, rest: u64 });
  const Large = repeatedFields(i16, 40);
  return [
    inSmallTiles("f32", f32, () => ({ valueType: u32 }), ["core", "paths"]),
    inSmallTiles("f64, descending with NaN last", f64, () => ({
      order: { descending: true, nans: "last" },
      valueType: u8,
    })),
    inSmallTiles("u8 in views with counts, by a table", u8, countedSetting),
    inSmallTiles("records by a comparator, descending", Padded, () => ({
      ...firstScalarOrder(Padded, true),
      valueType: Large,
    })),
    inSmallTiles("large records by one field", Large, () => ({ order: firstScalarOrder(Large).order })),
    inFullTiles("i16", i16, u32, ["core"]),
    inFullTiles("u64", u64, u64),
    inFullTiles("records of 32 bytes", repeatedFields(u32, 8), u32),
    shapesCase,
    zipCase,
    overlapCase,
    stretchesCase,
    unsortedCase(),
    unsortedCase(MANY_STRETCHES),
    refusalCase,
  ];
}
