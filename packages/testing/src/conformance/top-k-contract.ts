// What top-k promises beyond its choice of items: counts, destinations, costs and errors.
import { range } from "@upsweep/collective";
import { f32, shapeLength, u32, u8 } from "@upsweep/core";
import { topK, topKByKey } from "@upsweep/device-primitives";
import {
  compilationsOf,
  dirtyPool,
  expectEqual,
  expectError,
  expectItems,
  expectThat,
  expectValues,
  generate,
  Items,
  plannedLaunches,
  scratchBytesOf,
  type Case,
} from "../harness/index.ts";
import { topKIndices } from "../reference/top-k.ts";
import { checkTopK, onEveryPath } from "./top-k-checks.ts";

/** Cases of the contract. */
export function topKContractCases(): Case[] {
  return [
    {
      name: "topK gives ties to the lowest index",
      tiers: ["core"],
      async run(device) {
        const x = device.array(new Float32Array([1, 2, 5, 4, 5]));
        for (const k of [1, 2, 3]) await expectValues(topK(x, k).indices, [2, 4, 3].slice(0, k));
        const rising = device.array(Float32Array.from(range(1000)));
        await expectValues(
          topK(rising, 257).values,
          range(257).map((place) => 999 - place),
        );
      },
    },
    {
      name: "topK follows a count on the device",
      tiers: ["paths"],
      async run(device) {
        const items = generate(f32, 4500);
        const x = items.upload(device);
        await onEveryPath(device, async () => {
          for (const count of [0, 4, 70, 4499]) {
            const given = x.withCount(Items.indices([count]).upload(device));
            for (const k of [0, 6, 4500]) await checkTopK(device, items.slice(0, count), { k, given });
          }
        });
      },
    },
    {
      name: "topKByKey of counted keys by a decomposer that reads an array",
      async run(device) {
        const [scores, values] = [generate(u32, 4500), generate(u8, 4500)];
        const table = scores.upload(device);
        const keys = Items.indices(range(4500))
          .upload(device)
          .withCount(Items.indices([4400]).upload(device));
        const best = topKIndices(scores.slice(0, 4400), 1, 6).flat();
        await onEveryPath(device, async () => {
          const result = topKByKey(keys, values.upload(device), 6, { by: (index) => table.at(index) });
          await expectItems(result.keys, Items.indices(best));
          await expectItems(result.values, values.gather(best));
        });
      },
    },
    {
      name: "topK writes over its own input, and on dirty scratch",
      async run(device) {
        const items = generate(u32, 4500);
        const best = items.gather(topKIndices(items, 1, 9).flat());
        await onEveryPath(device, async () => {
          const x = items.upload(device);
          dirtyPool(device, () => topK(x, 9));
          await checkTopK(device, items, { k: 9, given: x });
          topK(x, 9, { out: { values: x.slice(1, 10) } });
          await expectItems(x, items.with(1, best));
        });
      },
    },
    {
      name: "topK keeps the outer axes, empty ones too",
      async run(device) {
        for (const shape of [[2, 3, 4], [0, 4], [3, 0], [0]]) {
          const { indices } = topK(device.array(new Uint32Array(shapeLength(shape)), { shape }), 2);
          const expected = [...shape.slice(0, -1), Math.min(shape.at(-1) ?? 0, 2)];
          expectEqual(indices.shape.join(), expected.join(), "The shape");
          expectEqual((await indices.read()).length, indices.length, "The length");
        }
      },
    },
    {
      name: "topK takes few dispatches, kernels and scratch",
      run(device) {
        const dispatches = (shape: number[], k: number): number =>
          plannedLaunches(device, () => topK(device.empty(f32, shape), k)).length;
        for (const k of [1, 2048]) expectEqual(dispatches([2048], k), 1, "The dispatches for 2,048 items");
        expectEqual(dispatches([300, 2 ** 14], 50), dispatches([3, 2 ** 14], 50), "The dispatches for many rows");

        const x = generate(f32, 2 ** 17).upload(device);
        const scratch = scratchBytesOf(device, () => topK(x, 16));
        expectThat(scratch <= 0.05 * 4 * x.length, `The scratch is ${scratch} bytes, over 5% of the input.`);
        expectEqual(
          compilationsOf(device, () => topK(x.slice(0, 2 ** 17 - 5), 17)),
          0,
          "The kernels for another k",
        );
      },
    },
    {
      name: "topK refuses a bad k, shape or out",
      run(device) {
        const x = device.array(new Float32Array(8));
        for (const k of [-1, 1.5, NaN]) expectError("argument", /k must be a whole number/, () => topK(x, k));
        expectError("shape", /no axis/, () => topK(x.slice(0, 1).reshape([]), 1));
        expectError("shape", /keys has the shape/, () => topKByKey(x, x.slice(1), 2));
        expectError("shape", /out\.values/, () => topK(x, 2, { out: { values: device.empty(f32, 3) } }));
      },
    },
  ];
}
