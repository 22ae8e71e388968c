// The order and the equality of items, as the contract states them, and a serial stable sort.
import { range } from "@upsweep/collective";
import { itemAt, type ScalarType } from "@upsweep/core";
import { leavesOf, type Items, type Leaf } from "./items.ts";
import { scalarOf, type Scalar } from "./scalar-formats.ts";

/** A scalar that items are ordered by. */
export interface KeyField extends Leaf {
  readonly descending?: boolean;
}

/** The options of `sort`, with `fields` in place of a decomposer. */
export interface Order {
  readonly descending?: boolean | undefined;
  readonly nans?: "last" | undefined;
  readonly bits?: readonly [number, number] | undefined;
  /** Most significant first. Default: every scalar of the item. */
  readonly fields?: readonly KeyField[] | undefined;
}

/** Negative if the item at the first index sorts earlier, and 0 if the two are equal. */
export type CompareAt = (first: number, second: number) => number;

/** -0 equals +0. Every NaN equals every other, and is above +Inf. */
export function compareScalars(a: Scalar, b: Scalar): number {
  return a < b ? -1 : a > b ? 1 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

/** Compares items by their indices. */
export function comparerOf(items: Items, order: Order = {}): CompareAt {
  const given: readonly KeyField[] = order.fields ?? leavesOf(items.dtype);
  const fields = given.map((field) => ({
    ...field,
    descending: (field.descending === true) !== (order.descending === true),
  }));
  const nansLast = order.nans === "last";
  const columns =
    order.bits === undefined
      ? fields.map((field) => ({ values: items.column(field), sign: field.descending ? -1 : 1 }))
      : [{ values: encodedKeys(items, fields, nansLast, order.bits), sign: 1 }];
  return (first, second) => {
    for (const { values, sign } of columns) {
      const [a, b] = [itemAt(values, first), itemAt(values, second)];
      const result = compareScalars(a, b);
      if (result !== 0) return nansLast && (Number.isNaN(a) || Number.isNaN(b)) ? result : sign * result;
    }
    return 0;
  };
}

/** The indices that put items in order, stably. */
export function sortedIndices(items: Items, order: Order = {}): number[] {
  return range(items.length).sort(comparerOf(items, order));
}

function encodedKeys(
  items: Items,
  fields: readonly KeyField[],
  nansLast: boolean,
  [begin, end]: readonly [number, number],
): Scalar[] {
  return range(items.length).map((index) => {
    let key = 0n;
    for (const field of fields) {
      const width = field.dtype.kind === "bool" ? 1 : 8 * field.dtype.bytes;
      const bits = items.bits(index, field);
      const flips = field.descending === true && !(nansLast && Number.isNaN(scalarOf(field.dtype, bits)));
      const ascending = encode(field.dtype, bits);
      key = (key << BigInt(width)) | BigInt.asUintN(width, flips ? ~ascending : ascending);
    }
    return BigInt.asUintN(end - begin, key >> BigInt(begin));
  });
}

/** An unsigned integer in the same order as the scalar. */
function encode(dtype: ScalarType, bits: bigint): bigint {
  const value = scalarOf(dtype, bits);
  const sign = 1n << BigInt(8 * dtype.bytes - 1);
  if (typeof value === "bigint") return dtype.kind === "signed" ? value + sign : value;
  if (Number.isNaN(value)) return 2n * sign - 1n;
  return value < 0 ? ~bits : bits | sign;
}
