// Arrays in the forms that kernels reach differently: views, device counts and zips.
import { itemAt, zip, type Device, type DeviceArray, type DType, type RecordType } from "@upsweep/core";
import { Items } from "../reference/items.ts";
import { expectItems } from "./expect.ts";
import { randomItems } from "./generate.ts";

/** A view in the middle of a larger array. */
export interface Guarded<D extends DType> {
  readonly view: DeviceArray<D>;
  /** The view starts with these items, and nothing else in the array has changed. */
  expect(expected: Items<D>, label?: string): Promise<void>;
}

const TRAILING_GUARDS = 19;

/** Uploads items as a view that starts `offset` items into random ones. */
export function guarded<D extends DType>(device: Device, items: Items<D>, offset: number): Guarded<D> {
  const host = randomItems(items.dtype, offset + items.length + TRAILING_GUARDS, 77).with(offset, items);
  const whole = host.upload(device);
  return {
    view: whole.slice(offset, offset + items.length),
    expect: async (expected, label = "The result") =>
      expectItems(whole, host.with(offset, expected), `${label}, among guards from offset ${offset}`),
  };
}

/** A view of the first `count` items, whose length only the device knows. */
export function counted<D extends DType>(array: DeviceArray<D>, count: number): DeviceArray<D> {
  return array.withCount(Items.indices([count]).upload(array.device));
}

/** Uploads each field of a record of the default layout as an array of its own, and zips them. */
export function zipped<D extends RecordType>(device: Device, items: Items<D>): DeviceArray<D>;
export function zipped(device: Device, { dtype, bytes, length }: Items<RecordType>): DeviceArray {
  const columns = dtype.members.map(({ name, offset, dtype: field }) => {
    const column = new Uint8Array(length * field.bytes).map((_, at) =>
      itemAt(bytes, Math.floor(at / field.bytes) * dtype.bytes + offset + (at % field.bytes)),
    );
    return [name, new Items(field, column).upload(device)] as const;
  });
  return zip(Object.fromEntries(columns));
}
