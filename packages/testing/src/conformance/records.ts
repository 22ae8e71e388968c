// Records of every layout, as keys, values and operands, and decomposers of any width.
import { max, range, sum } from "@upsweep/collective";
import { bf16, bool, f16, f32, f64, i16, i32, i64, i8, record, u16, u32, u64, u8 } from "@upsweep/core";
import type { DType, RecordType } from "@upsweep/core";
import { scan, sort } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { generate, leavesOf, randomItems, useTinyTiles, type Case, type KeyField } from "../harness/index.ts";
import { operandsFor } from "./reduction-inputs.ts";
import { checkStock } from "./reductions.ts";
import { checkSorts } from "./sort-check.ts";

/** A record of `count` fields of one type. */
export function repeatedFields(dtype: DType, count: number): RecordType {
  return record(Object.fromEntries(range(count).map((index) => [`field${index}`, dtype])));
}

const HOSTILE_NAMES = [
  "__proto__",
  "constructor",
  "fn",
  "int",
  "",
  "0",
  'a"; */ }\n',
  "${x}`'\\",
  "dtype",
  "add",
  "é😀",
];

const LAYOUTS: Readonly<Record<string, RecordType>> = {
  "one byte": record({ only: i8 }),
  "two words": record({ group: u32, score: f32 }),
  "three words": record({ x: f32, y: i32, z: u32 }),
  "mixed widths": record({ flag: bool, half: f16, small: i8, wide: i64 }),
  nesting: record({ head: u8, inner: record({ brain: bf16, deep: record({ real: f64, on: bool }) }), tail: u16 }),
  "explicit offsets": record({ late: i16, early: u8 }, { offsets: { late: 10, early: 1 }, stride: 16 }),
  "a straddling u64": record({ wide: u64, small: u8 }, { offsets: { wide: 4, small: 19 }, stride: 28 }),
  "hostile names": record(Object.fromEntries(HOSTILE_NAMES.map((name) => [name, i16]))),
};

/** The last two scalars, in the other order and in opposite directions. */
const lastFields = (dtype: DType): KeyField[] =>
  leavesOf(dtype)
    .slice(-2)
    .reverse()
    .map((leaf, place) => ({ ...leaf, descending: place === 1 }));

function layoutCases(title: string, dtype: RecordType): Case[] {
  const tiers: Case["tiers"] =
    title === "explicit offsets" ? ["core", "paths"] : title === "hostile names" ? ["core"] : [];
  return [
    {
      name: `sort records with ${title} by a decomposer`,
      tiers,
      async run(device) {
        useTinyTiles(device);
        await checkSorts(device, generate(dtype, 600), ["sort"], { fields: lastFields(dtype) });
      },
    },
    {
      name: `sort records with ${title} by all fields, and as values`,
      async run(device) {
        useTinyTiles(device);
        for (const length of [50, 300]) {
          await checkSorts(device, generate(dtype, length, "few"), ["sort", "argsort"], { descending: true });
          await checkSorts(device, generate(u8, length), [randomItems(dtype, length)]);
        }
      },
    },
    {
      name: `reduce and scan records with ${title}`,
      tiers: title === "mixed widths" ? ["core"] : [],
      async run(device) {
        const items = operandsFor(max, dtype, 5 * useTinyTiles(device).tile + 1);
        await checkStock(device, items, max);
        const firsts = items.gather(range(items.length).fill(0));
        await check.expectValues(
          scan(items.upload(device), (earlier) => earlier),
          firsts,
        );
      },
    },
  ];
}

/** The cases of records. */
export function recordCases(): Case[] {
  const Wide = record({ a: f64, b: bool, c: i16, d: u64, e: f32 });
  return [
    ...Object.entries(LAYOUTS).flatMap(([title, dtype]) => layoutCases(title, dtype)),
    {
      name: "sum widens the narrow fields of a record",
      run: async (device) =>
        checkStock(device, operandsFor(sum, record({ a: u8, b: i16, c: f16, d: bool }), 3000), sum),
    },
    {
      name: "reduce and scan records of 256 bytes",
      run: async (device) => checkStock(device, generate(repeatedFields(u32, 64), 700), sum),
    },
    {
      name: "sort records of 1,000 bytes",
      async run(device) {
        const Large = record({ key: i16 }, { offsets: { key: 502 }, stride: 1000 });
        await checkSorts(device, generate(Large, 300), ["sort", randomItems(repeatedFields(f64, 20), 300)]);
      },
    },
    {
      name: "sort by a key of 640 bits",
      run: async (device) => checkSorts(device, generate(repeatedFields(i64, 10), 500, "small"), ["argsort"]),
    },
    {
      name: "sort by bit ranges that cut across fields",
      async run(device) {
        useTinyTiles(device);
        const fields = leavesOf(Wide).map((leaf, place) => ({ ...leaf, descending: place % 2 === 0 }));
        for (const bits of [
          [0, 177],
          [30, 40],
          [90, 114],
          [112, 113],
          [100, 177],
          [64, 64],
        ] as const) {
          await checkSorts(device, generate(Wide, 300, "few"), ["sort"], { fields, bits });
        }
        await checkSorts(device, generate(Wide, 300, "few"), ["argsort"], { fields, nans: "last", descending: true });
      },
    },
    {
      name: "sort by a computed key",
      async run(device) {
        const values = [...generate(i32, 3000).values()];
        const sorted = sort(device.array(values, { dtype: i32 }), {
          by: (x) => ({ odd: x.and(1).eq(1), rest: x.rem(9) }),
        });
        await check.expectValues(
          sorted,
          values.toSorted((a, b) => (a & 1) - (b & 1) || (a % 9) - (b % 9)),
        );
      },
    },
  ];
}
