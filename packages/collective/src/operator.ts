// Binary operators: the stock ones, and a user's own.
import {
  bool,
  f32,
  i32,
  integerRange,
  record,
  u32,
  UpsweepError,
  type DType,
  type HostInput,
  type RecordType,
  type ScalarType,
} from "@upsweep/core";
import type { DeviceItem, DeviceItemLike } from "./record-values.ts";

/** Combines an earlier item with a later one. It must be associative; it need not commute. */
export type Combine<D extends DType> = (earlier: DeviceItem<D>, later: DeviceItem<D>) => DeviceItemLike<D>;

/** A user's operator with what is known of it. */
export interface CustomOperator<D extends DType> {
  readonly combine: Combine<D>;
  /** The item that changes nothing. It is the result of an empty reduction and starts an exclusive scan. */
  readonly identity?: HostInput<D>;
  /** A promise that the order of the operands never changes the result, which can be faster. */
  readonly commutative?: boolean;
}

/** How a stock operator chooses its accumulator: 32 bits at least, the input's type, or `bool`. */
export type Accumulation = "widened" | "same" | "logical";

/** One of the library's operators. On records it works field by field. */
export interface StockOperator<How extends Accumulation = Accumulation> {
  readonly name: string;
  readonly accumulation: How;
  /** The method of a device value that it applies. */
  readonly method: "add" | "mul" | "min" | "max" | "and" | "or" | "xor";
}

/** What `scan`, `reduce` and their relatives combine items with. */
export type Operator<D extends DType> = StockOperator | Combine<D> | CustomOperator<D>;

/** Adds. Types below 32 bits accumulate in, and return, 32 bits. */
export const sum: StockOperator<"widened"> = { name: "sum", accumulation: "widened", method: "add" };
/** Multiplies. Types below 32 bits accumulate in, and return, 32 bits. */
export const product: StockOperator<"widened"> = { name: "product", accumulation: "widened", method: "mul" };
/** The first of the least items, or the first NaN. */
export const min: StockOperator<"same"> = { name: "min", accumulation: "same", method: "min" };
/** The first of the greatest items, or the first NaN. */
export const max: StockOperator<"same"> = { name: "max", accumulation: "same", method: "max" };
/** Bitwise and. */
export const and: StockOperator<"same"> = { name: "and", accumulation: "same", method: "and" };
/** Bitwise or. */
export const or: StockOperator<"same"> = { name: "or", accumulation: "same", method: "or" };
/** Bitwise exclusive or. */
export const xor: StockOperator<"same"> = { name: "xor", accumulation: "same", method: "xor" };
/** Whether no item is zero. Gives `bool`. */
export const all: StockOperator<"logical"> = { name: "all", accumulation: "logical", method: "and" };
/** Whether some item is not zero. Gives `bool`. */
export const any: StockOperator<"logical"> = { name: "any", accumulation: "logical", method: "or" };

interface WidenedNames {
  bool: "u32";
  u8: "u32";
  u16: "u32";
  i8: "i32";
  i16: "i32";
  f16: "f32";
  bf16: "f32";
}

/** The dtype in which a stock operator accumulates items of type `D`. */
export type Accumulator<D extends DType, How extends Accumulation> = How extends "same"
  ? D
  : D extends ScalarType<infer Name>
    ? ScalarType<How extends "logical" ? "bool" : Name extends keyof WidenedNames ? WidenedNames[Name] : Name>
    : D extends RecordType<infer F>
      ? RecordType<{ [Name in keyof F]: Accumulator<F[Name], How> }>
      : never;

export function isStock(operator: unknown): operator is StockOperator {
  return [sum, product, min, max, and, or, xor, all, any].some((stock) => stock === operator);
}

export function accumulatorOf(dtype: DType, how: Accumulation): DType {
  if (how === "same") return dtype;
  if (dtype.kind === "record") {
    const fields = dtype.members.map((member) => [member.name, accumulatorOf(member.dtype, how)] as const);
    return fields.every(([name, field]) => field === dtype.fields[name]) ? dtype : record(Object.fromEntries(fields));
  }
  if (how === "logical") return bool;
  return dtype.bytes >= 4 ? dtype : { float: f32, signed: i32, unsigned: u32, bool: u32 }[dtype.kind];
}

/** A stock operator's identity as a host item. Refuses a type that the operator does not apply to. */
export function stockIdentity(caller: string, operator: StockOperator, dtype: DType): unknown {
  if (dtype.kind === "record") {
    return Object.fromEntries(
      dtype.members.map((member) => [member.name, stockIdentity(caller, operator, member.dtype)]),
    );
  }
  const { method } = operator;
  const arithmetic = method === "add" || method === "mul";
  const bitwise = !arithmetic && method !== "min" && method !== "max";
  if ((bitwise && dtype.kind === "float") || (arithmetic && dtype.kind === "bool")) {
    throw new UpsweepError(
      "dtype",
      `${caller}: ${operator.name} does not apply to ${dtype.name}. Pass an integer type as the option dtype.`,
    );
  }
  if (method === "mul") return 1;
  if (method === "add" || method === "or" || method === "xor") return 0;
  if (method === "and" && dtype.kind === "signed") return -1;
  const [least, greatest] =
    dtype.kind === "float" ? [-Infinity, Infinity] : dtype.kind === "bool" ? [0, 1] : integerRange(dtype);
  return method === "max" ? least : greatest;
}
