// Ways to split a workload's items into segments and matrices.
import { u32 } from "upsweep";
import { input, type Input } from "./inputs.ts";

/** The offsets of segments that cover a workload. */
export type Offsets = Input<typeof u32, Uint32Array>;

function offsetsOf(lengthOf: (segment: number, items: number) => number): Offsets {
  return input(u32, ({ length }) => {
    const ends = [0];
    for (let end = 0; end < length;) ends.push((end = Math.min(length, end + lengthOf(ends.length - 1, length))));
    return Uint32Array.from(ends);
  });
}

/** By the name that ends their rows' names. */
export const SEGMENTS = {
  len32: offsetsOf(() => 32),
  len1024: offsetsOf(() => 1024),
  len65536: offsetsOf(() => 65536),
  // A length passes x with a chance of 4 / x, so each octave holds about as many items.
  "power-law": offsetsOf((segment, items) => {
    const chance = ((Math.imul(segment + 1, 0x9e3779b1) >>> 0) + 1) / 2 ** 32;
    return Math.min(Math.floor(4 / chance), Math.ceil(items / 16));
  }),
  "one-half": offsetsOf((segment, items) => (segment === 0 ? Math.ceil(items / 2) : 32)),
};

/** The shape of a matrix that holds at most this many items. */
export type Matrix = (items: number) => [rows: number, columns: number];

/** A matrix with `extent` along the axis `fixed`, and along the other as many as the items fill, up to `most`. */
export function matrixOf(fixed: 0 | 1, extent: number, most = Infinity): Matrix {
  return (items) => {
    const given = Math.min(extent, items);
    const other = Math.min(Math.floor(items / given), most);
    return fixed === 0 ? [given, other] : [other, given];
  };
}
