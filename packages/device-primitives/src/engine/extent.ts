// Settles how many items a call works on, from arrays whose counts may live on the device.
import { reader, readOne, type Extent, type Reader } from "@upsweep/collective";
import {
  columnsOf,
  formatShape,
  itemAt,
  pastCapacity,
  sameShape,
  unequalCounts,
  UpsweepError,
  type Call,
  type DeviceArray,
  type DeviceCount,
} from "@upsweep/core";
import {
  argument,
  defineKernel,
  fault,
  select,
  storageWords,
  word,
  type Raise,
  type U32,
  type Words,
} from "@upsweep/kernel";

interface CheckParameters {
  first: Reader;
  second: Reader;
  capacity: U32;
  checked: Words;
  tooLarge: Raise;
  unequal: Raise;
}

const checkCountKernel = defineKernel(
  "checkCount",
  (k, { first, second, capacity, checked, tooLarge, unequal }: CheckParameters) => {
    const [count, other] = [itemAt(readOne(first, word(0)), 0), itemAt(readOne(second, word(0)), 0)];
    k.if(count.gt(capacity), () => tooLarge(count, capacity));
    k.if(count.ne(other), () => unequal(count, other));
    checked.store(0, select(count.le(capacity).and(count.eq(other)), count, 0));
  },
);

function countsOf(array: DeviceArray): DeviceCount[] {
  return [...(array.deviceCount === undefined ? [] : [array.deviceCount]), ...columnsOf(array).flatMap(countsOf)];
}

/**
 * The extent of arrays that must have one shape, named by their keys. An array without a count lends its first
 * items to those with one. The count that this gives is within the capacity and does not change.
 */
export function commonExtent(call: Call, arrays: Readonly<Record<string, DeviceArray>>): Extent {
  const entries = Object.entries(arrays);
  const [firstRole, { shape, length }] = itemAt(entries, 0);
  for (const [role, array] of entries) {
    if (sameShape(array.shape, shape)) continue;
    throw new UpsweepError(
      "shape",
      `${call.name}: ${firstRole} has the shape ${formatShape(shape)} and ${role} has ${formatShape(array.shape)}. Pass arrays of one shape.`,
    );
  }
  const [first, ...others] = new Set(entries.flatMap(([, array]) => countsOf(array)));
  if (first === undefined || (first.checked && others.length === 0)) return { length, deviceCount: first };
  const check = (count: DeviceCount, other: DeviceCount): DeviceCount => {
    const checked = call.count();
    checkCountKernel(
      call,
      { groups: 1, threads: 1 },
      {
        first: reader(count.cell),
        second: reader(other.cell),
        capacity: argument(length),
        checked: storageWords(checked.cell, "write"),
        tooLarge: fault((found, capacity) => pastCapacity(call.name, found, capacity)),
        unequal: fault((found, otherFound) => unequalCounts(call.name, found, otherFound)),
      },
    );
    return checked;
  };
  return { length, deviceCount: others.length === 0 ? check(first, first) : others.reduce(check, first) };
}

/** Refuses an array of several axes, for a primitive that works along one. */
export function checkOneAxis(call: Call, { shape }: DeviceArray): void {
  if (shape.length <= 1) return;
  throw new UpsweepError(
    "unsupported",
    `${call.name}: the array has the shape ${formatShape(shape)}, but must have one axis. Use reshape or slice.`,
  );
}
