// argMin and argMax.
import { descending, range } from "@upsweep/collective";
import { f32, i16, record, u32, u8, type Device, type DType } from "@upsweep/core";
import { argMax, argMin } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectItems, expectValues, generate, Items, type Case } from "../harness/index.ts";

/** Checks both primitives on scalars. */
export async function checkExtremes(device: Device, items: Items): Promise<void> {
  const x = items.upload(device);
  const firstNaN = check
    .leavesOf(items.dtype)
    .flatMap((leaf) => items.column(leaf))
    .findIndex(Number.isNaN);
  for (const [name, find] of Object.entries({ argMin, argMax })) {
    const best = firstNaN >= 0 ? [firstNaN] : check.sortedIndices(items, { descending: find === argMax }).slice(0, 1);
    const { values, indices } = find(x);
    await expectValues(indices, best, `${name} of ${items.length} items: the index`);
    await expectItems(values, items.gather(best), `${name} of ${items.length} items`);
  }
}

/** Random items, without NaN if `finite`. */
function candidates(dtype: DType, length: number, finite: boolean): Items {
  const items = generate(dtype, length);
  const values = check.leavesOf(dtype).flatMap((leaf) => items.column(leaf));
  return finite ? items.gather(range(length).filter((index) => !Number.isNaN(values[index]))) : items;
}

/** The cases of argMin and argMax. */
export function argExtremeCases(): Case[] {
  const Entry = record({ level: u8, score: i16, id: u32 });
  return [
    ...check.SCALAR_TYPES.map((dtype): Case => ({
      name: `argMin and argMax of ${dtype.name}`,
      tiers: dtype === f32 ? ["core", "paths"] : [],
      async run(device) {
        const length = 11 * check.useTinyTiles(device).tile + 1;
        for (const finite of [false, true]) await checkExtremes(device, candidates(dtype, length, finite));
        await checkExtremes(device, generate(dtype, length, "equal"));
        await checkExtremes(device, generate(dtype, 1));
      },
    })),
    {
      name: "argMin and argMax find the last item around each change of algorithm",
      async run(device) {
        for (const length of check.edgeLengths(device, (count) => argMin(device.empty(u32, count)), { changes: 2 })) {
          await checkExtremes(device, Items.indices(range(length)));
        }
      },
    },
    {
      name: "argMin of ten infinities is the first",
      run: async (device) => checkExtremes(device, Items.of(f32, range(10).fill(Infinity))),
    },
    {
      name: "argMin and argMax of records by a decomposer, into out",
      async run(device) {
        const items = generate(Entry, 3000, "few");
        const fields = check
          .leavesOf(Entry)
          .slice(0, 2)
          .map((leaf, place) => ({ ...leaf, descending: place === 1 }));
        for (const find of [argMin, argMax]) {
          const out = { values: device.empty(Entry, 1), indices: device.empty(u32, 1) };
          find(items.upload(device), { by: ({ level, score }) => [level, descending(score)], out });
          const best = check.sortedIndices(items, { fields, descending: find === argMax }).slice(0, 1);
          await expectValues(out.indices, best);
          await expectItems(out.values, items.gather(best));
        }
      },
    },
  ];
}
