// Radix sorts that give passes to their top digits alone, and finish the buckets in workgroups.
import { range } from "@upsweep/collective";
import { f32, f64, i64, itemAt, record, u32, u64, u8, type Device, type DType } from "@upsweep/core";
import { sort, type TuningOverrides } from "@upsweep/device-primitives";
import { counted, expectItems, generate, Items, randomItems, sortedIndices, useTinyTiles } from "../harness/index.ts";
import type { Case } from "./case.ts";
import { checkSorts } from "./sort-check.ts";

const TILE = 256;
const LENGTH = 1100;
/** Its multiples differ in every digit. */
const FEW_KEYS = 0x11223344;

/** Lets a sort of any length use buckets, of up to TILE items, or 16 on a CPU. */
export function useTinyBuckets(device: Device, more: TuningOverrides["buckets"] = {}): void {
  const threads = device.capabilities.processor === "cpu" ? 1 : 128;
  const items = threads === 1 ? 16 : TILE / threads;
  useTinyTiles(device, {
    buckets: { shortest: 0, threads, items, mostInBin: 8, farthestMended: 64, skewedAt: 1, ...more },
  });
}

/** Gives a key's words, low first, from two random words and its index. */
type Recipe = (first: number, second: number, index: number) => readonly number[];

function keysOf(dtype: DType, recipe: Recipe): Items {
  const random = randomItems(u32, 2 * LENGTH).values();
  const words = range(LENGTH).flatMap((index) => recipe(itemAt(random, index), itemAt(random, LENGTH + index), index));
  return new Items(dtype, Items.indices(words).bytes);
}

const NARROW_KEYS: Readonly<Record<string, Recipe>> = {
  random: (first) => [first],
  "several buckets to a tile": (first) => [first & 0x0303ffff],
  "a few keys, and one in their buckets that the sample misses": (first, _, index) => [
    FEW_KEYS * (1 + (first % 3)) + Number(index === 1),
  ],
  "a bucket that leaves no room in its tile": (first, _, index) => [
    index % 5 === 0 ? 0x80800000 | (first >>> 16) : first,
  ],
  "a bucket larger than a tile": (first, _, index) => [index % 3 === 0 ? first >>> 16 : first],
  "a few keys": (first) => [FEW_KEYS * (1 + (first % 3))],
  "pairs of equal keys": (_, __, index) => [Math.imul(index % (LENGTH / 2), 0x9e3779b1)],
  "many equal keys": (first) => [Math.imul(first % 40, 0x9e3779b1)],
  "a constant top digit": (first) => [first >>> 8],
  "a constant digit among the top ones": (first) => [first | 0x00ff0000],
  "the least and the greatest key": (first, _, index) => [index % 200 < 2 ? -(index % 2) : first],
};

const WIDE_KEYS: Readonly<Record<string, Recipe>> = {
  random: (first, second) => [first, second],
  "keys that differ only far below their tile's range": (first, _, index) => [
    first & 3,
    Math.imul(index % 400, 0x9e3779b1),
  ],
  "a few keys": (first) => [FEW_KEYS * (1 + (first % 3)), FEW_KEYS * (3 - (first % 3))],
  "a range across the two words": (first, second) => [first, second & 1],
  "top digits that tell little": (first, second) => [first, (second & 0xffff) | ((second >>> 31) * 0x01010000)],
  "a bucket larger than a tile": (first, second, index) => [first, index % 3 === 0 ? 7 : second],
};

/** The first two share a slot of the survey, so it does not take the keys for few and apart. */
const repeatedWord = (number: number): number =>
  number < 2 ? (number + 1) * 0x01010101 : Math.imul(number, 0x9e3779b1);

const REPEATED_KEYS: readonly Recipe[] = [
  (first) => [~repeatedWord(first % 40), repeatedWord(first % 40)],
  // Strays in their buckets, which must move a little, or far.
  (first, _, index) => [index % 300 === 1 ? first : 2 ** 31, repeatedWord(index % 41)],
  (_, __, index) => [index === 1 ? 2 ** 32 - 1 : 0, repeatedWord(index % 11)],
];

function ofRecipes(dtype: DType, recipes: Readonly<Record<string, Recipe>>, tiers: Case["tiers"]): Case[] {
  return Object.entries(recipes).map(([title, recipe], index) => ({
    name: `sort ${dtype.name} in buckets: ${title}`,
    tiers: index < 5 ? tiers : [],
    async run(device) {
      // The last survey never objects, as when its samples miss a large bucket.
      for (const survey of [{ skewedAt: 16 }, {}, { crowdedAt: 2 ** 31 }]) {
        useTinyBuckets(device, survey);
        await checkSorts(device, keysOf(dtype, recipe), ["argsort"]);
      }
    },
  }));
}

/** The cases of buckets. */
export function bucketSortCases(): Case[] {
  return [
    ...ofRecipes(u32, NARROW_KEYS, ["core", "paths"]),
    ...ofRecipes(u64, WIDE_KEYS, []),
    ...[f32, i64, f64, record({ group: u32, id: u64 })].map((dtype): Case => ({
      name: `sort ${dtype.name} in buckets, with narrow values and descending`,
      async run(device) {
        useTinyBuckets(device);
        await checkSorts(device, generate(dtype, LENGTH), ["sort", randomItems(u8, LENGTH)], { descending: true });
      },
    })),
    {
      name: "sort repeated u64 keys in buckets, which the top passes leave in order or nearly",
      tiers: ["core", "paths"],
      async run(device) {
        useTinyBuckets(device, { crowdedAt: 60 });
        for (const recipe of REPEATED_KEYS) await checkSorts(device, keysOf(u64, recipe), ["argsort"]);
      },
    },
    {
      name: "sort in buckets by an odd number of digits",
      async run(device) {
        useTinyBuckets(device, { crowdedAt: 2 ** 31 });
        for (const recipe of Object.values(WIDE_KEYS)) {
          await checkSorts(device, keysOf(u64, recipe), ["argsort"], { bits: [9, 62] });
          await checkSorts(device, keysOf(u64, recipe), ["sort"], { bits: [24, 64] });
        }
      },
    },
    {
      name: "sort in buckets in place, with a count on the device",
      async run(device) {
        useTinyBuckets(device);
        for (const length of [0, 1, 224, 225, LENGTH - 1]) {
          const keys = randomItems(u32, LENGTH);
          const x = keys.upload(device);
          const valid = keys.slice(0, length);
          await expectItems(sort(counted(x, length), { out: x }), valid.gather(sortedIndices(valid)), "The sort");
          await expectItems(x.slice(length), keys.slice(length), "The items past the count");
        }
      },
    },
  ];
}
