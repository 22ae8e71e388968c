export type { Outs } from "./engine/destination.ts";
export { argMax, argMin, type ArgExtremeOptions, type Selection } from "./reduce/arg-extreme.ts";
export type { ReduceOptions } from "./reduce/options.ts";
export { reduce } from "./reduce/reduce.ts";
export type { ScanOptions } from "./scan/options.ts";
export { scan } from "./scan/scan.ts";
export { argsort, sort, sortByKey, type Pairs, type SortOptions } from "./sort/sort.ts";
export { tune, type RadixTuning, type StreamTuning, type Tuning, type TuningOverrides } from "./tuning.ts";
