// What a sort is asked to move, whichever algorithm does it.
import { computedReader, indexReader, reader, writer, type Extent, type Reader } from "@upsweep/collective";
import { itemAt, u32, wordCount, type Call, type DeviceArray, type DType } from "@upsweep/core";
import type { Parameter, U32 } from "@upsweep/kernel";
import type { Grouping } from "../grouping/grouping.ts";
import type { Sources } from "../merge/tile.ts";

/** An array, or the numbers 0, 1, 2 and so on. */
export type Payload = DeviceArray | "indices";

export interface SortJob {
  readonly extent: Extent;
  /** The lines or segments that are each sorted by themselves. Segments must be disjoint. Default: all items. */
  readonly grouping?: Grouping | undefined;
  readonly keys: DeviceArray;
  /** Absent where only the values are wanted. */
  readonly sortedKeys: DeviceArray | undefined;
  readonly values: SortedValues | undefined;
}

export interface SortedValues {
  readonly source: Payload;
  readonly target: DeviceArray;
  /** Makes the source `indices` count from 0 in each line. Items outside any segment get 0. */
  readonly relative?: boolean;
}

/** A job whose keys may be indices, for a comparator that fetches the items. */
export type LineJob = Omit<SortJob, "keys"> & { readonly keys: Payload };

/** The arrays that passes write when they do not write the result. */
export interface Spares {
  readonly keys: DeviceArray;
  readonly values: DeviceArray | undefined;
}

export const payloadReader = (payload: Payload): Parameter<Reader> =>
  payload === "indices" ? indexReader() : reader(payload);

/** Whether there is more to sort than one line of all items. */
export function isGrouped(grouping: Grouping | undefined): grouping is Exclude<Grouping, { kind: "flat" }> {
  return grouping !== undefined && grouping.kind !== "flat";
}

export const keyTypeOf = ({ keys }: LineJob): DType => (keys === "indices" ? u32 : keys.dtype);

/** The words that a key and its value take together. */
export function wordsMoved({ keys, values }: SortJob): number {
  return wordCount(keys.dtype) + (values === undefined ? 0 : wordCount(values.target.dtype));
}

/** Whether two arrays are the same bytes, column by column. */
export function sameItems(source: Payload, target: DeviceArray): boolean {
  if (source === "indices") return false;
  const [read, written] = [source.regions(), target.regions()];
  return (
    read.length === written.length &&
    read.every(
      ({ storage, begin }, at) => storage === itemAt(written, at).storage && begin === itemAt(written, at).begin,
    )
  );
}

/** Scratch for one copy of a job's keys and values. */
export function sparesFor(call: Call, job: LineJob): Spares {
  const { extent, values } = job;
  return {
    keys: call.scratch(keyTypeOf(job), extent.length),
    values: values && call.scratch(values.target.dtype, extent.length),
  };
}

/** A job's results, with scratch for keys that are not wanted. */
export function resultOf(call: Call, job: LineJob): Spares {
  return { keys: job.sortedKeys ?? call.scratch(keyTypeOf(job), job.extent.length), values: job.values?.target };
}

/** What a sort's first kernel reads. */
export interface LineSources extends Sources {
  readonly relative: boolean;
}

/** The sources as the line that begins at `start` sees them. */
export function sourcesOfLine({ keys, values, relative }: LineSources, start: U32): Sources {
  return { keys, values: relative ? computedReader(u32, (index) => [index.sub(start)]) : values };
}

export const sourcesOf = (keys: Payload, values: Payload | undefined) => ({
  keys: payloadReader(keys),
  values: values === undefined ? undefined : payloadReader(values),
});

export const lineSourcesOf = ({ keys, values }: LineJob) => ({
  ...sourcesOf(keys, values?.source),
  relative: values?.relative === true,
});

export const targetsOf = (keys: DeviceArray | undefined, values: DeviceArray | undefined) => ({
  keys: keys && writer(keys),
  values: values && writer(values),
});

/** One of the two sets of arrays that a sort moves its items between. */
export const halfOf = ({ keys, values }: Spares) => ({
  sources: sourcesOf(keys, values),
  targets: targetsOf(keys, values),
});
