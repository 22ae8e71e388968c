// The independent lines that a top-k selects from. Its kernels learn where a line lies from here alone.
import { lengthOf, type Extent } from "@upsweep/collective";
import { argument, defineParameter, word, type Parameter, type U32 } from "@upsweep/kernel";

/** One line as a kernel sees it. Its fields are fit to guard barriers where its index is. */
export interface Line {
  readonly index: U32;
  /** Where its items begin in the input. */
  readonly start: U32;
  readonly length: U32;
  /** How far apart its keys are. */
  readonly stride: U32;
  /** Its k, which is no more than its length. */
  readonly wanted: U32;
  /** How many items the lines before it want. */
  readonly output: U32;
}

/** Lines by number. */
export interface LineList {
  readonly count: U32;
  at(index: U32): Line;
}

/** Lines of one length. */
export interface Lines extends LineList {
  /** No line has more items. */
  readonly longest: U32;
  /** Whether the lines are columns, whose neighbours in memory belong to other lines. */
  readonly areColumns: boolean;
  /** Where each line has `pieces` pieces, the line of one of them and its number in that line, in memory's order. */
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
  /** How far apart a line's keys are. */
  readonly stride: number;
  /** The length of all results together. */
  readonly output: Extent;
  readonly lines: Parameter<Lines>;
}

/** Where a line begins in an array of the shape `[outer, length, inner]`. */
export function columnStart(index: U32, length: U32, inner: U32): U32 {
  const column = index.rem(inner);
  return index.sub(column).mul(length).add(column);
}

interface EqualParts {
  count: U32 | undefined;
  length: U32;
  wanted: U32;
  stride: U32 | undefined;
}

const equal = defineParameter((_, { count, length, stride, ...parts }: EqualParts): Lines => {
  const wanted = parts.wanted.min(length);
  const at = (index: U32): Line => ({
    index,
    start: stride === undefined ? index.mul(length) : columnStart(index, length, stride),
    length,
    stride: stride ?? word(1),
    wanted,
    output: index.mul(wanted),
  });
  return {
    count: count ?? word(1),
    longest: length,
    areColumns: stride !== undefined,
    at,
    locate(piece, pieces) {
      const band = stride === undefined ? piece : piece.div(stride);
      const outer = count === undefined ? word(0) : band.div(pieces);
      const index = stride === undefined ? outer : piece.add(outer.sub(band).mul(stride));
      return { line: at(index), piece: band.sub(outer.mul(pieces)) };
    },
  };
});

/** Lines of one length, each giving an equal share of `output`. Only a single line may be counted. */
export function equalLines(count: number, input: Extent, output: Extent, stride = 1): LineSet {
  const [longest, wanted] = [input.length / count, output.length / count];
  return {
    count,
    longest,
    wanted,
    alignment: count === 1 ? 0 : longest,
    stride,
    output,
    lines: equal({
      count: count === 1 ? undefined : argument(count),
      length: lengthOf({ length: longest, deviceCount: input.deviceCount }),
      wanted: argument(wanted),
      stride: stride === 1 ? undefined : argument(stride),
    }),
  };
}
