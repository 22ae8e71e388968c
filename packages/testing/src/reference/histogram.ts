// Histograms as the contract states them, in exact arithmetic.
import type { Scalar } from "./scalar-formats.ts";

/** Bins of one width, or their edges. */
export type Bins =
  | { readonly bins: number; readonly range: readonly [Scalar, Scalar] }
  | { readonly edges: readonly Scalar[] };

/** A finite value times 2^1074, which is whole for every f64. */
function scaled(value: Scalar): bigint {
  if (typeof value === "bigint") return value << 1074n;
  const bits = new DataView(Float64Array.of(Math.abs(value)).buffer).getBigUint64(0, true);
  const [field, fraction] = [bits >> 52n, BigInt.asUintN(52, bits)];
  const magnitude = field === 0n ? fraction : (fraction + 2n ** 52n) << (field - 1n);
  return value < 0 ? -magnitude : magnitude;
}

function binOf(item: Scalar, bins: Bins): number {
  if ("edges" in bins) return bins.edges.findIndex((edge) => item < edge) - 1;
  const [low, high] = bins.range;
  if (!(low <= item && item < high)) return -1;
  return Number(((scaled(item) - scaled(low)) * BigInt(bins.bins)) / (scaled(high) - scaled(low)));
}

/** The counts of each channel, one after another. */
export function histogramCounts(items: readonly Scalar[], bins: Bins, channels = 1): Uint32Array {
  const length = "edges" in bins ? bins.edges.length - 1 : bins.bins;
  const counts = new Uint32Array(channels * length);
  items.forEach((item, index) => {
    const bin = binOf(item, bins);
    const at = (index % channels) * length + bin;
    if (bin >= 0) counts[at] = (counts[at] ?? 0) + 1;
  });
  return counts;
}
