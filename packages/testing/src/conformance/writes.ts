// Changes to parts of an array: copies of ranges, forEach, and writes from the host.
import { range } from "@upsweep/collective";
import { f32, i32, itemAt, u32, u8, type Device, type DType } from "@upsweep/core";
import { copy, fill, forEach, gather, iota, sort } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectError, expectItems, expectRejection, expectValues, generate, type Case } from "../harness/index.ts";
import { indicesOn, Padded, randomIndices, WIDTHS } from "./index-inputs.ts";
import { repeatedFields } from "./records.ts";

function rangesOn(device: Device, from: readonly number[], to: readonly number[], lengths: readonly number[]) {
  return { from: indicesOn(device, from), to: indicesOn(device, to), lengths: indicesOn(device, lengths) };
}

function copying(dtype: DType): Case {
  return {
    name: `copy ranges of ${dtype.name}`,
    tiers: dtype === u32 ? ["core", "paths"] : [],
    async run(device) {
      const items = generate(dtype, 10_000);
      for (const lengths of [[], [0, 0], [...randomIndices(200, 9), 9000, ...randomIndices(100, 3)]]) {
        const from = randomIndices(lengths.length, 1000);
        let end = 12_000;
        const to = lengths.map((length, index) => (end -= length + (index % 2)));
        const first = generate(dtype, 12_000);
        const { view, expect } = check.guarded(device, first, 1);
        copy(items.upload(device), { out: view, ranges: rangesOn(device, from, to, lengths) });
        const moved = (start: number, index: number) => items.slice(start, start + itemAt(lengths, index));
        await expect(from.reduce((all, start, index) => all.with(itemAt(to, index), moved(start, index)), first));
      }
    },
  };
}

async function copiesAwkwardRanges(device: Device): Promise<void> {
  const x = iota(device, 8);
  await expectValues(copy(x, { out: x, ranges: rangesOn(device, [0, 3], [1, 0], [4, 1]) }), [3, 0, 1, 2, 3, 5, 6, 7]);
  const rows = generate(repeatedFields(u8, 12), 9);
  const [columns, both] = [check.zipped(device, rows), rangesOn(device, [7, 99], [0, 99], [2, 99])];
  const ranges = { ...both, from: check.counted(both.from, 1) };
  await expectItems(copy(columns, { out: check.zipped(device, rows), ranges }), rows.with(0, rows.slice(7)));
  const attempt = (from: number, to: number, length: number) =>
    copy(x, { out: iota(device, 6), ranges: rangesOn(device, [0, from], [0, to], [1, length]) }).read();
  await expectRejection("argument", /range 1 .* 8 items of x/, attempt(6, 1, 3));
  await expectRejection("argument", /range 1 .* 8 items of x/, attempt(2, 2, 2 ** 32 - 1));
  await expectRejection("argument", /range 1 .* 6 items of out/, attempt(0, 4, 3));
  expectError("argument", /Pass { out }/, () => copy(x, { ranges }));
}

async function writesForEach(device: Device): Promise<void> {
  const values = generate(i32, 5000).values();
  const x = device.array(values);
  const [counts, kept] = [fill(device.empty(u32, 5), 0), fill(device.empty(i32, 5000), 0)];
  const extremes = device.array(Int32Array.of(5, -5));
  forEach(x, (item, index, k) => {
    k.atomicAdd(counts, item.and(3), 1);
    k.atomicMin(extremes, 0, item);
    k.atomicMax(extremes, 1, item);
    k.if(item.lt(0), () => k.store(kept, k.atomicAdd(counts, 4, 1), item));
    k.store(x, index, item.not());
  });
  const negatives = values.filter((item) => item < 0);
  await expectValues(counts, [
    ...range(4).map((bin) => values.filter((item) => (item & 3) === bin).length),
    negatives.length,
  ]);
  await expectValues(extremes, [Math.min(...values), Math.max(...values)]);
  await expectValues(sort(kept.withCount(counts.slice(4))), negatives.sort());
  await expectValues(
    x,
    values.map((item) => ~item),
  );
}

async function guardsForEach(device: Device): Promise<void> {
  const starts = indicesOn(device, [0, 1, 3, 9]);
  const rows = device.empty(Padded, 3);
  forEach(check.counted(starts, 2), (start, index, k) =>
    k.for(start, starts.at(index.add(1)), (place) => k.store(rows, place, { flag: 1, id: 2, score: index.cast(f32) })),
  );
  await expectValues(
    rows,
    [0, 1, 1].map((score) => ({ flag: 1, id: 2, score })),
  );
  for (const isAtomic of [false, true]) {
    const whole = iota(device, 12);
    forEach(starts, (start, _, k) => {
      if (isAtomic) k.atomicOr(whole.slice(0, 9), start, 99);
      else k.store(whole.slice(0, 9), start, 99);
    });
    await expectRejection("argument", /writes index 9 of an array of 9/, whole.read());
    await expectValues(whole.slice(9), [9, 10, 11]);
  }
  expectError("dtype", /u32 or i32/, () =>
    forEach(starts, (start, _, k) => Reflect.apply(k.atomicAdd, undefined, [rows, start, 1])),
  );
}

async function writesFromTheHost(device: Device): Promise<void> {
  for (const dtype of WIDTHS) {
    for (const [offset, length] of [
      [0, 0],
      [0, 8],
      [1, 1],
      [1, 2],
      [3, 2],
      [2, 11],
      [4, 3],
    ] as const) {
      const { view, expect } = check.guarded(device, generate(dtype, length), offset);
      const items = generate(dtype, length, "random", 5);
      view.write(items.bytes.buffer.slice(0, items.bytes.length));
      await expect(items);
    }
  }
  const rows = generate(Padded, 9, "small");
  const columns = check.zipped(device, generate(Padded, 10)).slice(1);
  columns.write(rows.values());
  await expectValues(columns, rows);
  expectError("shape", /write: the data has 1 items and the array has 9/, () => columns.write(rows.values().slice(8)));
  expectError("argument", /write: data\[0\]/, () => device.empty(u8, 1).write([256]));
}

async function ordersWrites(device: Device): Promise<void> {
  const large = iota(device, 70_000);
  const pending = check.counted(large, 2).read();
  large.slice(0, 2).write([8, 9]);
  check.expectEqual((await pending).join(), "0,1", "A read from before the write");
  const failed = gather(large, indicesOn(device, [70_000, 0]));
  failed.slice(1).write([4]);
  await expectRejection("argument", /index 70000/, failed.read());
  failed.write([3, 4]);
  await expectValues(failed, [3, 4]);
}

/** The cases of `copy`, `forEach` and `write`. */
export function writeCases(): Case[] {
  return [
    ...WIDTHS.map(copying),
    {
      name: "copy ranges within an array and between zips, and reject those that do not fit",
      run: copiesAwkwardRanges,
    },
    { name: "forEach stores, branches and updates atomically", tiers: ["core", "paths"], run: writesForEach },
    { name: "forEach loops, and rejects an index out of range", run: guardsForEach },
    { name: "write replaces views and zips, and keeps their neighbours", tiers: ["core"], run: writesFromTheHost },
    { name: "write comes after pending reads, and clears only the failures that it covers", run: ordersWrites },
  ];
}
