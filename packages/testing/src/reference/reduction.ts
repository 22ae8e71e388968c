// Serial scans and reductions.
import { range, type StockOperator } from "@upsweep/collective";
import { bool, encodeWords, f32, i32, integerRange, itemAt, record, u32 } from "@upsweep/core";
import type { DType, ScalarType } from "@upsweep/core";
import { Items, leavesOf } from "./items.ts";
import { convert, type Scalar } from "./scalar-formats.ts";
import { integerOperations, picksSecond } from "./scalar-operations.ts";

/** The options of `scan` that shape the loop. An exclusive scan needs `initial`. */
export interface SerialScanOptions<T> {
  readonly initial?: T | undefined;
  readonly exclusive?: boolean | undefined;
  readonly reverse?: boolean | undefined;
}

/** A scan under any operator. */
export function serialScan<T>(
  values: readonly T[],
  combine: (earlier: T, later: T) => T,
  { initial, exclusive, reverse }: SerialScanOptions<T> = {},
): T[] {
  const running: T[] = initial === undefined ? [] : [initial];
  for (const value of reverse === true ? values.toReversed() : values) {
    const before = running.at(-1);
    running.push(before === undefined ? value : combine(before, value));
  }
  const results = exclusive === true ? running.slice(0, -1) : running.slice(running.length - values.length);
  return reverse === true ? results.reverse() : results;
}

/** The options of a scan under a stock operator. `initial` is one item. */
export interface StockOptions extends SerialScanOptions<Items> {
  readonly dtype?: DType | undefined;
  readonly skipNaN?: boolean | undefined;
}

/** The type that a stock operator returns by default. */
export function resultType(dtype: DType, operator: StockOperator): DType {
  if (operator.accumulation === "same") return dtype;
  if (dtype.kind === "record") {
    return record(Object.fromEntries(dtype.members.map(({ name, dtype: own }) => [name, resultType(own, operator)])));
  }
  if (operator.accumulation === "logical") return bool;
  return dtype.bytes >= 4 ? dtype : dtype.kind === "float" ? f32 : dtype.kind === "signed" ? i32 : u32;
}

function identityOf({ method }: StockOperator, dtype: ScalarType): Scalar {
  if (method !== "min" && method !== "max") return convert(method === "and" ? -1n : BigInt(method === "mul"), dtype);
  const [least, greatest] = dtype.kind === "float" ? [-Infinity, Infinity] : integerRange(dtype);
  return convert(method === "min" ? greatest : least, dtype);
}

function combinerOf({ method }: StockOperator, dtype: ScalarType): (a: Scalar, b: Scalar) => Scalar {
  if (method === "min" || method === "max") return (a, b) => (picksSecond(method, a, b) ? b : a);
  const ofIntegers = integerOperations(8 * dtype.bytes)[method];
  if (dtype.kind !== "float") return (a, b) => convert(ofIntegers(BigInt(a), BigInt(b)), dtype);
  return (a, b) => convert(method === "add" ? Number(a) + Number(b) : Number(a) * Number(b), dtype);
}

function bitsOf(dtype: ScalarType, value: Scalar): bigint {
  if (typeof value === "bigint") return value;
  return encodeWords(dtype, value, "The result").reduceRight((high, low) => (high << 32n) | BigInt(low), 0n);
}

/** Applies `fold` to each scalar field in turn. */
function byField(
  items: Items,
  operator: StockOperator,
  { dtype = resultType(items.dtype, operator), initial, skipNaN }: StockOptions,
  length: number,
  fold: (
    values: Scalar[],
    combine: (a: Scalar, b: Scalar) => Scalar,
    start: Scalar | undefined,
    identity: Scalar,
  ) => Scalar[],
): Items {
  const results = new Items(dtype, length);
  leavesOf(dtype).forEach((leaf, place) => {
    const identity = identityOf(operator, leaf.dtype);
    const values = items
      .column(itemAt(leavesOf(items.dtype), place))
      .map((value) => (skipNaN === true && Number.isNaN(value) ? identity : convert(value, leaf.dtype)));
    const folded = fold(values, combinerOf(operator, leaf.dtype), initial?.column(leaf)[0], identity);
    for (const index of range(length)) results.setBits(index, leaf, bitsOf(leaf.dtype, itemAt(folded, index)));
  });
  return results;
}

/** What `scan` gives, where float arithmetic is exact. */
export function stockScan(items: Items, operator: StockOperator, options: StockOptions = {}): Items {
  return byField(items, operator, options, items.length, (values, combine, start, identity) =>
    serialScan(values, combine, { ...options, initial: start ?? (options.exclusive === true ? identity : undefined) }),
  );
}

/** What `reduce` gives, where float arithmetic is exact. */
export function stockReduce(items: Items, operator: StockOperator, options: StockOptions = {}): Items {
  return byField(items, operator, options, 1, (values, combine, initial, identity) => [
    serialScan(values, combine, { initial }).at(-1) ?? initial ?? identity,
  ]);
}
