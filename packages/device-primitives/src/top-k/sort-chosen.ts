// Puts chosen items in order, where they are too many for the workgroup that chose them.
import type { Extent } from "@upsweep/collective";
import type { Call } from "@upsweep/core";
import type { Grouping } from "../grouping/grouping.ts";
import { radixSort } from "../sort/radix.ts";
import type { Task } from "./job.ts";

/** `select` leaves each line's items in input order, so a stable sort settles ties. `grouping` is the result's. */
export function selectThenSort(
  call: Call,
  { key, targets }: Task,
  extent: Extent,
  grouping: Grouping,
  select: (unsorted: Pick<Task, "targets" | "sorted">) => void,
): void {
  const keys = call.scratch(targets.keys.dtype, extent.length);
  const source = call.scratch(targets.values.dtype, extent.length);
  select({ targets: { keys, values: source }, sorted: false });
  radixSort(
    call,
    { extent, grouping, keys, sortedKeys: targets.keys, values: { source, target: targets.values } },
    key,
  );
}
