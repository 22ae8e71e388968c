// Traces a user's function of device values, and lets it read other arrays with `at`.
import { describeValue, u32, UpsweepError, type Call, type DeviceArray, type DType } from "@upsweep/core";
import {
  fault,
  Fragment,
  toValue,
  Value,
  type Bool,
  type CallbackSite,
  type Flow,
  type Item,
  type Parameter,
  type U32,
} from "@upsweep/kernel";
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
 * `role` names the callback in errors. `lastArgument` makes one more argument for it, which need not be an item.
 */
export function traceCallback<Result extends Item>(
  call: Call,
  role: string,
  callback: unknown,
  dtypes: readonly DType[],
  accept: (returned: unknown) => Result,
  lastArgument?: (k: Flow, site: CallbackSite) => unknown,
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
        return accept(Reflect.apply(callback, undefined, lastArgument ? [...args, lastArgument(k, site)] : args));
      } finally {
        runtime.traceItem = outer;
      }
    },
  );
}

function itemOf(k: Flow, site: CallbackSite, role: string, array: DeviceArray, given: unknown): Item {
  const { name } = site.call;
  const { index, inRange, refuse } = checkedIndex(k, site, array, given, (found, length) => {
    const problem = `${name}: ${role} reads index ${found} of an array of ${length} items.`;
    return `${problem} Keep the index of at() in range, also in the choice that select() discards.`;
  });
  const items = captured(k, site, "captured", reader(array));
  return k.choose(
    inRange,
    () => unpack(array.dtype, readOne(items, index)),
    () => {
      refuse();
      return zeroItem(array.dtype);
    },
  );
}

/** Gives a callback that is being traced a parameter of its own. */
export function captured<Traced>(k: Flow, site: CallbackSite, name: string, parameter: Parameter<Traced>): Traced {
  return site.capture((taker) => parameter.bind(taker, name))(k);
}

/** An index that a callback gives for an array. `refuse` fails the call with the message that `explain` makes. */
export function checkedIndex(
  k: Flow,
  site: CallbackSite,
  array: DeviceArray,
  given: unknown,
  explain: (index: number, length: number) => string,
): { index: U32; inRange: Bool; refuse: () => void } {
  site.call.check("an array that the callback uses", array);
  const isSmallInteger = given instanceof Value && given.dtype.bytes <= 4 && /signed/.test(given.dtype.kind);
  const index = isSmallInteger ? given.cast(u32) : toValue(u32, given, "The index");
  const signed = given instanceof Value && given.dtype.kind === "signed";
  const report = fault((bits, length) => new UpsweepError("argument", explain(signed ? bits | 0 : bits, length)));
  const raise = captured(k, site, "faults", report);
  const length = captured(k, site, "length", lengthOf(array));
  return { index, inRange: index.lt(length), refuse: () => raise(index, length) };
}
