// A user's function of each item, and the type of what it returns.
import { pack, toItem, traceCallback, unpack, type DeviceItem, type Formula } from "@upsweep/collective";
import {
  checkDType,
  describeValue,
  record,
  u32,
  UpsweepError,
  type Call,
  type DeviceArray,
  type DType,
  type RecordType,
  type ScalarType,
} from "@upsweep/core";
import { defineParameter, parameter, Value, type Item, type Parameter, type U32 } from "@upsweep/kernel";
import { recipeOf, type Computation } from "./recipe.ts";

/** A device value, or an object of them at any depth. */
export type Mapped = Value | { readonly [name: string]: Mapped };

/** The dtype of what a callback returns. An object's fields lie in the order in which it lists them. */
export type DTypeOf<Result> =
  Result extends Value<infer Name>
    ? ScalarType<Name>
    : RecordType<{ -readonly [Name in keyof Result]: DTypeOf<Result[Name]> }>;

/** A function of an item and its flat index. */
export type Mapper<D extends DType, Result> = (item: DeviceItem<D>, index: U32) => Result;

/** A user's function of items as it was traced, and the dtype of its result. */
export function traceMapping(
  call: Call,
  role: string,
  callback: unknown,
  inputs: readonly DType[],
  given: DType | undefined,
) {
  if (given !== undefined) checkDType(given, `${call.name}: the option dtype`);
  const resultRole = `${call.name}: the result of ${role}`;
  const traced = traceCallback(call, role, callback, inputs, (returned) =>
    toItem(given ?? dtypeOf(returned, resultRole), returned, resultRole),
  );
  return { traced, dtype: given ?? dtypeOf(traced.result, resultRole) };
}

function dtypeOf(returned: unknown, role: string): DType {
  if (returned instanceof Value) return returned.dtype;
  const isObject =
    typeof returned === "object" && returned !== null && Object.getPrototypeOf(returned) === Object.prototype;
  const fields = isObject ? Object.entries(returned) : [];
  if (fields.length > 0) {
    return record(
      Object.fromEntries(fields.map(([name, field]) => [name, dtypeOf(field, `${role}[${describeValue(name)}]`)])),
    );
  }
  throw new UpsweepError(
    "dtype",
    `${role} is ${describeValue(returned)}, which has no dtype. Return device values, such as constant(u32, 1), or pass { dtype }.`,
  );
}

interface Mapping {
  apply: (...args: readonly Item[]) => Item;
  from: DType;
  to: DType;
}

/** A dtype as a kernel's parameter. */
export const typeParameter = (dtype: DType): Parameter<DType> =>
  parameter((site) => {
    site.vary(dtype.name);
    return () => dtype;
  });

const mapFormula = defineParameter(
  (_, { apply, from, to }: Mapping): Formula =>
    (column, first) =>
      column.map((raw, item) => pack(to, apply(unpack(from, raw), first.add(item)))),
);

/** Traces the callback. It must be the first thing that the call does, which has then read only what it captured. */
export function mapping(call: Call, x: DeviceArray, callback: unknown, given: DType | undefined): Computation {
  const { traced, dtype } = traceMapping(call, "the callback", callback, [x.dtype, u32], given);
  const recipe = recipeOf(mapFormula({ apply: traced, from: typeParameter(x.dtype), to: typeParameter(dtype) }), {
    captured: [...call.arraysRead],
    bufferCount: traced.bufferCount,
    cost: traced.size,
  });
  return { dtype, shape: x.shape, column: x, recipe };
}
