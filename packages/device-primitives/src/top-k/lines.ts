// The independent lines that a top-k selects from. Its kernels learn where a line lies from here alone.
import { lengthOf, type Extent } from "@upsweep/collective";
import { argument, defineParameter, word, type Parameter, type U32 } from "@upsweep/kernel";

/** One line as a kernel sees it. Its fields are fit to guard barriers where its index is. */
export interface Line {
  readonly index: U32;
  /** Where its items begin in the input. */
  readonly start: U32;
  readonly length: U32;
  /** Its k, which is no more than its length. */
  readonly wanted: U32;
  /** Where its result begins in the output. */
  readonly output: U32;
}

export interface Lines {
  readonly count: U32;
  /** No line has more items. */
  readonly longest: U32;
  at(index: U32): Line;
  /** Where each line has `pieces` pieces, the line of one of them and its number in that line. */
  locate(piece: U32, pieces: U32): { line: Line; piece: U32 };
}

/** What the host knows of the lines. */
export interface LineSet {
  readonly count: number;
  /** No line has more items. */
  readonly longest: number;
  /** No line wants more items. */
  readonly wanted: number;
  /** Every line starts at a multiple of this. */
  readonly alignment: number;
  /** The length of all results together. */
  readonly output: Extent;
  readonly lines: Parameter<Lines>;
}

const rows = defineParameter((_, parts: { count: U32 | undefined; length: U32; wanted: U32 }): Lines => {
  const { count, length } = parts;
  const wanted = parts.wanted.min(length);
  const at = (index: U32): Line => ({ index, start: index.mul(length), length, wanted, output: index.mul(wanted) });
  return {
    count: count ?? word(1),
    longest: length,
    at,
    locate(piece, pieces) {
      const index = count === undefined ? word(0) : piece.div(pieces);
      return { line: at(index), piece: piece.sub(index.mul(pieces)) };
    },
  };
});

/** Lines of one length that follow each other, each giving an equal share of `output`. Only one may be counted. */
export function equalLines(count: number, input: Extent, output: Extent): LineSet {
  const [longest, wanted] = [input.length / count, output.length / count];
  const length = lengthOf({ length: longest, deviceCount: input.deviceCount });
  return {
    count,
    longest,
    wanted,
    alignment: count === 1 ? 0 : longest,
    output,
    lines: rows({ count: count === 1 ? undefined : argument(count), length, wanted: argument(wanted) }),
  };
}
