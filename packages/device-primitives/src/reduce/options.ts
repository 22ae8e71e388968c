// The options that reductions share with scans.
import type { Reduction } from "@upsweep/collective";
import type { Call, DeviceArray, DType, HostInput, OptionTypes } from "@upsweep/core";
import type { Item, Parameter } from "@upsweep/kernel";
import { oneItem } from "../engine/one-item.ts";
import { GROUPING_OPTIONS, type GroupingOptions } from "../grouping/options.ts";

/** `A` is the accumulator's type, which is also the result's. */
export interface ReduceOptions<A extends DType> extends GroupingOptions {
  /** Comes before the first item of every line or segment: a host value, or a one-item device array. */
  readonly initial?: HostInput<NoInfer<A>> | DeviceArray<NoInfer<A>> | undefined;
  /** The type to accumulate in and to return. Items are cast to it first. */
  readonly dtype?: A | undefined;
  /** Counts NaN as the operator's identity. */
  readonly skipNaN?: boolean | undefined;
  /** The array to write the result to. It may be the input. */
  readonly out?: DeviceArray<NoInfer<A>> | undefined;
}

export const REDUCE_OPTIONS: OptionTypes<ReduceOptions<DType>> = {
  ...GROUPING_OPTIONS,
  initial: "any",
  dtype: "any",
  skipNaN: "boolean",
  out: "any",
};

/** The option `initial` as a kernel's parameter. */
export interface Initial {
  readonly item: Parameter<Item> | undefined;
  readonly bufferCount: number;
}

export function initialOf(call: Call, { dtype }: Reduction, initial: unknown): Initial {
  return initial === undefined ? { item: undefined, bufferCount: 0 } : oneItem(call, "initial", dtype, initial);
}
