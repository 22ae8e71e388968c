// What the sorts accept beyond an order.
import type { Extent } from "@upsweep/collective";
import type { Call, DType, OptionTypes, Shape } from "@upsweep/core";
import { resolveGrouping, type Grouping } from "../grouping/grouping.ts";
import { GROUPING_OPTIONS, type GroupingOptions } from "../grouping/options.ts";
import { SORT_OPTIONS, type SortOptions } from "../merge/order.ts";

/** An order, the lines or segments that are each put in it, and where the result goes. */
export interface GroupedSortOptions<K extends DType, Out> extends SortOptions<K, Out>, GroupingOptions {}

export const GROUPED_SORT_OPTIONS: OptionTypes<GroupedSortOptions<DType, unknown>> = {
  ...SORT_OPTIONS,
  ...GROUPING_OPTIONS,
};

export function sortGrouping(call: Call, shape: Shape, extent: Extent, options: GroupingOptions): Grouping {
  return resolveGrouping(call, shape, extent, options, { byDefault: "last axis", overlap: "refused" });
}
