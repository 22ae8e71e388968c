// Turns indices along an axis into checked places in a flat array, for gather and scatter.
import { lengthOf, unpack, type Raw } from "@upsweep/collective";
import {
  formatShape,
  i32,
  sameShape,
  u32,
  UpsweepError,
  type Call,
  type DeviceArray,
  type ScalarType,
} from "@upsweep/core";
import {
  argument,
  defineParameter,
  fault,
  parameter,
  select,
  word,
  type Parameter,
  type Raise,
  type U32,
} from "@upsweep/kernel";
import { linesAlong } from "../engine/axis.ts";
import { commonExtent } from "../engine/extent.ts";
import { checkIntegers, type IntegerArray } from "../engine/whole-number.ts";

/** The place of an index that is out of range. It is past every array. */
export const NOWHERE = 2 ** 32 - 1;

/** Stands for a 64-bit index that 32 bits cannot hold. */
const HUGE = 2 ** 31;

/** The places for consecutive indices, of which the first is at `first` in its own array. Bad ones get `fallback`. */
export type Locate = (indices: readonly Raw[], first: U32, fallback: number) => U32[];

/** An integer as a word, which is at least 2^31 where the integer is negative or that large. */
export function wordOfIndex(dtype: ScalarType, raw: Raw): U32 {
  const index = unpack(dtype, raw);
  const low = index.cast(u32);
  if (dtype.bytes < 8) return low;
  return select((dtype.kind === "signed" ? low.cast(i32) : low).cast(dtype).eq(index), low, HUGE);
}

interface Locating {
  dtype: ScalarType;
  /** The items in a line of the indexed array. */
  length: U32;
  /** Absent where it has one line. */
  lines: { indicesPerSlab: U32; inner: U32 | number } | undefined;
  refuse: Raise;
}

const locating = defineParameter((k, { dtype, length, lines, refuse }: Locating): Locate => (raws, first, fallback) => {
  const indices = raws.map((raw) => wordOfIndex(dtype, raw));
  const placeOf = (index: U32, item: number): U32 => {
    if (lines === undefined) return index;
    const { indicesPerSlab, inner } = lines;
    const along = first.add(item).div(indicesPerSlab).mul(length).add(index);
    return inner === 1 ? along : along.mul(inner).add(first.add(item).rem(inner));
  };
  const refused = (index: U32): U32 => (refuse(index, length), word(fallback));
  // A CPU foresees a branch for each index. A GPU does better with one for the whole run.
  if (k.capabilities.processor === "cpu") {
    return indices.map((index, item) =>
      k.choose(
        index.lt(length),
        () => placeOf(index, item),
        () => refused(index),
      ),
    );
  }
  const greatest = indices.reduce((a, b) => a.max(b));
  k.if(greatest.ge(length), () => refuse(greatest, length));
  return indices.map((index, item) => select(index.lt(length), placeOf(index, item), fallback));
});

/** The buffers that {@link locator} binds: the indexed array's count, and the place for faults. */
export const locatorBuffers = ({ deviceCount }: DeviceArray): number => (deviceCount === undefined ? 1 : 2);

/** Checks `indices` against the array that they point into, which `role` names. One out of range fails the call. */
export function locator(
  call: Call,
  role: string,
  indexed: DeviceArray,
  indices: IntegerArray,
  given: unknown,
): Parameter<Locate> {
  checkIntegers(call, "indices", indices);
  const { name } = call;
  const { dtype, shape } = indices;
  const isOneLine = indexed.shape.length === 1;
  if (isOneLine && shape.length > 0) linesAlong(call, shape, given);
  const { axis, length, inner } = linesAlong(call, indexed.shape, isOneLine && shape.length > 0 ? 0 : given);
  if (!isOneLine && (shape.length !== indexed.shape.length || !sameShape(shape.with(axis, length), indexed.shape))) {
    throw new UpsweepError(
      "shape",
      `${name}: ${role} has the shape ${formatShape(indexed.shape)} and indices has ${formatShape(shape)}, but they may differ only on axis ${axis}. For flat indices, reshape ${role} to one axis.`,
    );
  }
  const lines = isOneLine
    ? undefined
    : {
        indicesPerSlab: argument(linesAlong(call, shape, axis).length * inner),
        inner: inner === 1 ? 1 : argument(inner),
      };
  const refuse = fault((bits, limit) => {
    const found =
      dtype.bytes === 8 && bits === HUGE ? "of 2^31 or more in size" : dtype.kind === "signed" ? bits | 0 : bits;
    const where = isOneLine ? role : `axis ${axis} of ${role}`;
    return new UpsweepError(
      "argument",
      `${name}: the index ${found} is out of range, since ${where} has ${limit} items. Filter or clamp the indices first.`,
    );
  });
  // A lazy array is read by later calls, and each checks the count for itself.
  const limit = parameter((site, label) =>
    lengthOf({ length, deviceCount: commonExtent(site.call, { indexed }).deviceCount }).bind(site, label),
  );
  return locating({ dtype, length: limit, lines, refuse });
}
