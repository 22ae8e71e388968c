// One call of each primitive, in each of its main forms, for checks that hold for all of them.
import { max, sum } from "@upsweep/collective";
import { u32, type DeviceArray, type IndexArray, type ScalarType } from "@upsweep/core";
import * as primitives from "@upsweep/device-primitives";

type Numbers = DeviceArray<ScalarType>;

/** Each is given sorted integers, and sorted indices into them, of the same length. */
export const EVERY_PRIMITIVE: Readonly<Record<string, (x: Numbers, indices: IndexArray) => DeviceArray>> = {
  reduce: (x) => primitives.reduce(x, max),
  "reduce of segments": (x, segments) => primitives.reduce(x, max, { segments: segments.slice(0, 1000) }),
  "reduce of columns": (x) => primitives.reduce(inThrees(x), max, { axis: 0 }),
  argMin: (x) => primitives.argMin(x).indices,
  scan: (x) => primitives.scan(x, max),
  "scan of segments": (x, segments) => primitives.scan(x, max, { segments: segments.slice(0, 1000) }),
  "scan of rows": (x) => primitives.scan(inThrees(x), max),
  "scan of columns": (x) => primitives.scan(inThrees(x), max, { axis: 0 }),
  sort: (x) => primitives.sort(x, { descending: true }),
  sortByKey: (x, indices) => primitives.sortByKey(x, indices, { descending: true }).values,
  "sort by a comparator": (x) => primitives.sort(x, { compare: (a, b) => b.before(a) }),
  "sort of segments": (x, segments) => primitives.sort(x, { segments: segments.slice(0, 1000), descending: true }),
  "sort of rows": (x) => primitives.sort(inThrees(x), { descending: true }),
  "sort of columns": (x) => primitives.sort(inThrees(x), { axis: 0, descending: true }),
  topK: (x) => primitives.topK(x, 100).indices,
  "topK of half": (x) => primitives.topK(x, Math.floor(x.length / 2)).indices,
  "topK of rows": (x) => primitives.topK(inThrees(x), 2).indices,
  "topK of segments": (x, segments) => primitives.topK(x, 2, { segments: segments.slice(0, 1000) }).indices,
  reduceByKey: (x, keys) => primitives.reduceByKey(keys, x, max).values,
  scanByKey: (x, keys) => primitives.scanByKey(keys, x, max),
  filter: (x, flags) => primitives.filter(x, flags),
  partition: (x) => primitives.partition(x, (item) => item.gt(9))[1],
  findIndex: (x) => primitives.findIndex(x, (item) => item.gt(9)),
  unique: (x) => primitives.unique(x),
  runLengthEncode: (x) => primitives.runLengthEncode(x, { minLength: 2 }).lengths,
  runLengthDecode: (x) =>
    primitives.runLengthDecode(
      x,
      primitives.lazy.map(x, (_, index) => index.and(1)),
      { capacity: x.length },
    ),
  merge: (x) => primitives.merge(x.slice(0, 999), x.slice(999)),
  setUnion: (x) => primitives.setUnion(x.slice(0, 999), x.slice(999)),
  lowerBound: (x) => primitives.lowerBound(x, x),
  histogram: (x) => primitives.histogram(x, { bins: 100, range: [0, 200] }),
  map: (x) => primitives.map(x, (item, index) => item.cast(u32).add(index)),
  adjacentDifference: (x) => primitives.adjacentDifference(x),
  gather: (x, indices) => primitives.gather(x, indices),
  scatter: (x, indices) => primitives.scatter(x, indices),
  "scatter with a sum": (x, indices) => primitives.scatter(x, indices, { op: sum }),
};

function inThrees(x: Numbers): Numbers {
  const rows = Math.floor(x.length / 3);
  return x.slice(0, 3 * rows).reshape([rows, 3]);
}
