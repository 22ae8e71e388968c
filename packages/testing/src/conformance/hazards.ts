// Memory that is dirty, reached in two ways or read-only, none of which may change a result.
import { max, range } from "@upsweep/collective";
import { borrowArray, itemAt, u32, type Device, type IndexArray } from "@upsweep/core";
import { fill, filter, forEach, map, reduce, scan, sort, topK, unique, writeCount } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectError, expectItems, expectValues, generate, Items, type Case } from "../harness/index.ts";
import { EVERY_PRIMITIVE } from "./every-primitive.ts";

const dirtyCase: Case = {
  name: "every primitive gives on dirty memory what it gives on fresh memory",
  async run(device) {
    check.useTinyTiles(device);
    const x = Items.indices(range(1500).map((index) => index - (index % 7))).upload(device);
    for (const [name, primitive] of Object.entries(EVERY_PRIMITIVE)) {
      device.trim();
      const fresh = await Items.read(primitive(x, x));
      check.dirtyPool(device, () => primitive(x, x));
      await expectItems(primitive(x, x), fresh, name);
    }
  },
};

/** Wraps an array's buffer anew each time, as an application that holds the buffer would. */
function wrapperOf(device: Device, items: Items): (offset: number, length: number) => IndexArray {
  const { backend } = device.runtime;
  const buffer = backend.allocate(items.bytes.length);
  void backend.write(buffer, 0, items.bytes);
  const foreign = { identity: buffer, bytes: items.bytes.length, adopt: () => buffer };
  return (offset, shape) => borrowArray("wrap", device, foreign, { dtype: u32, offset, shape });
}

const wrappedTwiceCase: Case = {
  name: "a buffer that is wrapped twice serves as input and as out",
  tiers: ["core"],
  async run(device) {
    check.useTinyTiles(device);
    const [length, whole] = [1000, generate(u32, 1008)];
    const items = whole.slice(4, 4 + length);
    const order = check.sortedIndices(items);
    const isOdd = (index: number): boolean => itemAt(items.bytes, 4 * index) % 2 === 1;
    const calls: [Items, (x: IndexArray, out: IndexArray) => IndexArray][] = [
      [check.stockScan(items, max), (x, out) => scan(x, max, { out })],
      [items.gather(order), (x, out) => sort(x, { out })],
      [items.gather(range(length).filter(isOdd)), (x, out) => filter(x, (item) => item.and(1).eq(1), { out })],
      [
        items.gather(order.slice(0, 9)),
        (x, out) => topK(x, 9, { smallest: true, out: { values: out.slice(0, 9) } }).values,
      ],
      [items.gather(range(length).reverse()), (x, out) => map(x, (_, index) => x.at(index.not().add(length)), { out })],
    ];
    for (const [index, [expected, call]] of calls.entries()) {
      for (const offset of [0, 4, 8]) {
        const wrap = wrapperOf(device, whole);
        await expectItems(call(wrap(4, length), wrap(offset, length)), expected, `Call ${index} to offset ${offset}`);
      }
    }
  },
};

const ownCountCase: Case = {
  name: "the count that an array was given by a primitive, or by its length, cannot be written",
  async run(device) {
    const x = device.array([5, 5, 7], { dtype: u32 });
    const distinct = unique(x);
    for (const array of [x, distinct, distinct.slice(1), sort(distinct)]) {
      const { count } = array;
      const writes = [
        () => count.write([1000]),
        () => fill(count, 1000),
        () => reduce(x, max, { out: count }),
        () => writeCount(x, count),
        () => forEach(x, (item, _, k) => void k.atomicAdd(count, 0, item)),
      ];
      for (const write of writes) expectError("argument", /count.*withCount/, write);
    }
    await expectValues(scan(distinct), [5, 12]);
    await expectValues(x.count, [3]);
    await expectValues(x.withCount(distinct.count), [5, 5]);
    const own = check.counted(x, 3);
    own.count.write([1]);
    await expectValues(scan(own), [5]);
  },
};

/** The cases of dirty, shared and read-only memory. */
export function hazardCases(): Case[] {
  return [dirtyCase, wrappedTwiceCase, ownCountCase];
}
