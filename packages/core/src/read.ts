// Brings an array's valid items to the host as bytes.
import { pastCapacity, unequalCounts } from "./count.ts";
import type { DeviceArray } from "./device-array.ts";
import type { RecordType } from "./dtype/dtype.ts";
import { itemAt } from "./errors.ts";
import { columnsOf, recipesOf } from "./source.ts";

/** Up to this size, reading the whole capacity beside the count is cheaper than a second round trip. */
const ONE_TRIP_BYTES = 2 ** 18;

export async function readBytes(array: DeviceArray): Promise<ArrayBuffer> {
  array.checkLive("read");
  array.device.runtime.checkNotRecording("read");
  const stored = recipesOf(array)[0]?.evaluate(array);
  if (stored !== undefined) {
    const reading = readBytes(stored);
    stored.dispose();
    return reading;
  }
  if (array.deviceCount === undefined) return readFirst(array, array.length);
  const counting = readCount(array, array.deviceCount.cell);
  const regions = array.regions();
  // The application can change a shared buffer between two trips without our knowing.
  if (array.length * array.dtype.bytes <= ONE_TRIP_BYTES || regions.some(({ storage }) => storage.shared)) {
    const [count, bytes] = await Promise.all([counting, readFirst(array, array.length)]);
    return bytes.slice(0, count * array.dtype.bytes);
  }
  // The items must be those of this moment, so a later write to them first starts a read of everything.
  let early: Promise<ArrayBuffer> | undefined;
  const beforeWrite = (): void => {
    early ??= readFirst(array, array.length);
    early.catch(() => {});
  };
  for (const { storage } of regions) (storage.retain().pendingReads ??= new Set()).add(beforeWrite);
  try {
    const count = await counting;
    return early?.then((bytes) => bytes.slice(0, count * array.dtype.bytes)) ?? readFirst(array, count);
  } finally {
    for (const { storage } of regions) {
      storage.pendingReads?.delete(beforeWrite);
      storage.release();
    }
  }
}

async function readCount(array: DeviceArray, cell: DeviceArray): Promise<number> {
  const [own, ...others] = await Promise.all([
    readFirst(cell, 1).then((bytes) => itemAt(new Uint32Array(bytes), 0)),
    ...columnsOf(array).map(async (column) =>
      column.deviceCount === undefined ? undefined : readCount(column, column.deviceCount.cell),
    ),
  ]);
  if (own > array.length) throw pastCapacity("read", own, array.length);
  for (const other of others) if (other !== undefined && other !== own) throw unequalCounts("read", own, other);
  return own;
}

async function readFirst(array: DeviceArray, length: number): Promise<ArrayBuffer> {
  const { source, dtype, device } = array;
  if (source.kind === "zip" && dtype.kind === "record") {
    return interleave(dtype, await Promise.all(source.columns.map((column) => readFirst(column, length))), length);
  }
  const { storage, begin } = itemAt(array.regions(), 0);
  return device.runtime.read({ storage, begin, end: begin + length * dtype.bytes });
}

function interleave(
  { members, bytes: stride }: RecordType,
  columns: readonly ArrayBuffer[],
  length: number,
): ArrayBuffer {
  const records = new Uint8Array(length * stride);
  members.forEach(({ offset, dtype: { bytes } }, index) => {
    const column = new DataView(itemAt(columns, index));
    for (let item = 0; item < length; item++) {
      for (let byte = 0; byte < bytes; byte++)
        records[item * stride + offset + byte] = column.getUint8(item * bytes + byte);
    }
  });
  return records.buffer;
}
