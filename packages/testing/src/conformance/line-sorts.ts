// Sorts along an axis and in segments.
import { range } from "@upsweep/collective";
import { f32, i16, itemAt, record, shapeLength, u32, u64, u8, type Device, type DType } from "@upsweep/core";
import { argsort, sort, sortByKey, sortDoubleBuffer, tune } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectItems, expectThat, generate, guarded, Items, type Case } from "../harness/index.ts";
import { alongAxis, checkLineSorts, inSegments, sortedLines, useTinyLines } from "./line-sort-check.ts";
import type { Ordering, Split } from "./line-sort-check.ts";
import { firstScalarOrder } from "./merge-inputs.ts";
import { repeatedFields } from "./records.ts";

const sizeOf = ({ shape }: Split): number => shapeLength(shape);

/** One split for each way of sorting, where a workgroup holds lines up to `most`. */
const everyWay = (most: number): Split[] => [
  inSegments([3, 0, most + 1, 1, 2, most, 530, 17, 0, 9, 3 * most], "ranges", 2),
  inSegments([5, 2 * most + 1, 0, 33, 1], "offsets", 3),
  alongAxis([7, 11]),
  alongAxis([2, 5, 9], 1),
  alongAxis([2, 300], 1),
  alongAxis([2, most + 9, 3], -2),
  alongAxis([most - 1, 9], 0),
];

interface Setting extends Ordering {
  readonly keyType: DType;
  readonly valueType?: DType;
  readonly argsort?: boolean;
}

function sorting(title: string, setting: Setting, tiers: Case["tiers"] = []): Case {
  return {
    name: `line sorts of ${title}`,
    tiers,
    async run(device) {
      for (const [turn, split] of everyWay(useTinyLines(device)).entries()) {
        const keys = generate(setting.keyType, sizeOf(split), turn % 3 === 1 ? "few" : "random");
        const plain = setting.argsort === true ? "argsort" : "sort";
        const form = setting.valueType === undefined ? plain : generate(setting.valueType, keys.length, "random", 5);
        await checkLineSorts(device, split, keys, [form], setting);
      }
    },
  };
}

function ownShapes(title: string, ordering: Ordering, tiers: Case["tiers"]): Case {
  return {
    name: `line sorts ${title} on both sides of every size class`,
    tiers,
    async run(device) {
      const edges = range(14).flatMap((bits) => [2 ** bits, 2 ** bits + 1]);
      const merging = range(10).flatMap((bits) => (bits < 5 ? [5 * 2 ** bits] : [17 * 2 ** bits]));
      const columns = [
        alongAxis([32, 70], 0),
        alongAxis([250, 9], 0),
        alongAxis([1024, 9], 0),
        alongAxis([1100, 9], 0),
      ];
      const many = inSegments(
        range(1300).map((index) => index % 7),
        "offsets",
      );
      for (const split of [inSegments([...edges, ...merging], "offsets"), many, alongAxis([70, 32]), ...columns])
        await checkLineSorts(device, split, generate(f32, sizeOf(split)), ["argsort"], ordering);
    },
  };
}

/** A line is first sorted by the top of its keys' range. Groups of `ties` keys differ only below that. */
function closeKeys(dtype: DType, tiers: Case["tiers"]): Case {
  return {
    name: `line sorts of ${dtype.name} keys in groups that differ only in their lowest bits`,
    tiers,
    async run(device) {
      const words = dtype.bytes / 4;
      for (const split of [alongAxis([3, 32]), alongAxis([2, 700]), alongAxis([100, 9], 0)]) {
        for (const ties of [2, 7, 50]) {
          const length = sizeOf(split);
          const low = check.randomItems(u8, length).values();
          const wordOf = (index: number, at: number): number =>
            (at === words - 1 ? Math.imul(Math.floor(index / ties), 0x9e3779b1) & ~0xff : 0) |
            (at === 0 ? itemAt(low, index) & 15 : 0);
          const keys = Items.indices(range(length).flatMap((index) => range(words).map((at) => wordOf(index, at))));
          await checkLineSorts(device, split, new Items(dtype, keys.bytes), ["argsort"]);
        }
      }
    },
  };
}

const emptyCase: Case = {
  name: "line sorts of empty and single lines",
  async run(device) {
    const shapes = [
      [0, 3],
      [3, 0],
      [4, 1],
      [1, 4],
      [1, 1],
    ];
    const splits = shapes.flatMap((shape) => [alongAxis(shape, 0), alongAxis(shape, 1)]);
    for (const split of [
      ...splits,
      inSegments([], "offsets", 2),
      inSegments([], "ranges", 2),
      inSegments([0, 0], "offsets"),
    ])
      await checkLineSorts(device, split, generate(u32, sizeOf(split)), ["sort", "argsort"]);
  },
};

const placementCase: Case = {
  name: "line sorts write over their input, in place or shifted",
  async run(device) {
    for (const split of everyWay(useTinyLines(device))) {
      const [keys, values] = [generate(u32, sizeOf(split)), generate(u32, sizeOf(split), "random", 2)];
      const orderings: Ordering[] = [
        {},
        { order: { bits: [0, 24] }, options: { bits: [0, 24] } },
        firstScalarOrder(u32),
      ];
      for (const { order, options } of orderings) {
        const { origins, relative } = sortedLines(keys, split, order);
        const all = { ...options, ...split.options(device) };
        for (const swapped of [false, true]) {
          const arrays = [guarded(device, keys, 1), guarded(device, values, 4)] as const;
          const [x, y] = [arrays[0].view.reshape(split.shape), arrays[1].view.reshape(split.shape)];
          sortByKey(x, y, { ...all, out: swapped ? { keys: y, values: x } : { keys: x, values: y } });
          await arrays[swapped ? 1 : 0].expect(keys.gather(origins), `The keys of ${split.label}`);
          await arrays[swapped ? 0 : 1].expect(values.gather(origins), `The values of ${split.label}`);
        }
        const x = keys.upload(device).reshape(split.shape);
        await expectItems(argsort(x, { ...all, out: x }), Items.indices(relative), `argsort of ${split.label}`);
        const whole = new Items(u32, keys.length + 1).with(0, keys).upload(device);
        const [from, out] = [whole.slice(0, keys.length).reshape(split.shape), whole.slice(1).reshape(split.shape)];
        await expectItems(sort(from, { ...all, out }), keys.gather(origins), `The shifted ${split.label}`);
      }
    }
  },
};

const zipCase: Case = {
  name: "line sorts of zips",
  async run(device) {
    const dtype = record({ group: u8, score: f32 });
    for (const split of everyWay(useTinyLines(device)).slice(0, 2)) {
      const keys = check.zipped(device, generate(dtype, sizeOf(split), "few"));
      const items = await Items.read(keys);
      const sorted = sortByKey(keys, keys, split.options(device));
      for (const result of [sorted.keys, sorted.values])
        await check.expectValues(result, items.gather(sortedLines(items, split).origins), split.label);
    }
  },
};

const countCase: Case = {
  name: "segmented sorts follow counts on the device",
  async run(device) {
    const most = useTinyLines(device);
    const split = inSegments([4, 2 * most], "offsets", 3);
    const keys = generate(u32, 5 * most);
    const offsets = Items.indices([3, 7, 7 + 2 * most, 9 * most]).upload(device);
    const sorted = sort(check.counted(keys.upload(device), sizeOf(split)), { segments: check.counted(offsets, 3) });
    const valid = keys.slice(0, sizeOf(split));
    await expectItems(sorted, valid.gather(sortedLines(valid, split).origins));
  },
};

const doubleBufferCase: Case = {
  name: "double-buffer sort of lines and segments",
  async run(device) {
    const settings: (Setting & { half: 0 | 1 })[] = [
      { keyType: f32, half: 0 },
      { keyType: u8, half: 1 },
      { keyType: repeatedFields(u32, 3), half: 0 },
      { keyType: u32, half: 0, ...firstScalarOrder(u32) },
    ];
    for (const split of everyWay(useTinyLines(device))) {
      for (const { keyType, half, order, options } of settings) {
        const [keys, values] = [generate(keyType, sizeOf(split), "few"), generate(u32, sizeOf(split))];
        const pairOf = (items: Items) =>
          [
            items.upload(device).reshape(split.shape),
            device.empty(items.dtype, items.length).reshape(split.shape),
          ] as const;
        const sorted = sortDoubleBuffer(pairOf(keys), { ...options, ...split.options(device), values: pairOf(values) });
        const { origins } = sortedLines(keys, split, order);
        check.expectEqual(sorted.half, half, `The half of ${split.label}`);
        await expectItems(sorted.keys, keys.gather(origins), `The ${keyType.name} keys of ${split.label}`);
        await expectItems(sorted.values, values.gather(origins), `The values of ${split.label}`);
      }
    }
  },
};

const inconsistentCase: Case = {
  name: "an inconsistent comparator loses nothing, and spoils no other segment",
  async run(device) {
    const most = useTinyLines(device);
    const split = inSegments([15, 15, 15, 15, 9 * most, 9 * most, 9 * most], "offsets");
    const keys = Float32Array.from(range(sizeOf(split)), (index) => Math.imul(index, 0x9e3779b1) >>> 20);
    const spoilt = split.lines.filter((_, line) => line % 2 === 1);
    for (const index of spoilt.flat()) if (index % 3 === 0) keys[index] = NaN;
    const found = await argsort(device.array(keys), { ...split.options(device), compare: (a, b) => a.lt(b) }).read();
    const { relative } = sortedLines(Items.of(f32, keys), split);
    for (const line of split.lines) {
      const own = line.map((index) => itemAt(found, index));
      const [actual, expected] = spoilt.includes(line)
        ? [own.sort((a, b) => a - b), range(line.length)]
        : [own, line.map((index) => itemAt(relative, index))];
      expectThat(actual.join() === expected.join(), `The segment from ${line[0]} is wrong.`);
    }
  },
};

const refusalCase: Case = {
  name: "line sorts refuse bad axes and segments",
  async run(device) {
    const x = generate(u32, 600).upload(device);
    const upload = (...indices: number[]) => Items.indices(indices).upload(device);
    check.expectError("argument", /no axis 2/, () => sort(x.reshape([2, 300]), { axis: 2 }));
    check.expectError("shape", /one shape/, () => sortByKey(x.reshape([2, 300]), x.reshape([300, 2])));
    useTinyLines(device);
    const overlapping = { begins: upload(0, 0, 1), ends: upload(600, 600, 599) };
    await check.expectRejection("argument", /601/, sort(x, { segments: upload(0, 5, 601) }).read());
    await check.expectRejection("argument", /descend/, argsort(x, { segments: upload(0, 500, 2, 600) }).read());
    await check.expectRejection("argument", /overlaps/, sort(x, { segments: overlapping }).read());
    await device.idle().catch(() => undefined);
  },
};

const resourceCase: Case = {
  name: "line sorts keep their launches and scratch bounded",
  run(device) {
    const length = 2 ** 17;
    const [keys, values] = [generate(f32, length).upload(device), generate(u32, length).upload(device)];
    const even = (size: number) => inSegments(range(length / size).fill(size), "offsets");
    const sorter = (split: Split) => {
      const options = split.options(device);
      return () => sortByKey(keys.reshape(split.shape), values.reshape(split.shape), options);
    };
    const launchesOf = (split: Split): number => check.plannedLaunches(device, sorter(split)).length;
    check.expectEqual(launchesOf(even(32)), launchesOf(even(64)), "The launches for twice as many segments");
    check.expectEqual(launchesOf(alongAxis([length / 32, 32])), 1, "The launches for short rows");
    if (device.capabilities.processor === "cpu") return;
    for (const split of [even(2 ** 15), alongAxis([2 ** 15, 4], 0)]) {
      const bytes = check.scratchBytesOf(device, sorter(split));
      expectThat(bytes <= 1.15 * 8 * length, `${split.label} took ${bytes} bytes of scratch.`);
    }
  },
};

function largeCase(title: string, split: () => Split): Case {
  return {
    name: `line sorts of ${title}`,
    tiers: ["large"],
    async run(device: Device) {
      const lines = split();
      const [keys, values] = [check.randomItems(u32, sizeOf(lines)), check.randomItems(u32, sizeOf(lines), 2)];
      for (const ordering of [{}, firstScalarOrder(u32)]) await checkLineSorts(device, lines, keys, [values], ordering);
    },
  };
}

const powerLaw = (count: number): number[] =>
  range(count).map((index) => Math.floor((8 * count) / (1 + ((index * 7919) % count))));

/** The cases of sorts along an axis and in segments. */
export function lineSortCases(): Case[] {
  const wide = repeatedFields(u32, 9);
  return [
    sorting("f32 pairs", { keyType: f32, valueType: u32 }, ["core", "paths"]),
    sorting("i16 indices, descending", { keyType: i16, argsort: true, order: { descending: true } }),
    sorting("u8", { keyType: u8 }),
    sorting("u64", { keyType: u64, valueType: u8 }),
    sorting("a range of bits", { keyType: u32, argsort: true, order: { bits: [3, 22] } }),
    sorting("no bits", { keyType: u32, argsort: true, order: { bits: [8, 8] } }),
    sorting("large keys", { keyType: repeatedFields(u32, 4), argsort: true }),
    sorting("large values", { keyType: f32, valueType: wide, order: { descending: true, nans: "last" } }),
    sorting("indices by a comparator", { keyType: f32, argsort: true, ...firstScalarOrder(f32) }, ["paths"]),
    sorting("large keys by a comparator", { keyType: wide, argsort: true, ...firstScalarOrder(wide) }),
    sorting("large values by a comparator", { keyType: u8, valueType: wide, ...firstScalarOrder(u8) }),
    ownShapes("by keys", {}, ["core"]),
    ownShapes("by a comparator", firstScalarOrder(f32), []),
    closeKeys(u32, ["paths"]),
    closeKeys(u64, []),
    {
      name: "line sorts of close u64 keys with one item a thread",
      async run(device) {
        tune(device, { lineSort: { shapes: [{ threads: 128, items: 1, longest: 128, method: "network" }] } });
        await closeKeys(u64, []).run(device);
      },
    },
    emptyCase,
    placementCase,
    zipCase,
    countCase,
    doubleBufferCase,
    inconsistentCase,
    refusalCase,
    resourceCase,
    largeCase("many segments of all lengths", () => inSegments(powerLaw(20_000), "ranges", 1)),
    largeCase("long columns", () => alongAxis([2 ** 17 + 1, 9], 0)),
  ];
}
