// The options that scans share.
import { UpsweepError, type Call, type DType, type OptionTypes } from "@upsweep/core";
import type { Reduction } from "@upsweep/collective";
import { initialOf, REDUCE_OPTIONS, type Initial, type ReduceOptions } from "../reduce/options.ts";

/** `A` is the accumulator's type, which is also the result's. */
export interface ScanOptions<A extends DType> extends ReduceOptions<A> {
  /** Leaves each item out of its own result. The first result is `initial`, or else the operator's identity. */
  readonly exclusive?: boolean | undefined;
  /** Scans from the last item to the first: the result of reversing, scanning and reversing again. */
  readonly reverse?: boolean | undefined;
}

export const SCAN_OPTIONS: OptionTypes<ScanOptions<DType>> = {
  ...REDUCE_OPTIONS,
  exclusive: "boolean",
  reverse: "boolean",
};

/** Which items each result is made of. */
export interface Direction {
  readonly exclusive: boolean;
  readonly reverse: boolean;
}

export const FORWARD: Direction = { exclusive: false, reverse: false };

export function directionOf({ exclusive, reverse }: Pick<ScanOptions<DType>, keyof Direction>): Direction {
  return { exclusive: exclusive === true, reverse: reverse === true };
}

/** What comes before a scan's first item, if anything. */
export function scanStart(
  call: Call,
  reduction: Reduction,
  { initial, exclusive }: Pick<ScanOptions<DType>, "initial" | "exclusive">,
): Initial {
  const start: unknown = initial === undefined && exclusive === true ? reduction.identity : initial;
  if (start !== undefined || exclusive !== true) return initialOf(call, reduction, start);
  throw new UpsweepError(
    "argument",
    `${call.name}: an exclusive scan needs a first result, and the operator has no identity. Pass { initial }.`,
  );
}
