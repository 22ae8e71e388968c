// What a sort is asked to move, whichever algorithm does it.
import { indexReader, reader, type Extent, type Reader } from "@upsweep/collective";
import { wordCount, type DeviceArray } from "@upsweep/core";
import type { Parameter } from "@upsweep/kernel";

/** An array, or the numbers 0, 1, 2 and so on. */
export type Payload = DeviceArray | "indices";

export interface SortJob {
  readonly extent: Extent;
  readonly keys: DeviceArray;
  /** Absent where only the values are wanted. */
  readonly sortedKeys: DeviceArray | undefined;
  readonly values: { readonly source: Payload; readonly target: DeviceArray } | undefined;
}

export const payloadReader = (payload: Payload): Parameter<Reader> =>
  payload === "indices" ? indexReader() : reader(payload);

/** The words that a key and its value take together. */
export function wordsMoved({ keys, values }: SortJob): number {
  return wordCount(keys.dtype) + (values === undefined ? 0 : wordCount(values.target.dtype));
}
