// The options that say which order items are in, as a comparator.
import {
  keyComparator,
  resolveRadixKey,
  traceRelation,
  type Comparator,
  type OrderOptions,
  type Relate,
  type Relation,
} from "@upsweep/collective";
import { UpsweepError, type Call, type DType, type OptionTypes } from "@upsweep/core";
import { defineParameter } from "@upsweep/kernel";

/** An order of items of type `K`, and a result of the form `Out`. */
export interface SortOptions<K extends DType, Out> extends OrderOptions<K> {
  /** Whether one item sorts strictly before another. It takes the place of `by`, `bits` and `nans`. */
  readonly compare?: Comparator<K> | undefined;
  /** Where to write the result. It may be an input. */
  readonly out?: Out | undefined;
}

/** The options that make an order. */
export type Order<K extends DType> = Omit<SortOptions<K, unknown>, "out">;

export const ORDER_OPTIONS: OptionTypes<Order<DType>> = {
  descending: "boolean",
  nans: "any",
  bits: "any",
  by: "function",
  compare: "function",
};

export const SORT_OPTIONS: OptionTypes<SortOptions<DType, unknown>> = { ...ORDER_OPTIONS, out: "object" };

const reversed = defineParameter(
  (_, { before }: { before: Relate }): Relate =>
    (a, b) =>
      before(b, a),
);

/** The relation "sorts strictly before". A user's callback is traced here. */
export function resolveComparator<K extends DType>(call: Call, dtype: DType, order: Order<K>): Relation {
  if (order.compare === undefined) return keyComparator(resolveRadixKey(call, dtype, order));
  const rival = (["by", "bits", "nans"] as const).find((name) => order[name] !== undefined);
  if (rival !== undefined) {
    throw new UpsweepError(
      "argument",
      `${call.name}: the options compare and ${rival} cannot be combined, since compare alone decides the order. Leave one out.`,
    );
  }
  const { bufferCount, relate } = traceRelation(call, "the option compare", dtype, order.compare);
  return { bufferCount, relate: order.descending === true ? reversed({ before: relate }) : relate };
}
