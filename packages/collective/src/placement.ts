// Where a buffer's items lie in its words, and how widely a run of them can be accessed.
import { itemAt, type DeviceArray } from "@upsweep/core";
import { readArgument, Words, type Site, type U32 } from "@upsweep/kernel";

export interface Placement {
  readonly words: Words;
  readonly bytes: number;
  /** An item's index in the whole buffer. */
  absolute(index: U32): U32;
  /** The word in which an item starts. */
  firstWord(index: U32): U32;
  /** The words that one access can cover in a run of `count` items: 4, 2, 1, or less where the run splits words. */
  width(count: number): number;
}

const QUAD_BYTES = 16;

/** The largest power of two, up to a quad's bytes, that divides `bytes`. */
const alignmentOf = (bytes: number): number => (bytes % QUAD_BYTES === 0 ? QUAD_BYTES : bytes & -bytes);

/** Whether every buffer that an array streams through starts on a four-word boundary, as wide accesses need. */
export function isAligned(array: DeviceArray): boolean {
  const { source, dtype } = array;
  return source.kind === "buffer" ? (source.offset * dtype.bytes) % QUAD_BYTES === 0 : source.columns.every(isAligned);
}

/** The fewest consecutive items of an array that fill whole wide accesses in each of its buffers. */
export function wideRun({ source, dtype }: DeviceArray): number {
  return source.kind === "buffer" ? QUAD_BYTES / alignmentOf(dtype.bytes) : Math.max(1, ...source.columns.map(wideRun));
}

/** Binds an array that lies in one buffer. */
export function bindPlacement(site: Site, name: string, array: DeviceArray, writable: boolean): () => Placement {
  const { bytes } = array.dtype;
  const { storage, begin } = itemAt(array.regions(), 0);
  const aligned = begin % QUAD_BYTES === 0;
  if (writable) site.call.writes(array);
  else site.call.reads(array);
  site.vary(array.dtype.name);
  site.vary(aligned);
  const binding = site.buffer(name, storage, writable);
  const offsetArgument = site.argument(begin / bytes);
  return () => {
    const offset = readArgument(offsetArgument);
    const absolute = (index: U32): U32 => index.add(offset);
    return {
      words: new Words({ space: "storage", index: binding }),
      bytes,
      absolute,
      firstWord: (index) => (bytes >= 4 ? absolute(index).mul(bytes / 4) : absolute(index).shr(Math.log2(4 / bytes))),
      width: (count) => alignmentOf(aligned ? count * bytes : bytes) / 4,
    };
  };
}

/** 0, 1 and so on, below `count`. */
export function range(count: number): number[] {
  // Array.from takes ten times as long, and warm calls use this.
  const numbers: number[] = [];
  while (numbers.length + 1 <= count) numbers.push(numbers.length);
  return numbers;
}
