// Tile shapes and strategies are plain data, chosen from a device's capabilities and the size of the items. Users can override them.
import type { Device } from "@upsweep/core";
import type { BinsTuning } from "./bins.ts";
import type { LineSortTuning } from "./line-sort.ts";
import type { MergeTuning } from "./merge.ts";
import type { BucketTuning, RadixTuning } from "./radix.ts";
import type { StreamTuning } from "./stream.ts";
import type { TopKTuning } from "./top-k.ts";

/** Every family of kernels that is tuned apart. */
export interface Tuning {
  readonly copy: StreamTuning;
  readonly reduce: StreamTuning;
  readonly scan: StreamTuning;
  /** Filters and their relatives. Their tiles, and those of the next six families, shrink to fit workgroup memory. */
  readonly compact: StreamTuning;
  /** Compactions into several parts. */
  readonly partition: StreamTuning;
  /** Compactions that keep the start of each run. */
  readonly runs: StreamTuning;
  /** Scans by key. */
  readonly byKey: StreamTuning;
  /** Reductions by key. */
  readonly totals: StreamTuning;
  /** Scans of segments, and of a few long rows. */
  readonly segments: StreamTuning;
  /** Scans of rows that each lie in one workgroup and, if it has `stretches`, of short segments. */
  readonly rows: StreamTuning;
  /** Reductions of many lines or segments, and scans along outer axes. `rounds` has no effect. */
  readonly lines: StreamTuning;
  readonly decode: StreamTuning;
  /** The count of a radix sort's digits. */
  readonly digits: StreamTuning;
  readonly radix: RadixTuning;
  readonly buckets: BucketTuning;
  readonly merge: MergeTuning;
  readonly lineSort: LineSortTuning;
  readonly topK: TopKTuning;
  readonly bins: BinsTuning;
}

/** Any fields of any families of {@link Tuning}. */
export type TuningOverrides = { readonly [Family in keyof Tuning]?: Partial<Tuning[Family]> };

const overrides = new WeakMap<Device, TuningOverrides>();

/** Replaces parts of a device's tuning, for benchmarks and tests. Only the rounding of float sums depends on it. */
export function tune(device: Device, changes: TuningOverrides): void {
  overrides.set(device, changes);
}

export const overridesOf = (device: Device): TuningOverrides => overrides.get(device) ?? {};
