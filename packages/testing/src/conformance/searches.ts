// Searches for many needles.
import { range } from "@upsweep/collective";
import {
  f32,
  f64,
  i16,
  itemAt,
  record,
  shapeLength,
  u32,
  u64,
  u8,
  type DeviceArray,
  type DType,
  type Shape,
} from "@upsweep/core";
import { lowerBound, upperBound, type SearchOptions } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectError, expectValues, generate, type Case, type Order } from "../harness/index.ts";
import { boundsOf } from "../reference/merge.ts";
import { firstScalarOrder, optionsOf, sortedItems } from "./merge-inputs.ts";
import { repeatedFields } from "./records.ts";

async function expectBounds(
  sorted: DeviceArray,
  needles: DeviceArray,
  options: SearchOptions<DType>,
  expected: ReturnType<typeof boundsOf>,
): Promise<void> {
  const label = `of [${needles.shape.join()}] needles in [${sorted.shape.join()}] items`;
  const lower = lowerBound(sorted, needles, options);
  check.expectEqual(lower.shape.join(), needles.shape.join(), `The shape ${label}`);
  await expectValues(lower, expected.lower, `The lower bounds ${label}`);
  await expectValues(upperBound(sorted, needles, options), expected.upper, `The upper bounds ${label}`);
}

function searching(
  title: string,
  dtype: DType,
  { order, options = optionsOf(order) }: { order: Order; options?: SearchOptions<DType> },
  tiers: Case["tiers"] = [],
): Case {
  return {
    name: `search ${title}`,
    tiers,
    async run(device) {
      for (const [length, count] of [
        [0, 3],
        [5, 0],
        [1, 40],
        [256, 300],
        [777, 300],
      ] as const) {
        const [sorted, needles] = [sortedItems(dtype, length, "random", order), generate(dtype, count)];
        await expectBounds(sorted.upload(device), needles.upload(device), options, boundsOf(sorted, needles, order));
      }
    },
  };
}

const longLineCase: Case = {
  name: "search a line that is long enough to be sampled",
  async run(device) {
    for (const [length, greatest] of [
      [2 ** 16, 2 ** 17],
      [2 ** 16 + 31, 999],
      [22 * 5 ** 5, 2 ** 16],
    ] as const) {
      const values = Uint32Array.from({ length }, (_, index) => 1 + (index * greatest) / length);
      const needles = Uint32Array.from({ length: 2 ** 14 }, (_, index) =>
        index < 100 ? greatest + 2 - index : (index * 37) % greatest,
      );
      const countBelow = new Uint32Array(greatest + 4);
      for (const value of values) countBelow[value + 1] = itemAt(countBelow, value + 1) + 1;
      countBelow.forEach((count, at) => (countBelow[at] = count + (countBelow[at - 1] ?? 0)));
      const [lower, upper] = [0, 1].map((step) => Array.from(needles, (needle) => itemAt(countBelow, needle + step)));
      await expectValues(lowerBound(device.array(values), device.array(needles)), lower ?? []);
      await expectValues(upperBound(device.array(values), device.array(needles)), upper ?? []);
    }
  },
};

const AXES: readonly (readonly [sorted: Shape, needles: Shape, axis: number | undefined])[] = [
  [[7, 33], [7, 5], undefined],
  [[33, 7], [50, 7], 0],
  [[3, 20, 5], [3, 9, 5], -2],
  [[3, 0, 5], [3, 2, 5], 1],
  [[4, 1], [4, 0], 1],
];

const axisCase: Case = {
  name: "search along each axis, and one line for needles of any shape",
  tiers: ["core"],
  async run(device) {
    for (const [shape, needleShape, axis] of AXES) {
      const at = ((axis ?? -1) + shape.length) % shape.length;
      const [length, inner] = [itemAt(shape, at), shapeLength(shape.slice(at + 1))];
      const lineAt = (index: number, extent: number): number[] =>
        range(length).map((place) => (Math.floor(index / (extent * inner)) * length + place) * inner + (index % inner));
      const unsorted = generate(i16, shapeLength(shape));
      const compare = check.comparerOf(unsorted);
      const sorted = unsorted.gather(
        range(unsorted.length).map((index) =>
          itemAt(lineAt(index, length).sort(compare), Math.floor(index / inner) % length),
        ),
      );
      const needles = generate(i16, shapeLength(needleShape));
      const onDevice = needles.upload(device).reshape(needleShape);
      const expected = boundsOf(sorted, needles, {}, (needle) => lineAt(needle, itemAt(needleShape, at)));
      await expectBounds(sorted.upload(device).reshape(shape), onDevice, { axis }, expected);
      const line = sortedItems(i16, 50, "random");
      await expectBounds(line.upload(device), onDevice, { axis }, boundsOf(line, needles));
    }
  },
};

const placementCase: Case = {
  name: "search zips and views with counts, and into the arrays themselves",
  async run(device) {
    for (const dtype of [record({ id: i16, score: f32 }), repeatedFields(u8, 12)]) {
      const [sorted, needles] = [sortedItems(dtype, 300, "small"), generate(dtype, 200, "small")];
      const [x, y] = [
        check.counted(check.zipped(device, sorted).slice(3), 250),
        check.counted(check.zipped(device, needles), 99),
      ];
      await expectBounds(x, y, {}, boundsOf(sorted.slice(3, 253), needles.slice(0, 99)));
    }
    const [sorted, needles] = [sortedItems(u32, 600, "random"), generate(u32, 600, "random", 2)];
    for (const target of [0, 1] as const) {
      const arrays = [sorted.upload(device), needles.upload(device)] as const;
      await expectValues(lowerBound(...arrays, { out: arrays[target] }), boundsOf(sorted, needles).lower);
    }
  },
};

const refusalCase: Case = {
  name: "search refuses a bad axis, shape or type, and stays in range on unsorted items",
  tiers: ["core"],
  async run(device) {
    const x = generate(u32, 12).upload(device);
    const grid = x.reshape([3, 4]);
    for (const axis of [2, -3, 0.5]) expectError("argument", /axis/, () => lowerBound(grid, grid, { axis }));
    expectError("argument", /axis/, () => lowerBound(x, x, { axis: 1 }));
    expectError("shape", /\[3, 4\].*\[4, 3\]/, () => upperBound(grid, x.reshape([4, 3])));
    expectError("shape", /\[3, 4\].*\[12\]/, () => upperBound(grid, x));
    expectError("dtype", /sorted is u32 and needles is f32/, () => lowerBound<DType>(x, device.empty(f32, 1)));
    check.expectThat(
      (await upperBound(x, x).read()).every((bound) => bound <= 12),
      "A bound is past the end.",
    );
  },
};

/** The cases of `lowerBound` and `upperBound`. */
export function searchCases(): Case[] {
  const Padded = record({ key: u8, rest: u64 });
  return [
    searching("f32", f32, { order: {} }, ["core", "paths"]),
    searching("u8", u8, { order: {} }),
    searching("f64, descending with NaN last", f64, { order: { descending: true, nans: "last" } }),
    searching("records by one field", Padded, { order: firstScalarOrder(Padded).order }),
    searching("records by a comparator, descending", Padded, firstScalarOrder(Padded, true)),
    longLineCase,
    axisCase,
    placementCase,
    refusalCase,
  ];
}
