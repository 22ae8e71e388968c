export { reduceByKey, type ReduceByKeyOptions } from "./by-key/reduce-by-key.ts";
export { scanByKey, type ScanByKeyOptions } from "./by-key/scan-by-key.ts";
export { filter, where, type FilterOptions, type FlagOptions } from "./compact/filter.ts";
export { findIndex, NOT_FOUND, type FindIndexOptions } from "./compact/find-index.ts";
export type { Predicate } from "./compact/marker.ts";
export { partition, type PartitionOptions } from "./compact/partition.ts";
export { runLengthDecode, type DecodedRuns, type RunLengthDecodeOptions } from "./compact/run-length-decode.ts";
export { runLengthEncode, type RunLengthEncodeOptions, type RunLengths } from "./compact/run-length-encode.ts";
export { unique, uniqueByKey, type UniqueOptions } from "./compact/unique.ts";
export type { Outs } from "./engine/destination.ts";
export { histogram, type HistogramOptions } from "./histogram/histogram.ts";
export type { GroupingOptions, SegmentRanges, Segments } from "./grouping/options.ts";
export { argMax, argMin, type ArgExtremeOptions, type Selection } from "./reduce/arg-extreme.ts";
export type { ReduceOptions } from "./reduce/options.ts";
export { reduce } from "./reduce/reduce.ts";
export type { ScanOptions } from "./scan/options.ts";
export { scan } from "./scan/scan.ts";
export { adjacentDifference, type AdjacentDifferenceOptions } from "./map/adjacent-difference.ts";
export type { Ranges } from "./map/copy-ranges.ts";
export { copy, type CopyOptions } from "./map/copy.ts";
export { forEach, type Effects } from "./map/for-each.ts";
export { gather, type GatherOptions } from "./map/gather.ts";
export { fill, iota, type IotaOptions } from "./map/generate.ts";
/** Arrays whose items are computed by the primitive that reads them. */
export * as lazy from "./map/lazy.ts";
export { map, type MapOptions } from "./map/map.ts";
export type { DTypeOf, Mapper } from "./map/mapper.ts";
export type { IntegerArray } from "./engine/whole-number.ts";
export { scatter, type ScatterOptions } from "./map/scatter.ts";
export { merge, mergeByKey } from "./merge/merge.ts";
export type { Order, SortOptions } from "./merge/order.ts";
export { setDifference, setIntersection, setUnion, type SetOptions } from "./merge/sets.ts";
export { lowerBound, upperBound, type SearchOptions } from "./search/bounds.ts";
export { sortDoubleBuffer, type DoubleBuffer, type SortedHalf } from "./sort/double-buffer.ts";
export type { GroupedSortOptions } from "./sort/options.ts";
export { argsort, sort, sortByKey, type Pairs } from "./sort/sort.ts";
export { topK, topKByKey, type Ragged, type RaggedTopKOptions, type TopKOptions } from "./top-k/top-k.ts";
export {
  tune,
  type BinsTuning,
  type LineSortTuning,
  type MergeTuning,
  type RadixTuning,
  type StreamTuning,
  type TeamShape,
  type TopKTuning,
  type Tuning,
  type TuningOverrides,
} from "./tuning.ts";
export { writeCount } from "./write-count.ts";
