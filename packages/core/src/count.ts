// Lengths that live on the device.
import type { Kernel } from "@upsweep/ir";
import { runCall } from "./call.ts";
import { checkArray, checkDevice, type DeviceArray, type IndexArray } from "./device-array.ts";
import type { DType } from "./dtype/dtype.ts";
import { u32 } from "./dtype/scalar.ts";
import { itemAt, UpsweepError } from "./errors.ts";
import { smallKernel } from "./small-kernel.ts";

/** A one-item array that holds how many items of another are valid. */
export interface DeviceCount {
  readonly cell: IndexArray;
  /** Whether a primitive wrote it, so that it is within the capacity and will not change. */
  readonly checked: boolean;
}

export function checkCountCell(array: DeviceArray, cell: unknown): void {
  checkArray("withCount", "the count", cell);
  checkDevice("withCount", array.device, cell);
  cell.checkWritable("withCount", "the count");
  if (cell.dtype !== u32) throw new UpsweepError("dtype", `withCount: the count must be u32, not ${cell.dtype.name}.`);
  if (cell.length === 1 && cell.deviceCount === undefined) return;
  throw new UpsweepError(
    "shape",
    `withCount: the count must have exactly one item, not ${cell.length}. Pass a one-item slice.`,
  );
}

/** The error for a count that is greater than its array's length. */
export function pastCapacity(caller: string, count: number, capacity: number): UpsweepError {
  return new UpsweepError(
    "argument",
    `${caller}: the count ${count} is past the array's capacity of ${capacity}. Lower the count or use a larger array.`,
  );
}

export function sealedCount(caller: string): UpsweepError {
  return new UpsweepError(
    "argument",
    `${caller}: an array's own count cannot be written. To change it, pass an array of yours to withCount().`,
  );
}

/** A view of a count that no call may write from now on. */
export function sealed(cell: IndexArray): IndexArray {
  for (const { storage } of cell.regions()) storage.sealed = true;
  return cell.reshape([1]);
}

/** The error for two arrays that must have one count. */
export function unequalCounts(caller: string, first: number, second: number): UpsweepError {
  return new UpsweepError(
    "shape",
    `${caller}: the arrays have unequal counts, ${first} and ${second}. Give them one count.`,
  );
}

/** Gives `view`, which starts `skipped` items into `whole`, the part of the count that falls inside it. */
export function sliceCount<D extends DType>(
  whole: DeviceArray,
  count: DeviceCount,
  skipped: number,
  view: DeviceArray<D>,
): DeviceArray<D> {
  return runCall("slice", { array: whole }, (call) => {
    const sliced = { ...call.count(), checked: count.checked };
    const from = itemAt(count.cell.regions(), 0);
    call.reads(count.cell);
    call.writes(sliced.cell);
    call.launch({
      name: "sliceCount",
      program: call.program("sliceCount", sliceCountKernel),
      groups: 1,
      buffers: [from.storage.buffer, itemAt(sliced.cell.regions(), 0).storage.buffer],
      args: [from.begin / 4, skipped, view.length, whole.length],
    });
    return call.view(view, sliced);
  });
}

/** A count past the capacity stays past it. */
function sliceCountKernel(): Kernel {
  const bindings = [
    { name: "count", writable: false },
    { name: "sliced", writable: true },
  ];
  return smallKernel("sliceCount", bindings, 4, ({ argument, compute, load, store }) => {
    const [index, skipped, length, capacity] = [argument(0), argument(1), argument(2), argument(3)];
    const count = load(0, index);
    const inside = compute("min", compute("sub", compute("max", count, skipped), skipped), length);
    store(1, { type: "u32", value: 0 }, compute("select", compute("le", count, capacity), inside, count));
  });
}
