// Sorts between two halves that the caller owns.
import { f32, i16, record, u32, u64, u8, type Device, type DType } from "@upsweep/core";
import { sortDoubleBuffer, type Order as SortOrder } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectEqual, expectError, expectItems, generate, guarded, type Case, type Order } from "../harness/index.ts";
import { firstScalarOrder, optionsOf, useTinyMerges } from "./merge-inputs.ts";
import { repeatedFields } from "./records.ts";

interface Setting {
  readonly keyType: DType;
  readonly valueType?: DType;
  readonly order?: Order;
  readonly options?: SortOrder<DType>;
  readonly half: 0 | 1;
}

async function checkHalves(device: Device, setting: Setting, length: number, count?: number): Promise<void> {
  const { keyType, valueType, order = {}, options = optionsOf(order), half } = setting;
  const halvesOf = (dtype: DType) => {
    const items = generate(dtype, length, "few");
    const halves = [guarded(device, items, 1), guarded(device, generate(dtype, length), 2)] as const;
    const current = count === undefined ? halves[0].view : check.counted(halves[0].view, count);
    return { items, halves, pair: [current, halves[1].view] as const };
  };
  const [keys, values] = [halvesOf(keyType), valueType && halvesOf(valueType)];
  const indices = check.sortedIndices(keys.items.slice(0, count), order);
  const sorted = values
    ? sortDoubleBuffer(keys.pair, { ...options, values: values.pair })
    : sortDoubleBuffer(keys.pair, options);
  const label = `${count ?? "all"} of ${length} items`;
  expectEqual(sorted.half, half, `The half of ${label}`);
  await expectItems(sorted.keys, keys.items.gather(indices), `The keys of ${label}`);
  if (sorted.values && values) await expectItems(sorted.values, values.items.gather(indices), `The values of ${label}`);
  for (const column of values ? [keys, values] : [keys])
    await column.halves[half].expect(column.items.gather(indices), label);
}

function sorting(title: string, setting: Setting, tiers: Case["tiers"] = []): Case {
  return {
    name: `double-buffer sort of ${title}`,
    tiers,
    async run(device) {
      const tile = useTinyMerges(device);
      for (const length of [0, 1, 2 * tile, 3 * tile, 601]) await checkHalves(device, setting, length);
      for (const count of [0, 7, 300]) await checkHalves(device, setting, 601, count);
    },
  };
}

const scratchCase: Case = {
  name: "double-buffer sort allocates only tile counters",
  run(device) {
    const dtype = repeatedFields(u32, 5);
    const pair = [generate(dtype, 9000).upload(device), device.empty(dtype, 9000)] as const;
    for (const options of [{ bits: [0, 24] as const }, firstScalarOrder(dtype).options]) {
      const bytes = check.scratchBytesOf(device, () => sortDoubleBuffer(pair, options));
      check.expectThat(bytes <= 0.15 * dtype.bytes * 9000, `The sort took ${bytes} bytes of scratch.`);
    }
  },
};

const refusalCase: Case = {
  name: "double-buffer sort refuses bad halves",
  tiers: ["core"],
  run(device) {
    const [x, other] = [device.empty(u32, 8), device.empty(u32, 8)];
    const untyped =
      (...args: unknown[]) =>
      (): unknown =>
        Reflect.apply(sortDoubleBuffer, undefined, args);
    expectError("argument", /overlap/, () => sortDoubleBuffer([x.slice(0, 4), x.slice(3, 7)]));
    expectError("argument", /overlap/, () => sortDoubleBuffer([x, other], { values: [device.empty(u32, 8), x] }));
    expectError("argument", /reads one of the halves/, () =>
      sortDoubleBuffer([x, other], { by: (id) => other.at(id) }),
    );
    expectError("shape", /keys\[1\].*\[7\]/, () => sortDoubleBuffer([x, other.slice(1)]));
    expectError("dtype", /keys\[1\] is f32/, untyped([x, device.empty(f32, 8)]));
    expectError("argument", /keys must be two/, untyped(x));
    expectError("argument", /keys\[1\] must be a device array/, untyped([x, undefined]));
    expectError("argument", /values must be two/, untyped([x, other], { values: x }));
    if (device.capabilities.processor === "cpu") return;
    const huge = repeatedFields(u32, 200);
    expectError("limit", /800 bytes.*sort/, () => sortDoubleBuffer([device.empty(huge, 2), device.empty(huge, 2)]));
  },
};

/** The cases of `sortDoubleBuffer`. */
export function doubleBufferCases(): Case[] {
  const large = repeatedFields(i16, 24);
  return [
    sorting("f32 pairs, descending", {
      keyType: f32,
      valueType: u32,
      order: { descending: true, nans: "last" },
      half: 0,
    }),
    sorting("u8 pairs", { keyType: u8, valueType: i16, half: 1 }, ["core"]),
    sorting("three digits", { keyType: u32, order: { bits: [9, 32] }, half: 1 }),
    sorting("no digits", { keyType: u32, order: { bits: [8, 8] }, half: 0 }),
    sorting("a key of 17 digits", { keyType: record({ a: u64, b: u8, c: u64 }), half: 1 }),
    sorting("large values", { keyType: i16, valueType: repeatedFields(u32, 9), half: 0 }),
    sorting("pairs by a comparator", { keyType: u8, valueType: u32, ...firstScalarOrder(u8, true), half: 0 }, [
      "paths",
    ]),
    sorting("large records by a comparator", { keyType: large, ...firstScalarOrder(large), half: 0 }),
    scratchCase,
    refusalCase,
  ];
}
