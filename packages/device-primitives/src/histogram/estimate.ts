// Fits `source * scale + offset` in f32 to even bins, and bounds its error however a device rounds, fuses or flushes.
import { encodeWords, f32, itemAt, type ScalarType } from "@upsweep/core";
import { argument, type PassedFields } from "@upsweep/kernel";
import type { Estimate } from "./binner.ts";
import { bitLength, ordinalType, valueAt } from "./ordinals.ts";

/** The least or the greatest value that is counted, and its place in bins from the start of the least one's bin. */
export interface End {
  readonly ordinal: bigint;
  readonly place: number;
}

/** From 2^23 to 2^24 an f32's bits rise by one with each whole number. Places take 2^22 of those, with room around. */
const ORIGIN = 2 ** 23 + 2 ** 21;
const PLACE_BITS = 22;
const MOST_ERROR = 2 ** 20;

const bitsOf = (value: number): number => itemAt(encodeWords(f32, value, "The estimate"), 0);

/** The floats that a kernel starts from at the two ends. Evenly spaced values give it their distance, which is finer. */
function sourcesOf(dtype: ScalarType, first: bigint, last: bigint): { lead?: number; from: number; to: number } {
  const fractionBits = BigInt(dtype.fractionBits);
  if (dtype.kind !== "float" || first >> fractionBits === last >> fractionBits) {
    const spanBits = Math.max(bitLength(last - first), 1);
    return { lead: 8 * ordinalType(dtype).bytes - spanBits, from: 1, to: 1 + Number(last - first) / 2 ** spanBits };
  }
  const numberAt = (ordinal: bigint): number => {
    const { mantissa, exponent } = valueAt(dtype, ordinal);
    return Number(mantissa) * 2 ** exponent;
  };
  return { from: numberAt(first), to: numberAt(last) };
}

/** An estimate for `bins` bins, or none where f32 cannot give a useful one. */
export function fitEstimate(
  dtype: ScalarType,
  first: End,
  last: End,
  bins: number,
): PassedFields<Estimate> | undefined {
  const { lead, from, to } = sourcesOf(dtype, first.ordinal, last.ordinal);
  const fractionBits = PLACE_BITS - Math.ceil(Math.log2(bins));
  const scale = ((last.place - first.place) * 2 ** fractionBits) / (to - from);
  const offset = ORIGIN + first.place * 2 ** fractionBits - from * scale;
  const largest = Math.max(Math.abs(from), Math.abs(to));

  // The source, the scale and their product are off by 5 parts in 2^24 at most, the offset by one, and the sum by 1.
  const rounding = largest * scale * 2 ** -21 + Math.abs(offset) * 2 ** -24 + 1;
  const flushing = (largest + scale) * 2 ** -126;
  const error = Math.ceil(rounding + flushing + 2 ** -8);
  if (!(error < MOST_ERROR && Math.max(largest, scale) < 2 ** 127)) return undefined;

  const grain = 2 ** Math.max(-fractionBits, 0);
  return {
    lead: lead === undefined ? undefined : argument(lead),
    scale: argument(bitsOf(scale)),
    offset: argument(bitsOf(offset)),
    grain: argument(grain),
    bias: argument(Math.imul(error - bitsOf(ORIGIN), grain) >>> 0),
    fractionBits: argument(Math.max(fractionBits, 0)),
    margin: argument(2 * error * grain),
  };
}
