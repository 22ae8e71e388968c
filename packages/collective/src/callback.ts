// Traces a user's function of device values, and lets it read other arrays with `at`.
import { describeValue, u32, UpsweepError, type Call, type DeviceArray, type DType } from "@upsweep/core";
import { fault, Fragment, toValue, Value, type Flow, type Item, type Site, type U32 } from "@upsweep/kernel";
import { lengthOf } from "./parameters.ts";
import { reader, readOne } from "./reader.ts";
import { unpack, zeroItem, type DeviceItem } from "./record-values.ts";

declare module "@upsweep/core" {
  interface Tracing<D extends DType> {
    readonly index: Value<"u8" | "u16" | "u32" | "i8" | "i16" | "i32"> | number;
    readonly item: DeviceItem<D>;
  }
}

/** A traced function of items, as a kernel's parameter. */
export type Callback<Result extends Item> = Fragment<readonly Item[], Result>;

/**
 * Traces `callback` once, on items of the given dtypes. `accept` checks what it returned and makes an item of it.
 * `role` names the callback in errors.
 */
export function traceCallback<Result extends Item>(
  call: Call,
  role: string,
  callback: unknown,
  dtypes: readonly DType[],
  accept: (returned: unknown) => Result,
): Callback<Result> {
  if (typeof callback !== "function") {
    throw new UpsweepError(
      "argument",
      `${call.name}: ${role} must be a function of device values, not ${describeValue(callback)}.`,
    );
  }
  const { runtime } = call.device;
  return new Fragment(
    call,
    role,
    () => dtypes.map(zeroItem),
    (args, k, site) => {
      for (const { name } of dtypes) site.vary(name);
      const outer = runtime.traceItem;
      runtime.traceItem = (array, index) => itemOf(k, site, role, array, index);
      try {
        return accept(Reflect.apply(callback, undefined, args));
      } finally {
        runtime.traceItem = outer;
      }
    },
  );
}

function itemOf(k: Flow, site: Site, role: string, array: DeviceArray, given: unknown): Item {
  const { name } = site.call;
  array.checkLive(name);
  const index = toIndex(given);
  const signed = given instanceof Value && given.dtype.kind === "signed";
  const raise = fault((bits, length) => {
    const problem = `${name}: ${role} reads index ${signed ? bits | 0 : bits} of an array of ${length} items.`;
    return new UpsweepError(
      "argument",
      `${problem} Keep the index of at() in range, also in the choice that select() discards.`,
    );
  }).bind(
    site,
    "faults",
  )(k);
  const length = lengthOf(array).bind(site, "length")(k);
  const items = reader(array).bind(site, "captured")(k);
  return k.choose(
    index.lt(length),
    () => unpack(array.dtype, readOne(items, index)),
    () => {
      raise(index, length);
      return zeroItem(array.dtype);
    },
  );
}

function toIndex(given: unknown): U32 {
  const isSmallInteger = given instanceof Value && given.dtype.bytes <= 4 && /signed/.test(given.dtype.kind);
  return isSmallInteger ? given.cast(u32) : toValue(u32, given, "The index of at()");
}
