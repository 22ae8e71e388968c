import { checkArray, checkDevice, DeviceArray } from "./device-array.ts";
import type { RecordType } from "./dtype/dtype.ts";
import { record } from "./dtype/record.ts";
import { describeValue, UpsweepError } from "./errors.ts";
import { formatShape, sameShape } from "./shape.ts";

/**
 * A view of separate arrays of one shape as one array of records, to read or to pass as `out`.
 * If a column's count is on the device, so is the view's; columns without one lend their first items.
 */
export function zip<Columns extends Readonly<Record<string, DeviceArray>>>(
  columns: Columns,
): DeviceArray<RecordType<{ [Name in keyof Columns]: Columns[Name]["dtype"] }>>;
export function zip(columns: Readonly<Record<string, DeviceArray>>): DeviceArray {
  const entries = Object.entries({ ...columns });
  const [first] = entries;
  if (first === undefined) throw new UpsweepError("argument", "zip: pass an object of arrays, such as { id, score }.");
  for (const [name, column] of entries) {
    checkArray("zip", `the column ${describeValue(name)}`, column);
    checkDevice("zip", first[1].device, column);
    if (sameShape(column.shape, first[1].shape)) continue;
    throw new UpsweepError(
      "shape",
      `zip: ${describeValue(first[0])} has the shape ${formatShape(first[1].shape)} and ${describeValue(name)} has ${formatShape(column.shape)}. Slice them to one shape.`,
    );
  }
  const arrays = entries.map(([, column]) => column);
  const dtype = record(Object.fromEntries(entries.map(([name, column]) => [name, column.dtype])));
  const count = arrays.find((column) => column.deviceCount !== undefined)?.deviceCount;
  return new DeviceArray(first[1].device, dtype, first[1].shape, { kind: "zip", columns: arrays }, count);
}
