// Packs a zip or a lazy array into one buffer, and a zip back, in as many launches as the limit on bindings needs.
import {
  fieldOf,
  lengthOf,
  range,
  reader,
  readOne,
  writeOne,
  writer,
  type Extent,
  type Reader,
  type Writer,
} from "@upsweep/collective";
import { DeviceArray, itemAt, wordCount, type Call } from "@upsweep/core";
import { argument, defineKernel, storageWords, type U32, type Words } from "@upsweep/kernel";
import { zeroWords } from "./clear.ts";
import { copy } from "./copy.ts";
import { forEachItem, itemGrid } from "./tile-loop.ts";

/** One field of every record in a packed array. */
interface Field {
  packed: Words;
  length: U32;
  strideWords: U32;
  firstWord: U32;
  /** Where a narrow field starts in its word. */
  byte: number;
}

const packKernel = defineKernel("packColumn", (k, { column, field }: { column: Reader; field: Field }) => {
  forEachItem(k, field.length, (index) => {
    const words = field.packed.from(index.mul(field.strideWords).add(field.firstWord));
    readOne(column, index).forEach((bits, at) => words.store(at, words.load(at).or(bits.shl(8 * field.byte))));
  });
});

const unpackKernel = defineKernel("unpackColumn", (k, { column, field }: { column: Writer; field: Field }) => {
  forEachItem(k, field.length, (index) => {
    const words = field.packed.from(index.mul(field.strideWords).add(field.firstWord));
    const raw = range(wordCount(column.dtype)).map((at) => words.load(at));
    writeOne(column, index, fieldOf(raw, { name: "", dtype: column.dtype, offset: field.byte }));
  });
});

function leafColumns(array: DeviceArray, offset = 0): { column: DeviceArray; offset: number }[] {
  const { source, dtype } = array;
  if (source.kind !== "zip" || dtype.kind !== "record") return [{ column: array, offset }];
  return source.columns.flatMap((column, index) => leafColumns(column, offset + itemAt(dtype.members, index).offset));
}

function fieldAt(packed: DeviceArray, extent: Extent, offset: number, access: "read" | "write") {
  const strideWords = argument(wordCount(packed.dtype));
  return {
    packed: storageWords(packed, access),
    length: lengthOf(extent),
    strideWords,
    firstWord: argument(offset >> 2),
    byte: offset % 4,
  };
}

/** A lazy array that one kernel can bind beside a target and a count, with its parts packed if need be. */
export function bindable(call: Call, extent: Extent, array: DeviceArray): DeviceArray {
  const { source } = array;
  const spare = call.capabilities.maxBindings - 2;
  if (source.kind !== "lazy" || array.bufferCount <= spare) return array;
  const columns = source.columns.map((column) => (column.bufferCount > 1 ? packColumns(call, extent, column) : column));
  const { recipe } = source;
  const packed = columns.length + recipe.bufferCount > spare ? recipe.packed?.(call) : undefined;
  return new DeviceArray(call.device, array.dtype, [array.length], { ...source, columns, recipe: packed ?? recipe });
}

/** The items of any array in one scratch buffer. */
export function packColumns(call: Call, extent: Extent, array: DeviceArray): DeviceArray {
  const packed = call.scratch(array.dtype, array.length);
  if (array.source.kind !== "zip") {
    copy(call, extent, bindable(call, extent, array), packed);
    return packed;
  }
  zeroWords(call, packed, 0, { extent, span: 1, wordsPerSpan: wordCount(packed.dtype) });
  for (const { column, offset } of leafColumns(array)) {
    packKernel(call, itemGrid(call, extent.length), {
      column: reader(bindable(call, extent, column)),
      field: fieldAt(packed, extent, offset, "write"),
    });
  }
  return packed;
}

/** Copies packed records to the columns of a zip. */
export function unpackColumns(call: Call, extent: Extent, packed: DeviceArray, zipped: DeviceArray): void {
  for (const { column, offset } of leafColumns(zipped)) {
    unpackKernel(call, itemGrid(call, extent.length), {
      column: writer(column),
      field: fieldAt(packed, extent, offset, "read"),
    });
  }
}
