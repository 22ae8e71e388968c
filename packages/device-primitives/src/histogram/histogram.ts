// The public histogram.
import { scalarTypesOf } from "@upsweep/collective";
import {
  checkOptions,
  describeValue,
  DeviceArray,
  itemAt,
  runCall,
  u32,
  UpsweepError,
  type Call,
  type IndexArray,
  type OptionTypes,
  type ScalarType,
} from "@upsweep/core";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import type { Binning } from "./binner.ts";
import { countBins } from "./count.ts";
import { evenBinning } from "./even.ts";
import { binsBetween, deviceBinning, hostBinning, type Edges } from "./explicit.ts";
import type { Bound } from "./ordinals.ts";
import { prepareBins } from "./prepare.ts";

/** Either `bins` and `range`, or `edges`. */
export type HistogramOptions = {
  /** Counts item i in row `i % channels` of a result of the shape `[channels, bins]`. */
  readonly channels?: number | undefined;
  /** Where to write the counts. */
  readonly out?: IndexArray | undefined;
} & (
  | {
      /** The number of bins, which all have one width. */
      readonly bins: number;
      /** The bins cover `low <= item < high`. */
      readonly range: readonly [low: Bound, high: Bound];
      readonly edges?: undefined;
    }
  | {
      /** Ascending. Bin i holds `edges[i] <= item < edges[i + 1]`. A device array must have the items' type. */
      readonly edges: Edges;
      readonly bins?: undefined;
      readonly range?: undefined;
    }
);

const HISTOGRAM_OPTIONS: OptionTypes<HistogramOptions> = {
  bins: "any",
  range: "any",
  edges: "object",
  channels: "any",
  out: "object",
};

/** The table of edges, and the input's count. */
const OTHER_BUFFERS = 2;

function checkPositive(call: Call, role: string, value: unknown): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 1) return value;
  throw new UpsweepError(
    "argument",
    `${call.name}: the option ${role} must be a whole number from 1 up, not ${describeValue(value)}.`,
  );
}

function binCountOf(call: Call, { bins, range, edges }: HistogramOptions): number {
  if ((edges === undefined) === (bins === undefined && range === undefined))
    throw new UpsweepError("argument", `${call.name}: pass either { bins, range } or { edges }.`);
  return edges === undefined ? checkPositive(call, "bins", bins) : binsBetween(call, edges);
}

/** The type of the scalars, and the result's axes before that of the bins. */
function rowsOf(call: Call, { dtype, length }: DeviceArray, channels: number | undefined): [ScalarType, number[]] {
  if (dtype.kind !== "record") {
    if (channels === undefined) return [dtype, []];
    if (length % checkPositive(call, "channels", channels) === 0) return [dtype, [channels]];
    throw new UpsweepError(
      "shape",
      `${call.name}: ${length} items do not fill ${channels} channels equally. Pass a multiple of ${channels} items.`,
    );
  }
  if (channels !== undefined)
    throw new UpsweepError("argument", `${call.name}: a record's fields are its channels. Leave out channels.`);
  const fields = scalarTypesOf(dtype);
  if (new Set(fields).size === 1) return [itemAt(fields, 0), [fields.length]];
  throw new UpsweepError(
    "dtype",
    `${call.name}: the fields of ${dtype.name} differ in type. Count each type's fields in a call of its own.`,
  );
}

/**
 * How many items fall in each bin. Bins are half-open, and no rounding moves an item to another one. Items outside
 * them, and NaN, are dropped. A record or zip whose fields have one type gives a row of counts for each field.
 */
export function histogram(x: DeviceArray, options: HistogramOptions): IndexArray {
  checkOptions("histogram", options, HISTOGRAM_OPTIONS);
  const uploads: DeviceArray[] = [];
  const binningOf = (call: Call, dtype: ScalarType, bins: number): Binning | undefined => {
    const { range, edges } = options;
    if (edges === undefined) return evenBinning(call, dtype, bins, range);
    return edges instanceof DeviceArray ? deviceBinning(call, dtype, edges) : hostBinning(call, dtype, edges, uploads);
  };
  try {
    return runCall("histogram", { x }, (call) => {
      const [bins, [dtype, rows]] = [binCountOf(call, options), rowsOf(call, x, options.channels)];
      const result = destination(call, "out", options.out, u32, [...rows, bins]);
      const [binning, extent] = [binningOf(call, dtype, bins), commonExtent(call, { x })];
      if (extent.deviceCount !== undefined) call.reads(extent.deviceCount.cell);
      staged(
        call,
        { inputs: { source: x }, extent, outputs: { counts: result }, otherBuffers: OTHER_BUFFERS },
        ({ source }, { counts }) => {
          call.reads(source);
          prepareBins(call, counts, binning?.table);
          if (binning) countBins(call, { source, extent, counts, bins, channels: options.channels ?? 1 }, binning);
        },
      );
      return result;
    });
  } finally {
    for (const upload of uploads) upload.dispose();
  }
}
