import { lengthOf, reader, writer } from "@upsweep/collective";
import {
  checkOptions,
  DeviceArray,
  runCall,
  u32,
  UpsweepError,
  type Call,
  type DType,
  type IndexArray,
  type ScalarType,
} from "@upsweep/core";
import { storageWords } from "@upsweep/kernel";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { checkOneAxis, commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { shareSpans } from "../engine/tile-loop.ts";
import { fitTiling, spanOf, type Tiling } from "../engine/tiling.ts";
import { streamTuning } from "../tuning.ts";
import { expandKernel } from "./expand.ts";
import { locateRuns, runEnds } from "./run-ends.ts";
import { checkWholeNumber } from "../engine/whole-number.ts";

/** Decoded items, each with the index of its run and its place in that run. They share one count. */
export interface DecodedRuns<D extends DType> {
  readonly values: DeviceArray<D>;
  readonly runs: IndexArray;
  readonly places: IndexArray;
}

/** `Out` is the form of the result. */
export interface RunLengthDecodeOptions<Out> {
  /** The most items that the result can have. Lengths that add up to more reject the read. */
  readonly capacity: number;
  /** Also gives each item's run and its place in it. */
  readonly withRuns?: boolean | undefined;
  /** Where to write the result: as long as the capacity. Items past the count are left as they are. */
  readonly out?: Out | undefined;
}

type Lengths = DeviceArray<ScalarType<"u8" | "u16" | "u32" | "u64" | "i8" | "i16" | "i32" | "i64">>;

/** The buffers that decoding binds beside its arrays: the runs' ends, each span's first run, and the count. */
const DECODE_BUFFERS = 3;

/** Each value as many times as its length says, which may be 0. The count stays on the device. */
export function runLengthDecode<D extends DType>(
  values: DeviceArray<D>,
  lengths: Lengths,
  options: RunLengthDecodeOptions<Outs<DecodedRuns<D>>> & { readonly withRuns: true },
): DecodedRuns<D>;
export function runLengthDecode<D extends DType>(
  values: DeviceArray<D>,
  lengths: Lengths,
  options: RunLengthDecodeOptions<DeviceArray<D>> & { readonly withRuns?: false | undefined },
): DeviceArray<D>;
export function runLengthDecode(
  values: DeviceArray,
  lengths: Lengths,
  options: Partial<RunLengthDecodeOptions<DeviceArray | Outs<DecodedRuns<DType>>>> = {},
): DeviceArray | Outs<DecodedRuns<DType>> {
  checkOptions("runLengthDecode", options, { capacity: "any", withRuns: "boolean", out: "object" });
  return runCall("runLengthDecode", { values, lengths }, (call) => {
    const { capacity, withRuns = false, out } = options;
    checkWholeNumber(call, "the option capacity", capacity);
    checkLengths(call, lengths.dtype);
    if (withRuns) checkOuts(call, out, ["values", "runs", "places"]);
    else if (out !== undefined) call.check("out", out);
    const outs = out instanceof DeviceArray ? { values: out } : out;
    const extent = commonExtent(call, { values, lengths });
    checkOneAxis(call, values);

    const decoded = { length: capacity, deviceCount: call.count() };
    const target = <D extends DType>(role: string, given: DeviceArray<D> | undefined, dtype: D) =>
      destination(call, withRuns ? `out.${role}` : "out", given, dtype, [capacity], decoded.deviceCount);
    const outputs = {
      values: target("values", outs?.values, values.dtype),
      runs: withRuns ? target("runs", outs?.runs, u32) : undefined,
      places: withRuns ? target("places", outs?.places, u32) : undefined,
    };
    staged(call, { inputs: { values, lengths }, extent, outputs, otherBuffers: DECODE_BUFFERS }, (from, to) => {
      const tiling = decodeTiling(
        call,
        Object.values(to).filter((array) => array !== undefined),
      );
      const ends = runEnds(call, extent, from.lengths);
      const firstRuns = locateRuns(call, extent, ends, decoded, spanOf(tiling));
      const { groups, repeats } = shareSpans(call, decoded, spanOf(tiling));
      const { threads, residentGroups } = tiling;
      expandKernel(
        call,
        { groups, threads, residentGroups },
        {
          values: reader(from.values),
          ends: storageWords(ends, "read"),
          firstRuns: storageWords(firstRuns, "read"),
          length: lengthOf(decoded),
          output: {
            values: writer(to.values),
            runs: to.runs && writer(to.runs),
            places: to.places && writer(to.places),
          },
          tiling,
          repeats,
        },
      );
    });
    return withRuns ? outputs : outputs.values;
  });
}

function checkLengths(call: Call, { kind, name }: DType): void {
  if (kind === "signed" || kind === "unsigned") return;
  throw new UpsweepError("dtype", `${call.name}: lengths is ${name}, but must hold integers. Convert it with map.`);
}

function decodeTiling(call: Call, outputs: readonly DeviceArray[]): Tiling {
  const tuning = streamTuning(call, "decode");
  if (tuning.threads === 1) return fitTiling(call, tuning, outputs);
  // A tile's marks take a word of workgroup memory for each item, and one more for every 32.
  const mostItems = ((call.capabilities.workgroupBytes / 4) * 32) / 33 / tuning.threads;
  return fitTiling(call, { ...tuning, rounds: 1 }, outputs, { mostItems });
}
