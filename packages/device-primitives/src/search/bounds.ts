// Finds many needles in sorted items, each by one thread's binary search.
import { partitionPoint } from "@upsweep/block-primitives";
import {
  lengthOf,
  reader,
  readOne,
  writeOne,
  writer,
  type Raw,
  type Reader,
  type Relate,
  type Writer,
} from "@upsweep/collective";
import {
  checkOptions,
  formatShape,
  runCall,
  sameShape,
  u32,
  UpsweepError,
  type Call,
  type DeviceArray,
  type DType,
  type IndexArray,
  type Shape,
} from "@upsweep/core";
import { argument, defineKernel, word, type Bool, type Passed, type U32 } from "@upsweep/kernel";
import { linesAlong } from "../engine/axis.ts";
import { packColumns } from "../engine/columns.ts";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { forEachItem, itemGrid } from "../engine/tile-loop.ts";
import { checkSameType } from "../merge/operands.ts";
import { resolveComparator, SORT_OPTIONS, type SortOptions } from "../merge/order.ts";
import { plantTree, type SearchTree } from "./tree.ts";

/** The order that the items are in, and where to search. */
export interface SearchOptions<D extends DType> extends SortOptions<D, IndexArray> {
  /**
   * The sorted axis, by default the last. The needles have the same extents on the other axes, and each is looked
   * for in its own line. A `sorted` with one axis serves needles of any shape.
   */
  readonly axis?: number | undefined;
}

/** Where each needle has its own line of the sorted items. */
interface Lines {
  /** The needles that share their place on the axes before the sorted one. */
  readonly needlesPerSlab: U32;
  readonly inner: U32 | number;
}

interface SearchParameters {
  sorted: Reader;
  /** The items in one line. */
  length: U32;
  lines: Lines | undefined;
  tree: SearchTree | undefined;
  needles: Reader;
  needleCount: U32;
  before: Relate;
  upper: boolean;
  out: Writer;
}

const searchKernel = defineKernel(
  "search",
  (k, { sorted, length, lines, tree, needles, needleCount, before, upper, out }: SearchParameters) => {
    const inner = lines?.inner ?? 1;
    forEachItem(k, needleCount, (index) => {
      const needle = readOne(needles, index);
      const slab = lines === undefined ? word(0) : index.div(lines.needlesPerSlab);
      const first = slab.mul(length).mul(inner);
      const start = inner === 1 ? first : first.add(index.rem(inner));
      const isPassed = (item: Raw): Bool => (upper ? before(needle, item).not() : before(item, needle));
      const { from, to } = tree?.narrow(isPassed) ?? { from: word(0), to: length };
      const bound = partitionPoint(k, from, to, (place) => isPassed(readOne(sorted, start.add(place.mul(inner)))));
      writeOne(out, index, [bound]);
    });
  },
);

function linesOf(
  call: Call,
  sorted: Shape,
  needles: Shape,
  given: unknown,
): { length: number; lines: Passed<Lines> | undefined } {
  if (sorted.length === 1) {
    linesAlong(call, needles.length === 0 ? sorted : needles, given);
    return { length: linesAlong(call, sorted).length, lines: undefined };
  }
  const { axis, length, inner } = linesAlong(call, sorted, given);
  if (needles.length !== sorted.length || !sameShape(needles.with(axis, length), sorted)) {
    throw new UpsweepError(
      "shape",
      `${call.name}: sorted has the shape ${formatShape(sorted)} and needles has ${formatShape(needles)}, but they may differ only on axis ${axis}. To search one line for all needles, pass it with one axis.`,
    );
  }
  const needlesPerSlab = argument(linesAlong(call, needles, axis).length * inner);
  return { length, lines: { needlesPerSlab, inner: inner === 1 ? 1 : argument(inner) } };
}

function search<D extends DType>(
  name: "lowerBound" | "upperBound",
  sorted: DeviceArray<D>,
  needles: DeviceArray<D>,
  options: SearchOptions<D>,
): IndexArray {
  checkOptions(name, options, { ...SORT_OPTIONS, axis: "any" });
  return runCall(name, { sorted, needles }, (call) => {
    checkSameType(call, { sorted, needles });
    const { length, lines } = linesOf(call, sorted.shape, needles.shape, options.axis);
    const { relate: before, bufferCount } = resolveComparator(call, sorted.dtype, options);
    const [sortedExtent, extent] = [commonExtent(call, { sorted }), commonExtent(call, { needles })];
    const result = destination(call, "out", options.out, u32, needles.shape, extent.deviceCount);
    // The two counts, the needles and the result take a buffer each at the least.
    const isCrowded = sorted.bufferCount + 4 + bufferCount > call.capabilities.maxBindings;
    const items = isCrowded && sorted.source.kind !== "buffer" ? packColumns(call, sortedExtent, sorted) : sorted;
    // So that staging sees a result that overlaps them.
    call.reads(items);
    // The tree takes the place of the sorted items' count.
    const isOneKnownLine = lines === undefined && sortedExtent.deviceCount === undefined;
    const tree = isOneKnownLine ? plantTree(call, items, needles.length) : undefined;
    const otherBuffers = items.bufferCount + 2 + bufferCount;
    staged(call, { inputs: { needles }, extent, outputs: { result }, otherBuffers }, (from, to) =>
      searchKernel(call, itemGrid(call, extent.length), {
        sorted: reader(items),
        length: lengthOf({ length, deviceCount: sortedExtent.deviceCount }),
        lines,
        tree,
        needles: reader(from.needles),
        needleCount: lengthOf(extent),
        before,
        upper: name === "upperBound",
        out: writer(to.result),
      }),
    );
    return result;
  });
}

/** For each needle, how many of the sorted items come before it: the first place at which it could be inserted. */
export function lowerBound<D extends DType>(
  sorted: DeviceArray<D>,
  needles: DeviceArray<NoInfer<D>>,
  options: SearchOptions<D> = {},
): IndexArray {
  return search("lowerBound", sorted, needles, options);
}

/** For each needle, how many of the sorted items do not come after it: the last place at which it could be inserted. */
export function upperBound<D extends DType>(
  sorted: DeviceArray<D>,
  needles: DeviceArray<NoInfer<D>>,
  options: SearchOptions<D> = {},
): IndexArray {
  return search("upperBound", sorted, needles, options);
}
