// Top-k as the contract states it: the start of a stable sort of each line.
import { range } from "@upsweep/collective";
import type { Items } from "./items.ts";
import { sortedIndices, type Order } from "./order.ts";

/** The options of `topK`, with `fields` in place of a decomposer. */
export interface TopKOrder extends Pick<Order, "nans" | "fields"> {
  readonly smallest?: boolean | undefined;
  readonly sorted?: boolean | undefined;
}

/** For each of `lines` equal lines, the indices in it of its best `k` items. */
export function topKIndices(items: Items, lines: number, k: number, order: TopKOrder = {}): number[][] {
  const { smallest = false, sorted = true, nans, fields } = order;
  const length = items.length / lines;
  return range(lines).map((line) => {
    const own = items.slice(line * length, (line + 1) * length);
    const best = sortedIndices(own, { descending: !smallest, nans, fields }).slice(0, k);
    return sorted ? best : best.toSorted((a, b) => a - b);
  });
}
