import {
  DeviceArray,
  encodeWords,
  itemAt,
  sameDType,
  UpsweepError,
  type Call,
  type DeviceCount,
  type DType,
} from "@upsweep/core";
import { parameter, readArgument, word, type Item, type Parameter, type U32 } from "@upsweep/kernel";
import { reader, readOne } from "./reader.ts";
import { unpack } from "./record-values.ts";

/** How many items there are: `length`, or fewer where a count on the device says so. An array is one. */
export interface Extent {
  readonly length: number;
  readonly deviceCount: DeviceCount | undefined;
}

/** Passes the number of valid items to a kernel. It is never past the capacity, and may guard barriers. */
export function lengthOf({ length, deviceCount }: Extent): Parameter<U32> {
  return parameter((site) => {
    const capacity = site.argument(length);
    if (deviceCount === undefined) return () => readArgument(capacity);
    const cell = reader(deviceCount.cell).bind(site, "count");
    return (k) => itemAt(readOne(cell(k), word(0)), 0).min(readArgument(capacity));
  });
}

/** Passes one item to a kernel: a host value, or a one-item device array. `role` names it in errors. */
export function itemParameter(call: Call, role: string, dtype: DType, given: unknown): Parameter<Item> {
  if (!(given instanceof DeviceArray)) {
    const words = encodeWords(dtype, given, `${call.name}: ${role}`);
    return parameter((site) => {
      site.vary(dtype.name);
      const indices = words.map((bits) => site.argument(bits));
      return () => unpack(dtype, indices.map(readArgument));
    });
  }
  const array: DeviceArray = given;
  call.check(role, array);
  if (!sameDType(array.dtype, dtype)) {
    throw new UpsweepError("dtype", `${call.name}: ${role} is ${array.dtype.name}, but must be ${dtype.name}.`);
  }
  if (array.length !== 1 || array.deviceCount !== undefined) {
    throw new UpsweepError(
      "shape",
      `${call.name}: ${role} must have exactly one item, known on the host. Pass a one-item slice.`,
    );
  }
  call.reads(array);
  return parameter((site, name) => {
    const bound = reader(array).bind(site, name);
    return (k) => unpack(dtype, readOne(bound(k), word(0)));
  });
}
