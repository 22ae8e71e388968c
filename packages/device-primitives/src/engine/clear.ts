import { lengthOf, type Extent } from "@upsweep/collective";
import { u32, type Call, type DeviceArray, type IndexArray } from "@upsweep/core";
import { argument, defineKernel, storageWords, type U32, type Words } from "@upsweep/kernel";
import { forEachItem, itemGrid, spanCount } from "./tile-loop.ts";

/** Scratch that has some words of its own, then some for each span of an extent. */
export interface SpanWords {
  readonly extent: Extent;
  readonly span: number;
  readonly wordsPerSpan: number;
}

interface ClearParameters {
  words: Words;
  fixed: U32;
  length: U32;
  span: U32;
  wordsPerSpan: U32;
}

const clearKernel = defineKernel("clear", (k, { words, fixed, length, span, wordsPerSpan }: ClearParameters) => {
  forEachItem(k, spanCount(length, span).mul(wordsPerSpan).add(fixed), (index) => words.store(index, 0));
});

const NO_SPANS: SpanWords = { extent: { length: 0, deviceCount: undefined }, span: 1, wordsPerSpan: 0 };

const capacityOf = (fixed: number, { extent, span, wordsPerSpan }: SpanWords): number =>
  fixed + Math.ceil(extent.length / span) * wordsPerSpan;

/** Zeroes an array's first words: `fixed` of them, then those of as many spans as the extent turns out to have. */
export function zeroWords(call: Call, array: DeviceArray, fixed: number, perSpan = NO_SPANS): void {
  clearKernel(call, itemGrid(call, capacityOf(fixed, perSpan)), {
    words: storageWords(array, "write"),
    fixed: argument(fixed),
    length: lengthOf(perSpan.extent),
    span: argument(perSpan.span),
    wordsPerSpan: argument(perSpan.wordsPerSpan),
  });
}

/** Scratch that {@link zeroWords} has cleared. */
export function zeroedScratch(call: Call, fixed: number, perSpan = NO_SPANS): IndexArray {
  const scratch = call.scratch(u32, capacityOf(fixed, perSpan));
  zeroWords(call, scratch, fixed, perSpan);
  return scratch;
}
