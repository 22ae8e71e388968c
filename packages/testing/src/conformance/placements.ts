// Where inputs and results lie: views at any offset, zips, and an `out` that overlaps the input.
import { max, range, sum, xor } from "@upsweep/collective";
import { f32, i16, record, u32, u64, u8, zip, type Device, type DType, type RecordType } from "@upsweep/core";
import { argMax, argsort, reduce, scan, sort, sortByKey } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectItems, expectValues, generate, guarded, Items, useTinyTiles, type Case } from "../harness/index.ts";
import { repeatedFields } from "./records.ts";

const inOrder = <D extends DType>(items: Items<D>): Items<D> => items.gather(check.sortedIndices(items));

async function checkViews(device: Device, items: Items, from: number, to: number): Promise<void> {
  const input = guarded(device, items, from);
  const outputOf = (length: number) => guarded(device, generate(items.dtype, length, "random", 5), to);
  const [scanned, total, sorted] = [outputOf(items.length), outputOf(1), outputOf(items.length)];
  scan(input.view, xor, { out: scanned.view });
  reduce(input.view, xor, { out: total.view });
  sort(input.view, { out: sorted.view });
  const label = `of ${items.length} items from offset ${from}`;
  await scanned.expect(check.stockScan(items, xor), `The scan ${label}`);
  await total.expect(check.stockReduce(items, xor), `The reduction ${label}`);
  await sorted.expect(inOrder(items), `The sort ${label}`);
  await input.expect(items, "The input");
}

function viewsOf(dtype: DType, offsets: readonly number[], tiers: Case["tiers"] = []): Case {
  return {
    name: `views of ${dtype.name} at offsets ${offsets.join(", ")}`,
    tiers,
    async run(device) {
      const stream = { threads: device.capabilities.processor === "cpu" ? 1 : 8, words: 16, rounds: 1 };
      useTinyTiles(device, { scan: stream, reduce: stream, copy: stream });
      for (const [index, from] of offsets.entries()) {
        const to = offsets.at(index - 1) ?? 0;
        for (const length of [2, 515 + from]) await checkViews(device, generate(dtype, length), from, to);
      }
    },
  };
}

function aliasing(dtype: DType, shifts: readonly number[], tiers: Case["tiers"] = []): Case {
  return {
    name: `out of ${dtype.name} overlaps the input, shifted by ${shifts.join(", ")}`,
    tiers,
    async run(device) {
      useTinyTiles(device);
      for (const length of tiers.length > 0 ? [1100] : [100, 1100]) {
        for (const shift of shifts) {
          const whole = generate(dtype, length + Math.abs(shift));
          const [from, to] = [Math.max(-shift, 0), Math.max(shift, 0)];
          const items = whole.slice(from, from + length);
          const [scanned, sorted] = [whole.upload(device), whole.upload(device)];
          scan(scanned.slice(from, from + length), xor, { out: scanned.slice(to, to + length) });
          sort(sorted.slice(from, from + length), { out: sorted.slice(to, to + length) });
          await expectItems(scanned, whole.with(to, check.stockScan(items, xor)), `The scan shifted by ${shift}`);
          await expectItems(sorted, whole.with(to, inOrder(items)), `The sort shifted by ${shift}`);
        }
      }
    },
  };
}

function zipsOf(title: string, dtype: RecordType, tiers: Case["tiers"] = []): Case {
  return {
    name: `zips of ${title} as input and as out`,
    tiers,
    async run(device) {
      useTinyTiles(device);
      const items = generate(dtype, 600, "small");
      const [x, out] = [check.zipped(device, items), check.zipped(device, generate(dtype, 600))];
      await expectValues(scan(x, max, { out }), check.stockScan(items, max), "The scan");
      await expectValues(sort(x, { out }), inOrder(items), "The sort");
      if (tiers.length > 0) return;
      await expectValues(reduce(x.slice(3), max, { out: out.slice(5, 6) }), check.stockReduce(items.slice(3), max));
      await expectValues(argMax(x).values, inOrder(items).slice(599), "argMax");
      await expectValues(sort(x.slice(1, 9)), inOrder(items.slice(1, 9)), "The sort of a slice");
      await expectValues(sortByKey(x, x, { out: { values: out } }).values, inOrder(items), "The values");
      await expectValues(sort(check.counted(x, 301), { out: x }), inOrder(items.slice(0, 301)), "The sort in place");
    },
  };
}

const crossedCase: Case = {
  name: "out is another argument, or shares its buffer",
  async run(device) {
    useTinyTiles(device);
    for (const length of [100, 1100]) {
      const [keys, values] = [generate(u32, length), generate(u32, length, "random", 2)];
      const order = check.sortedIndices(keys);
      const [first, second] = [keys.upload(device), values.upload(device)];
      sortByKey(first, second, { out: { keys: second, values: first } });
      await expectItems(first, values.gather(order), "The values over the keys");
      await expectItems(second, keys.gather(order), "The keys over the values");

      const both = Items.indices([...keys.values(), ...values.values()]).upload(device);
      const halves = { keys: both.slice(0, length), values: both.slice(length) };
      sortByKey(halves.keys, halves.values, { out: halves });
      await expectValues(both, [...keys.gather(order).values(), ...values.gather(order).values()], "Two halves");

      const x = keys.upload(device);
      await expectValues(argsort(x, { out: x }), order, "The indices over the keys");
      const y = keys.upload(device);
      const initial = keys.slice(0, 1);
      await expectItems(scan(y, sum, { initial: y.slice(0, 1), out: y }), check.stockScan(keys, sum, { initial }));
      const z = keys.upload(device);
      await expectItems(reduce(z, sum, { out: z.slice(7, 8) }), check.stockReduce(keys, sum), "The sum over an item");

      const [a, b] = [keys.upload(device), values.upload(device)];
      sort(zip({ a, b }), { by: (pair) => pair.a, bits: [0, 32], out: zip({ a: b, b: a }) });
      await expectItems(a, values.gather(order), "Columns that swap");
    }
  },
};

/** The cases of views, zips and aliasing. */
export function placementCases(): Case[] {
  return [
    viewsOf(u8, range(18)),
    viewsOf(i16, range(9)),
    viewsOf(u32, range(5)),
    viewsOf(u64, range(3)),
    viewsOf(repeatedFields(u32, 3), range(3)),
    viewsOf(u8, [3], ["core", "paths"]),
    aliasing(u32, [0], ["core", "paths"]),
    ...[u8, i16, u32, repeatedFields(u32, 5)].map((dtype) => aliasing(dtype, [0, 1, -1, 70, -70])),
    crossedCase,
    zipsOf("two columns", record({ id: i16, score: f32 }), ["core"]),
    zipsOf("mixed widths", record({ a: u8, b: u64, c: record({ d: i16, e: f32 }) })),
    zipsOf("twenty columns", repeatedFields(u8, 20)),
  ];
}
