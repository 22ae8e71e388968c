// Bins of one width: an item is in bin floor((item - low) * bins / (high - low)), computed without rounding.
import { reader } from "@upsweep/collective";
import { describeValue, UpsweepError, type Call, type ScalarType } from "@upsweep/core";
import { argument } from "@upsweep/kernel";
import { dividingBinner, insideOf, searchingBinner, type Binning } from "./binner.ts";
import { fitEstimate } from "./estimate.ts";
import { evenEdges, type EvenBins } from "./even-edges.ts";
import { bitLength, exactly, firstOrdinalFrom, inUnits, ordinalType, valueAt, type Bound } from "./ordinals.ts";

const isFinite = (bound: unknown): bound is Bound => typeof bound === "bigint" || Number.isFinite(bound);

function checkRange(call: Call, range: unknown): [Bound, Bound] {
  const [low, high]: unknown[] = Array.isArray(range) && range.length === 2 ? range : [];
  if (isFinite(low) && isFinite(high) && low < high) return [low, high];
  const found = low === undefined ? describeValue(range) : `[${describeValue(low)}, ${describeValue(high)}]`;
  throw new UpsweepError(
    "argument",
    `${call.name}: the option range must be [low, high], both finite and with low < high, not ${found}.`,
  );
}

const FRACTION_BITS = 40;

/** The bin of a value in the range, and how far through that bin it lies. */
function locate(dtype: ScalarType, even: EvenBins, ordinal: bigint): { bin: number; fraction: number } {
  const value = valueAt(dtype, ordinal);
  const unit = Math.min(even.unit, value.exponent);
  const finer = BigInt(even.unit - unit);
  const scaled = ((inUnits(value, unit) - (even.low << finer)) * BigInt(even.bins)) << BigInt(FRACTION_BITS);
  const place = (scaled >> finer) / even.width;
  const fraction = Number(BigInt.asUintN(FRACTION_BITS, place)) / 2 ** FRACTION_BITS;
  return { bin: Number(place >> BigInt(FRACTION_BITS)), fraction };
}

/** Checks the range. Gives nothing where the type has no value in it. */
export function evenBinning(call: Call, dtype: ScalarType, bins: number, range: unknown): Binning | undefined {
  const [lowBound, highBound] = checkRange(call, range);
  const [first, last] = [firstOrdinalFrom(dtype, lowBound), firstOrdinalFrom(dtype, highBound) - 1n];
  if (first > last) return undefined;
  const [low, high] = [exactly(lowBound), exactly(highBound)];
  const unit = Math.min(low.exponent, high.exponent);
  const even = { low: inUnits(low, unit), width: inUnits(high, unit) - inUnits(low, unit), unit, bins };
  const inside = insideOf(call, dtype, first, last);

  const isWhole = dtype.kind !== "float" && unit === 0 && even.width % BigInt(bins) === 0n;
  if (isWhole && valueAt(dtype, first).mantissa === even.low) {
    const width = even.width / BigInt(bins);
    const exponent = bitLength(width) - 1;
    if (width === 1n << BigInt(exponent) && exponent < 8 * ordinalType(dtype).bytes)
      return { firstBin: 0, binner: dividingBinner({ inside, width: argument(exponent), isExponent: true }) };
    if (exponent < 32 && last - first < 2n ** 32n)
      return { firstBin: 0, binner: dividingBinner({ inside, width: argument(Number(width)), isExponent: false }) };
  }

  const [from, to] = [locate(dtype, even, first), locate(dtype, even, last)];
  const lastBin = to.bin - from.bin;
  const edges = call.scratch(ordinalType(dtype), lastBin + 1);
  const estimate = fitEstimate(
    dtype,
    { ordinal: first, place: from.fraction },
    { ordinal: last, place: lastBin + to.fraction },
    lastBin + 1,
  );
  return {
    firstBin: from.bin,
    binner: searchingBinner({ inside, edges: reader(edges), lastBin: argument(lastBin), estimate }),
    table: { edges, edgeOf: evenEdges(dtype, even, from.bin) },
  };
}
