// Bins between edges that the caller lists, on the host or on the device.
import { reader, readOne, type Reader } from "@upsweep/collective";
import { describeValue, DeviceArray, itemAt, sameDType, UpsweepError, type Call, type ScalarType } from "@upsweep/core";
import {
  argument,
  defineParameter,
  fault,
  fromBits,
  select,
  word,
  type Raise,
  type U32,
  type Value,
} from "@upsweep/kernel";
import { edgeAt, insideOf, searchingBinner, type Binning, type Inside } from "./binner.ts";
import { firstOrdinalFrom, ordinalOf, ordinalType, zerosOf, type Bound } from "./ordinals.ts";

/** The edges of bins: one more than there are bins. */
export type Edges = ArrayLike<Bound> | DeviceArray;

/** Checks the form of the option `edges`, and gives the number of bins. */
export function binsBetween(call: Call, edges: Edges): number {
  const isList = edges instanceof DeviceArray || Array.isArray(edges) || ArrayBuffer.isView(edges);
  if (isList && edges.length >= 2) return edges.length - 1;
  throw new UpsweepError(
    "argument",
    `${call.name}: the option edges must be an array of two or more numbers, not ${isList ? `of ${edges.length}` : describeValue(edges)}.`,
  );
}

function notAscending(call: Call, index: number): UpsweepError {
  return new UpsweepError(
    "argument",
    `${call.name}: the edges must be ascending numbers, but edges[${index}] is not above edges[${index - 1}]. Sort them, and remove repeats and NaN.`,
  );
}

/** Gives nothing where the type has no value between the edges. The caller disposes what is added to `uploads`. */
export function hostBinning(
  call: Call,
  dtype: ScalarType,
  bounds: ArrayLike<Bound>,
  uploads: DeviceArray[],
): Binning | undefined {
  const isBound = (bound: unknown): boolean => typeof bound === "number" || typeof bound === "bigint";
  for (let index = 1; index < bounds.length; index++) {
    const [before, own] = [bounds[index - 1] ?? NaN, bounds[index] ?? NaN];
    if (!(isBound(before) && isBound(own) && before < own)) throw notAscending(call, index);
  }
  const ordinals = Array.from(bounds, (bound) => firstOrdinalFrom(dtype, bound));
  const [first, end] = [itemAt(ordinals, 0), itemAt(ordinals, ordinals.length - 1)];
  if (first === end) return undefined;
  const starts = ordinals.slice(0, ordinals.indexOf(end));
  const edges = call.device.array(dtype.bytes === 8 ? BigUint64Array.from(starts) : Uint32Array.from(starts, Number));
  uploads.push(edges);
  const inside = insideOf(call, dtype, first, end - 1n);
  return {
    firstBin: 0,
    binner: searchingBinner({ inside, edges: reader(edges), lastBin: argument(edges.length - 1), estimate: undefined }),
  };
}

const checkedEdges = defineParameter(
  (k, { dtype, given, disordered }: { dtype: ScalarType; given: Reader; disordered: Raise }) =>
    (index: U32): Value => {
      const valueAt = (at: U32): Value => fromBits(dtype, readOne(given, at));
      const edge = valueAt(index);
      k.if(index.ne(0), () => k.if(valueAt(index.sub(1)).lt(edge).not(), () => disordered(index, 0)));
      const [ordinal, zeros] = [ordinalOf(edge), zerosOf(dtype)];
      return select(ordinal.eq(zeros.positive), zeros.negative, ordinal);
    },
);

const betweenEnds = defineParameter((_, { edges, bins }: { edges: Reader; bins: U32 }): Inside => {
  const first = edgeAt(edges, word(0));
  return { first, span: edgeAt(edges, bins).sub(first).sub(1) };
});

/** Edges that do not ascend reject the read. */
export function deviceBinning(call: Call, dtype: ScalarType, given: DeviceArray): Binning {
  call.check("the option edges", given);
  if (!sameDType(given.dtype, dtype)) {
    throw new UpsweepError(
      "dtype",
      `${call.name}: the edges are ${given.dtype.name}, but the items are ${dtype.name}. Upload edges of that type, or pass them as a host array.`,
    );
  }
  if (given.shape.length !== 1 || given.deviceCount !== undefined) {
    throw new UpsweepError(
      "shape",
      `${call.name}: the edges must have one axis, and a length that the host knows. Use reshape, or pass an array without a count.`,
    );
  }
  call.reads(given);
  const [edges, bins] = [call.scratch(ordinalType(dtype), given.length), given.length - 1];
  const inside = betweenEnds({ edges: reader(edges), bins: argument(bins) });
  const disordered = fault((index) => notAscending(call, index));
  return {
    firstBin: 0,
    binner: searchingBinner({ inside, edges: reader(edges), lastBin: argument(bins - 1), estimate: undefined }),
    table: { edges, edgeOf: checkedEdges({ dtype, given: reader(given), disordered }) },
  };
}
