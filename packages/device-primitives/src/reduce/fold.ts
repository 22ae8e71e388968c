// Combines a whole array into one state: each span into a partial result, then the partials in one workgroup.
// The grouping depends on the length alone, so float results repeat.
import {
  blockLoad,
  blockReduce,
  mapTile,
  none,
  subgroupStriped,
  type Maybe,
  type TileRange,
} from "@upsweep/block-primitives";
import {
  lengthOf,
  range,
  reader,
  writeOne,
  writer,
  type Extent,
  type Raw,
  type Reader,
  type Reducer,
  type Writer,
} from "@upsweep/collective";
import { record, u32, wordCount, type Call, type DeviceArray, type DType } from "@upsweep/core";
import {
  defineKernel,
  withWords,
  word,
  wordsOf,
  type Builder,
  type Item,
  type Parameter,
  type U32,
} from "@upsweep/kernel";
import { SERIAL_SPANS } from "../engine/chain-plan.ts";
import { foldTiles } from "../engine/fold-tiles.ts";
import { forEachSpan, partOf, shareSpans, spanCount, wholeRange } from "../engine/tile-loop.ts";
import { fitTiling, spanOf, type Tiling } from "../engine/tiling.ts";
import { streamTuning } from "../tuning/stream.ts";

/** Which result a total is, and where its items lie: `stride` apart from `start` on. */
export interface Place {
  readonly index: U32;
  readonly start: U32;
  readonly stride: U32;
}

/** Runs in one thread on the state of a whole array, line or segment, which is absent if that is empty. */
export type Conclude = (total: Maybe<Item>, reducer: Reducer, place: Place) => void;

/** A reduction of any state. The reducer gets each item with its index in the whole array. */
export interface Fold {
  readonly reducer: Parameter<Reducer>;
  readonly stateWords: number;
  readonly cost: number;
  readonly conclude: Parameter<Conclude>;
}

/** The buffers that a fold binds beside its input: the partials and the count. */
export const FOLD_BUFFERS = 2;

/** The items that a kernel folds. */
export interface Source {
  items: Reader;
  reducer: Reducer;
  tiling: Tiling;
  /** The words of the array's own items, which `items` are not when they are partial results. */
  inputWords: number;
  arePartials: boolean;
}

/** A state of the right form, and how to make one of a source's item. */
export function statesOf({ reducer, inputWords, arePartials }: Source) {
  const like = reducer.lift(
    range(inputWords).map(() => word(0)),
    word(0),
  );
  const stateOf = (raw: Raw, index: U32): Item => (arePartials ? withWords(like, raw) : reducer.lift(raw, index));
  return { like, stateOf };
}

function foldRange(k: Builder, source: Source, whole: TileRange): Maybe<Item> {
  const { items, reducer, tiling } = source;
  const layout = subgroupStriped(k, tiling.items, tiling.run);
  const { like, stateOf } = statesOf(source);
  return foldTiles(k, whole, layout.size, reducer, none(like), (part) => {
    const tile = mapTile(blockLoad(k, layout, items, part), (raw, slot) =>
      stateOf(raw, part.start.add(layout.position(slot))),
    );
    return blockReduce(k, tile, reducer, part.count);
  });
}

const partialsKernel = defineKernel(
  "reduceSpans",
  (k, parameters: { source: Source; length: U32; repeats: boolean; partials: Writer }) => {
    const { source, length, repeats, partials } = parameters;
    const span = spanOf(source.tiling);
    forEachSpan(k, spanCount(length, span), repeats, (index) => {
      const total = foldRange(k, source, partOf(wholeRange(length), span, index));
      k.if(k.thread.eq(0), () => writeOne(partials, index, wordsOf(total.value)));
    });
  },
);

const totalKernel = defineKernel(
  "reduce",
  (k, parameters: { source: Source; length: U32; span: number; conclude: Conclude }) => {
    const { source, length, span, conclude } = parameters;
    const total = foldRange(k, source, wholeRange(spanCount(length, span)));
    k.if(k.thread.eq(0), () => conclude(total, source.reducer, { index: word(0), start: word(0), stride: word(1) }));
  },
);

/** A dtype of that many words. */
export const stateType = (words: number): DType =>
  words === 1 ? u32 : record(Object.fromEntries(range(words).map((index) => [index, u32])));

export function foldArray(
  call: Call,
  input: DeviceArray,
  extent: Extent,
  { reducer, stateWords, cost, conclude }: Fold,
): void {
  const sourceOf = (array: DeviceArray) => ({
    items: reader(array),
    reducer,
    tiling: fitTiling(call, streamTuning(call, "reduce"), [array], { stateWords, cost }),
    inputWords: wordCount(input.dtype),
    arePartials: array !== input,
  });
  let source = sourceOf(input);
  let span = 1;
  const length = lengthOf(extent);
  if (extent.length > SERIAL_SPANS * spanOf(source.tiling)) {
    span = spanOf(source.tiling);
    const partials = call.scratch(stateType(stateWords), Math.ceil(extent.length / span));
    const { groups, repeats } = shareSpans(call, extent, span);
    const { threads, residentGroups } = source.tiling;
    partialsKernel(call, { groups, threads, residentGroups }, { source, length, repeats, partials: writer(partials) });
    source = sourceOf(partials);
  }
  totalKernel(call, { groups: 1, threads: source.tiling.threads }, { source, length, span, conclude });
}
