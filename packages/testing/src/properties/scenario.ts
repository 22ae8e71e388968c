// Everything that varies between generated calls, as plain data that fast-check can shrink and print.
import { range } from "@upsweep/collective";
import { bool, f16, f32, f64, i16, i8, record, scalarTypes, u16, u32, u64, u8, type DType } from "@upsweep/core";
import * as fc from "fast-check";
import { DISTRIBUTIONS } from "../harness/index.ts";

/** The one record whose undeclared bytes hold data. It cannot be a zip. */
export const Padded = record({ tag: i16, score: f32 }, { offsets: { tag: 2, score: 8 }, stride: 16 });

const { u32: _, ...otherScalars } = scalarTypes;

/** The types of items, simplest first. */
export const TYPES = {
  u32,
  ...otherScalars,
  pair: record({ id: u32, score: f32 }),
  bytes: record({ low: u8, high: i8, flag: bool }),
  mixed: record({ group: u8, weight: f64, tag: u16 }),
  nested: record({ inner: record({ half: f16, id: u64 }), last: i16 }),
  columns: record(Object.fromEntries(range(9).map((index) => [`field${index}`, u32]))),
  padded: Padded,
} satisfies Record<string, DType>;

/** One of a table's keys. It shrinks towards the first. */
export function keyOf<Table extends object>(table: Table): fc.Arbitrary<keyof Table> {
  return fc.constantFrom(...Object.keys(table).filter((key): key is keyof Table & string => key in table));
}

const nearPowerOfTwo = fc
  .tuple(fc.integer({ min: 2, max: 13 }), fc.integer({ min: 1, max: 3 }), fc.integer({ min: -1, max: 1 }))
  .map(([power, times, beside]) => times * 2 ** power + beside);

const length = fc.oneof(
  { withCrossShrink: true },
  { weight: 2, arbitrary: fc.nat(5) },
  { weight: 4, arbitrary: fc.nat(300) },
  { weight: 4, arbitrary: fc.nat(5000) },
  { weight: 4, arbitrary: nearPowerOfTwo },
  { weight: 1, arbitrary: fc.nat(70_000) },
);

const sometimes = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const plain = <T extends object>(model: { [Name in keyof T]: fc.Arbitrary<T[Name]> }) =>
  fc.record<T>(model, { noNullPrototype: true });

/** The data of one call. Calls that differ only in this share most of their kernels. */
const sample = plain({
  length,
  /** For a second input, a k or a capacity. */
  otherLength: length,
  distribution: fc.constantFrom(...DISTRIBUTIONS, "small"),
  seed: fc.nat(1000),
});

/** How an input lies on the device. `filtered` has a count that a primitive wrote. */
const form = plain({
  kind: fc.constantFrom("buffer", "zip", "mapped", "gathered", "filtered"),
  offset: fc.oneof({ withCrossShrink: true }, fc.constant(0), fc.nat(17)),
});

const grouping = sometimes(
  fc.oneof(
    plain({ kind: fc.constant("axis"), outer: fc.nat(40), inner: fc.oneof(fc.constant(1), fc.nat(40)) }),
    plain({
      kind: fc.constantFrom("offsets", "ranges"),
      segments: fc.oneof(fc.nat(4), fc.nat(400)),
      skewed: fc.boolean(),
    }),
  ),
);

/** Any primitive can make a call of any of these; each takes what applies to it. */
export const scenarios = plain({
  samples: fc.array(sample, { minLength: 1, maxLength: 3 }),
  dtype: keyOf(TYPES),
  valueType: keyOf(TYPES),
  operator: fc.constantFrom(...(["sum", "min", "max", "product", "and", "or", "xor", "all", "any"] as const)),
  /** Takes the place of the stock operator. */
  callback: sometimes(fc.constantFrom("later", "earlier", "compose")),
  order: fc.constantFrom("whole", "field", "bits", "comparator"),
  /** The primitive's boolean options. */
  switches: fc.tuple(fc.boolean(), fc.boolean(), fc.boolean(), fc.boolean()),
  forms: fc.array(form, { minLength: 1, maxLength: 3 }),
  /** Puts the count on the device, this far below the capacity. */
  spare: sometimes(fc.oneof(fc.nat(3), fc.nat(5000))),
  grouping,
  /** `input` and `last input` overlap one that has the right type, `shift` items along. */
  out: sometimes(
    plain({
      kind: fc.constantFrom("buffer", "input", "last input", "zip"),
      shift: fc.oneof({ withCrossShrink: true }, fc.constant(0), fc.integer({ min: -16, max: 16 })),
    }),
  ),
  /** Tiles of a few items make short arrays take the paths of long ones. */
  tiles: fc.constantFrom("default", "tiny", "tiny lines", "tiny merges", "tiny teams", "tiny buckets", "stretches"),
  topKPath: fc.nat(4),
  /** Fills the pooled memory with ones first. */
  dirty: fc.boolean(),
  /** Records the call and replays it. */
  replayed: fc.nat(3).map((draw) => draw === 3),
});

type Generated<Source> = Source extends fc.Arbitrary<infer Value> ? Value : never;

/** See {@link scenarios}. */
export type Scenario = Generated<typeof scenarios>;
/** One of a scenario's `samples`. */
export type Sample = Generated<typeof sample>;
