// gather and scatter.
import { max, min, range, sum, xor } from "@upsweep/collective";
import { f32, i32, i64, i8, shapeLength, u32, u64, u8, type Device, type DType, type IndexArray } from "@upsweep/core";
import { argsort, gather, iota, scatter, sort } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectError, expectItems, expectRejection, expectValues, generate, type Case } from "../harness/index.ts";
import { placesAlong, scattered, scatteredWith } from "../reference/indexing.ts";
import { indicesOn, randomIndices, WIDTHS } from "./index-inputs.ts";
import { repeatedFields } from "./records.ts";
import { Affine, affineMaps, compose, composeOnHost } from "./reduction-inputs.ts";

/** Items and places: none, many to a place, about one to a place, and few among many. */
const SIZES = [
  [0, 5],
  [5000, 3],
  [4099, 4096],
  [40, 1024],
] as const;

function moving(dtype: DType): Case {
  return {
    name: `gather and scatter ${dtype.name}`,
    tiers: dtype === u32 ? ["core", "paths"] : [],
    async run(device) {
      for (const [count, length] of SIZES) {
        const [items, table] = [generate(dtype, count, "random", 2), generate(dtype, length)];
        const places = randomIndices(count, length);
        const indices = indicesOn(device, places);
        const { view, expect } = check.guarded(device, table, count % 4);
        await expectItems(gather(view, indices), table.gather(places), `${count} items of ${length}`);
        scatter(items.upload(device), indices, { out: view });
        await expect(scattered(table, items, places), `${count} items in ${length}`);
      }
      const items = generate(dtype, 3001);
      const order = range(3001).map((index) => (index * 7) % 3001);
      const [x, indices] = [items.upload(device), indicesOn(device, order)];
      await expectItems(gather(x, indices, { out: x }), items.gather(order));
      await expectItems(scatter(x, indices, { out: x, unique: true }), items);
    },
  };
}

async function combinesInOrder(device: Device): Promise<void> {
  for (const [count, length] of SIZES) {
    const places = randomIndices(count, length);
    const [maps, first] = [affineMaps(count), affineMaps(length)];
    const composed = scatter(maps.upload(device), indicesOn(device, places), {
      op: compose,
      out: first.upload(device),
    });
    await expectValues(composed, scatteredWith(first.values(), maps.values(), places, composeOnHost));
  }
  const [reals, indices] = [iota(device, 5000, { dtype: f32, step: 0.37 }), indicesOn(device, randomIndices(5000, 7))];
  const sums = () => scatter(reals, indices, { op: sum });
  await expectItems(sums(), await check.Items.read(sums()), "A repeated float sum");
}

async function combinesIntegers(device: Device): Promise<void> {
  const [items, first, places] = [generate(i32, 3000), generate(i32, 50), randomIndices(3000, 50)];
  const operators = [
    [sum, (a: number, b: number) => (a + b) | 0],
    [min, Math.min],
    [max, Math.max],
    [xor, (a: number, b: number) => a ^ b],
  ] as const;
  for (const [op, combine] of operators) {
    const found = scatter(items.upload(device), indicesOn(device, places), { op, out: first.upload(device) });
    await expectValues(found, scatteredWith(first.values(), items.values(), places, combine), op.name);
  }
}

async function combinesAnyType(device: Device): Promise<void> {
  const [bytes, indices] = [device.array(Uint8Array.of(200, 100, 7, 9)), indicesOn(device, [2, 2, 0, 0])];
  await expectItems(scatter(bytes, indices, { op: sum }), check.Items.of(u32, [16, 0, 300, 0]));
  await expectValues(scatter(bytes, indices, { op: min }), [7, 255, 100, 255]);
  await expectValues(scatter(bytes, indices), [9, 0, 100, 0]);
  await expectValues(scatter(bytes, indices, { op: sum, out: device.array([1, 1, 1], { dtype: u64 }) }), [17, 1, 301]);
  const out = device.array(Uint8Array.of(1, 2, 3, 4));
  await expectValues(
    scatter(bytes, indicesOn(device, [3, 2, 1, 0]), { op: sum, out, unique: true }),
    [10, 9, 103, 204],
  );
  const zero = indicesOn(device, [0]);
  await expectValues(scatter(indices, indices, { op: (a, b) => a.add(b).add(zero.at(0)), out: indices }), [2, 2, 4, 0]);
  expectError("argument", /no identity/, () => scatter(device.empty(Affine, 4), indices, { op: compose }));
}

async function followsAxes(device: Device): Promise<void> {
  const shape = [3, 7, 5];
  const table = generate(i32, shapeLength(shape));
  for (const [axis, length] of shape.entries()) {
    const indexShape = shape.with(axis, 4);
    const along = randomIndices(shapeLength(indexShape), length);
    const places = placesAlong(along, indexShape, axis, length);
    const [x, indices] = [table.upload(device).reshape(shape), indicesOn(device, along).reshape(indexShape)];
    const options = { axis: axis === 2 ? undefined : axis };
    await expectItems(gather(x, indices, options), table.gather(places));
    await expectItems(gather(table.upload(device), indices), table.gather(along));
    const items = generate(i32, along.length, "random", 3);
    await expectItems(
      scatter(items.upload(device).reshape(indexShape), indices, { ...options, out: x }),
      scattered(table, items, places),
    );
  }
  const x = check.counted(table.upload(device), 60);
  await expectItems(gather(x, argsort(x)), await check.Items.read(sort(x)));
  await expectItems(scatter(sort(x), argsort(x)), table.slice(0, 60));
}

async function movesZips(device: Device): Promise<void> {
  const dtype = repeatedFields(u8, 12);
  const [table, items, places] = [generate(dtype, 90), generate(dtype, 70), randomIndices(70, 90)];
  const [columns, indices] = [check.zipped(device, table), check.counted(indicesOn(device, places), 60)];
  await expectItems(gather(columns, indices), table.gather(places.slice(0, 60)));
  await expectItems(
    scatter(check.zipped(device, items), indices, { out: columns }),
    scattered(table, items, places.slice(0, 60)),
  );
}

async function refusesIndices(device: Device): Promise<void> {
  const table = generate(u32, 100);
  const bad = [
    [/index 100 .* 100 items/, indicesOn(device, [0, 100])],
    [/index -1 /, device.array([0, -1], { dtype: i8 })],
    [/index of 2\^31 or more/, device.array([0, 2 ** 32], { dtype: i64 })],
  ] as const;
  for (const [message, indices] of bad) {
    await expectRejection("argument", message, gather(table.upload(device), indices).read());
    const items = indicesOn(device, [1, 2]);
    const ways: ((out: IndexArray) => IndexArray)[] = [
      (out) => scatter(items, indices, { out }),
      (out) => scatter(items, indices, { out, unique: true }),
      (out) => scatter(items, indices, { out, op: sum }),
      (out) => scatter(items, indices, { out, op: (a, b) => a.add(b) }),
    ];
    for (const way of ways) {
      const wider = indicesOn(device, range(120));
      await expectRejection("argument", message, way(wider.slice(10, 110)).read());
      await expectValues(wider.slice(110), range(120).slice(110));
      await expectValues(wider.slice(0, 10), range(10));
    }
  }
  const [x, one] = [table.upload(device), indicesOn(device, [5])];
  await expectRejection("argument", /index 5 .* 5 items/, gather(check.counted(x, 5), one).read());
  await expectRejection("argument", /0 items/, gather(x.slice(100), one).read());
  await expectRejection(
    "argument",
    /axis 1 of x has 4/,
    gather(x.slice(0, 4).reshape([1, 4]), one.reshape([1, 1])).read(),
  );
  await device.idle().catch(() => {});
  scatter(one, one, { out: x.slice(100) });
  await expectRejection("argument", /out has 0 items/, device.idle());
  expectError("shape", /\[10, 10\].*\[1\]/, () => gather(x.reshape([10, 10]), one));
  expectError("dtype", /must hold integers/, () => Reflect.apply(gather, undefined, [x, device.empty(f32, 1)]));
}

/** The cases of `gather` and `scatter`. */
export function gatherCases(): Case[] {
  return [
    ...WIDTHS.map(moving),
    { name: "scatter combines in serial order, and floats repeatably", tiers: ["core"], run: combinesInOrder },
    { name: "scatter combines integers atomically", tiers: ["core", "paths"], run: combinesIntegers },
    { name: "scatter combines into wider and narrow types, and starts from the identity", run: combinesAnyType },
    { name: "gather and scatter along each axis, and by the indices of a sort", run: followsAxes },
    { name: "gather and scatter zips of more columns than bindings", run: movesZips },
    { name: "gather and scatter reject an index out of range", run: refusesIndices },
  ];
}
