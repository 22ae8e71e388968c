// How a kernel learns where each segment, or each contiguous line, lies.
import type { TileRange } from "@upsweep/block-primitives";
import { argument, defineParameter, select, type Parameter, type U32, type Words } from "@upsweep/kernel";

/** Ranges that lie inside the array. All of it is fit to guard barriers, `at` where its index is. */
export interface Ranges {
  /** How many there are. It is 0 once the segments have been refused. */
  readonly count: U32;
  /** How many items the array has. */
  readonly length: U32;
  /** Safe for any index: from `count` on, ranges are empty. */
  at(index: U32): TileRange;
}

/** The words at the start of a table of segments. */
export const TABLE = { refused: 0, count: 1, length: 2, counters: 4, header: 8 } as const;

/** A checked copy of the segments: a header, and where the begins and the ends lie. */
export interface Table {
  readonly words: Words;
  readonly begins: U32;
  readonly ends: U32;
}

export const tableRanges = defineParameter((_, { words, begins, ends }: Table): Ranges => {
  const count = select(words.load(TABLE.refused).eq(0), words.load(TABLE.count), 0);
  return {
    count,
    length: words.load(TABLE.length),
    at(index) {
      const exists = index.lt(count);
      const place = select(exists, index, 0);
      const [start, end] = [words.load(begins.add(place)), words.load(ends.add(place))];
      return { start: select(exists, start, 0), count: select(exists, end.sub(start), 0) };
    },
  };
});

const evenRanges = defineParameter((_, { count, size }: { count: U32; size: U32 }): Ranges => ({
  count,
  length: count.mul(size),
  at: (index) => ({ start: index.min(count).mul(size), count: select(index.lt(count), size, 0) }),
}));

/** `count` rows of `size` items that follow each other. It binds no buffer. */
export function rowRanges(count: number, size: number): Parameter<Ranges> {
  return evenRanges({ count: argument(count), size: argument(size) });
}
