// The options that split an array into independent parts.
import type { IndexArray, OptionTypes } from "@upsweep/core";

/** Segment i is the items from `begins[i]` up to `ends[i]`. The ranges may come in any order, be empty and leave gaps. */
export interface SegmentRanges {
  readonly begins: IndexArray;
  readonly ends: IndexArray;
}

/** Ragged parts of an array with one axis: s + 1 offsets that never descend, or ranges. */
export type Segments = IndexArray | SegmentRanges;

/** At most one of these may be given. */
export interface GroupingOptions {
  /** Works on each line along this axis by itself. Negative axes count from the end. */
  readonly axis?: number | undefined;
  /** Works on each segment by itself. */
  readonly segments?: Segments | undefined;
}

export const GROUPING_OPTIONS: OptionTypes<GroupingOptions> = { axis: "any", segments: "any" };

/** For a primitive that takes `axis` alone. */
export function withoutSegments<Types extends OptionTypes<GroupingOptions>>(types: Types): Omit<Types, "segments"> {
  const { segments: _segments, ...others } = types;
  return others;
}
