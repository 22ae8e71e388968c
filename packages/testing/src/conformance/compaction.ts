// filter, where, partition and findIndex.
import { range } from "@upsweep/collective";
import { f32, i16, itemAt, record, u32, u64, u8, zip, type Device, type DType, type ScalarType } from "@upsweep/core";
import { filter, findIndex, NOT_FOUND, partition, sort, where, type Predicate } from "@upsweep/device-primitives";
import { uniform } from "@upsweep/kernel";
import * as check from "../harness/index.ts";
import { expectError, expectItems, expectValues, generate, Items, useTinyTiles, type Case } from "../harness/index.ts";
import { nonzeroIndices } from "../reference/runs.ts";
import { repeatedFields } from "./records.ts";
import { indicesWhere, itemsInRuns, useSmallTiles } from "./run-inputs.ts";

type Test = Predicate<ScalarType<"u32">>;

const below =
  (limit: number): Test =>
  (item) =>
    item.lt(uniform(limit));

/** Keeps nothing, a few, half and nearly all. */
async function checkThresholds(device: Device, length: number): Promise<void> {
  const items = check.randomItems(u32, length);
  const x = items.upload(device);
  for (const limit of [0, 2 ** 23, 2 ** 31, 2 ** 32 - 1]) {
    const kept = indicesWhere(items.values(), (item) => item < limit);
    await expectItems(filter(x, below(limit)), items.gather(kept), `Of ${length} items, those below ${limit}`);
  }
}

function ofType(dtype: DType, tiers: Case["tiers"] = []): Case {
  return {
    name: `filter and partition ${dtype.name.slice(0, 40)}, into views`,
    tiers,
    async run(device) {
      const length = Math.ceil((3 * useSmallTiles(device)) / Math.ceil(dtype.bytes / 16)) + 7;
      const [items, flags] = [generate(dtype, length), itemsInRuns(u8, length, 9)];
      const x = items.upload(device);
      for (const offset of tiers.length > 0 ? [0] : [0, 1, 3]) {
        const out = check.guarded(device, generate(dtype, length, "random", 3), offset);
        filter(x, flags.upload(device), { out: out.view });
        await out.expect(items.gather(nonzeroIndices(flags)));
      }
      const parts = partition(
        x,
        (_, index) => index.rem(3).eq(0),
        (_, index) => index.rem(3).le(1),
      );
      for (const [part, found] of parts.entries()) {
        await expectItems(found, items.gather(range(length).filter((index) => index % 3 === part)), `Part ${part}`);
      }
    },
  };
}

const filterCases: Case[] = [
  {
    name: "filter around each change of algorithm",
    tiers: ["core"],
    async run(device) {
      const lengths = check.edgeLengths(device, (length) => filter(device.empty(u32, length), below(1)));
      for (const length of [0, ...lengths]) await checkThresholds(device, length);
    },
  },
  {
    name: "filter past a tile of tiles and two look-back windows",
    tiers: ["core", "paths"],
    run: async (device) => checkThresholds(device, useTinyTiles(device).manyTiles),
  },
  {
    name: "flags of every type are set unless they are zero",
    async run(device) {
      for (const dtype of check.SCALAR_TYPES) {
        const flags = generate(dtype, 300, "few");
        await expectValues(where(flags.upload(device)), nonzeroIndices(flags), `where of ${dtype.name}`);
      }
    },
  },
  {
    name: "filter and where by a predicate on flags, over several axes",
    tiers: ["core"],
    async run(device) {
      const x = device.array(range(6), { dtype: i16, shape: [2, 3] });
      const flags = zip({ score: device.array([3, 0, 5, 9, -1, 4], { dtype: f32, shape: [2, 3] }) });
      await expectValues(
        filter(x, flags, { predicate: ({ score }, index) => score.lt(4).or(index.eq(5)) }),
        [0, 1, 4, 5],
      );
      await expectValues(where(flags, { predicate: ({ score }) => score.gt(4) }), [2, 3]);
    },
  },
  {
    name: "predicates see only valid indices, with counts on the device and dirty memory",
    tiers: ["core", "paths"],
    async run(device) {
      const length = 9 * useTinyTiles(device).tile;
      const items = generate(u32, length);
      for (const count of [0, 1, length - 3]) {
        const kinds = generate(u32, count, "small");
        const [x, table] = [check.counted(items.upload(device), count), kinds.upload(device)];
        const isKind =
          (kind: number): Test =>
          (_, index) =>
            table.at(index).eq(kind);
        check.dirtyPool(device, () => partition(x, isKind(0), isKind(1)));
        for (const [part, found] of partition(x, isKind(0), isKind(1)).entries()) {
          const kept = indicesWhere(kinds.values(), (kind) => Math.min(kind, 2) === part);
          await expectItems(found, items.gather(kept), `Part ${part} of ${count} items`);
        }
        await expectValues(findIndex(x, isKind(4)), [NOT_FOUND], `A search of ${count} items`);
      }
    },
  },
  {
    name: "filter and partition in place, again and again",
    tiers: ["core"],
    async run(device) {
      const items = check.randomItems(u32, 20 * useTinyTiles(device).tile + 1);
      const whole = check.guarded(device, items, 4);
      const odd = filter(whole.view, (item) => item.and(1).eq(1), { out: whole.view });
      const odds = items.values().filter((item) => item % 2 === 1);
      await whole.expect(Items.indices(odds));
      const [low, high] = partition(odd, below(2 ** 31), { out: [undefined, odd] });
      await expectValues(sort(low), odds.filter((item) => item < 2 ** 31).toSorted(), "The low part");
      await expectValues(
        high,
        odds.filter((item) => item >= 2 ** 31),
        "The high part",
      );
    },
  },
  {
    name: "filter zips of any width in place, whose columns have counts",
    async run(device) {
      useTinyTiles(device);
      for (const dtype of [record({ a: u8, b: u64 }), repeatedFields(i16, 12)]) {
        const items = generate(dtype, 300);
        const x = check.zipped(device, items);
        await expectValues(
          filter(x, (_, index) => index.ge(100), { out: x }),
          items.slice(100),
        );
      }
      const upTo = (): ReturnType<typeof where> => device.array(range(9), { dtype: u32 });
      const pairs = zip({ a: filter(upTo(), below(6)), b: upTo() });
      const kept = filter(pairs, ({ a }) => a.ge(4), { out: pairs });
      await expectValues(
        filter(kept, ({ b }) => b.ne(4)),
        [{ a: 5, b: 5 }],
      );
    },
  },
  {
    name: "filter, where and partition refuse bad input at the call",
    run(device) {
      const x = device.empty(u32, 4);
      const untyped =
        (primitive: (...args: never) => unknown, ...args: unknown[]) =>
        (): unknown =>
          Reflect.apply(primitive, undefined, args);
      expectError("shape", /flags has \[3\]/, () => filter(x, x.slice(1)));
      expectError("dtype", /flags holds records/, () => filter(x, zip({ x })));
      expectError("dtype", /out is f32/, untyped(where, x, { out: device.empty(f32, 4) }));
      expectError("argument", /must be a function/, untyped(filter, x, [true, false, true, true]));
      expectError(
        "dtype",
        /result of the predicate/,
        untyped(filter, x, (item: unknown) => item),
      );
      expectError("argument", /no option "predicate"/, untyped(filter, x, below(1), { predicate: below(2) }));
      expectError("argument", /one or two predicates/, untyped(partition, x, below(1), below(2), below(3)));
      expectError("argument", /a list of 2 arrays/, untyped(partition, x, below(1), { out: x }));
      expectError("argument", /overlap/, () => partition(x, below(1), { out: [x, x] }));
    },
  },
];

const searchCases: Case[] = [
  {
    name: "findIndex gives the first of many matches, wherever it lies",
    tiers: ["core", "paths"],
    async run(device) {
      const tile = useSmallTiles(device);
      const length = 12 * tile + 5;
      const x = device.array(range(length), { dtype: u32 });
      for (const first of [0, 5, tile - 1, tile, 7 * tile + 38, length - 1, length]) {
        const found = findIndex(x, (item) => item.ge(uniform(first)));
        await expectValues(found, [first < length ? first : NOT_FOUND], `The first from ${first}`);
      }
      await expectValues(findIndex(x.slice(0, 0), below(1)), [NOT_FOUND], "The first of nothing");
      await expectValues(
        findIndex(x.slice(3), (item) => item.eq(9), { out: x.slice(5, 6) }),
        [6],
        "The first in a view",
      );
    },
  },
  {
    name: "findIndex stops early",
    async run(device) {
      if (device.capabilities.concurrentGroups > 1) return;
      const { tile } = useTinyTiles(device);
      // Looking past the first few tiles would read out of range.
      const table = generate(u32, 3 * tile, "equal");
      const [x, lookUp] = [device.empty(u32, 100 * tile), table.upload(device)];
      const found = findIndex(x, (_, index) => lookUp.at(index).eq(itemAt(table.values(), 0)).and(index.gt(tile)));
      await expectValues(found, [tile + 1]);
    },
  },
];

/** The cases of `filter`, `where`, `partition` and `findIndex`. */
export function compactionCases(): Case[] {
  return [
    ...check.SCALAR_TYPES.map((dtype) => ofType(dtype, dtype === u32 ? ["paths"] : [])),
    ofType(record({ only: i16 }, { offsets: { only: 6 }, stride: 12 }), ["core", "paths"]),
    ofType(repeatedFields(u32, 250)),
    { ...ofType(u8, ["core", "paths"]), name: "filter and partition bytes, a word at a time" },
    ...filterCases,
    ...searchCases,
  ];
}
