import { reader, writer } from "@upsweep/collective";
import { checkOptions, DeviceArray, runCall, u32, type DType, type IndexArray } from "@upsweep/core";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { checkOneAxis, commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { checkIntegers, checkWholeNumber, type IntegerArray } from "../engine/whole-number.ts";
import { expandKernel } from "./expand.ts";
import { planExpansion } from "./plan-expansion.ts";

/** Decoded items, each with the index of its run and its place in that run. They share one count. */
export type DecodedRuns<D extends DType> = {
  readonly values: DeviceArray<D>;
  readonly runs: IndexArray;
  readonly places: IndexArray;
};

/** `Out` is the form of the result. */
export interface RunLengthDecodeOptions<Out> {
  /** The most items that the result can have. Lengths that add up to more reject the read. */
  readonly capacity: number;
  /** Also gives each item's run and its place in it. */
  readonly withRuns?: boolean | undefined;
  /** Where to write the result: as long as the capacity. Items past the count are left as they are. */
  readonly out?: Out | undefined;
}

/** The buffers that decoding binds beside its arrays: the runs' ends, each span's first run, and the count. */
const DECODE_BUFFERS = 3;

/** Each value as many times as its length says, which may be 0. The count stays on the device. */
export function runLengthDecode<D extends DType>(
  values: DeviceArray<D>,
  lengths: IntegerArray,
  options: RunLengthDecodeOptions<Outs<DecodedRuns<D>>> & { readonly withRuns: true },
): DecodedRuns<D>;
export function runLengthDecode<D extends DType>(
  values: DeviceArray<D>,
  lengths: IntegerArray,
  options: RunLengthDecodeOptions<DeviceArray<D>> & { readonly withRuns?: false | undefined },
): DeviceArray<D>;
export function runLengthDecode(
  values: DeviceArray,
  lengths: IntegerArray,
  options: Partial<RunLengthDecodeOptions<DeviceArray | Outs<DecodedRuns<DType>>>> = {},
): DeviceArray | Outs<DecodedRuns<DType>> {
  checkOptions("runLengthDecode", options, { capacity: "any", withRuns: "boolean", out: "object" });
  return runCall("runLengthDecode", { values, lengths }, (call) => {
    const { capacity, withRuns = false, out } = options;
    checkWholeNumber(call, "the option capacity", capacity);
    checkIntegers(call, "lengths", lengths);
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
      const targets = Object.values(to).filter((array) => array !== undefined);
      const { grid, expansion } = planExpansion(call, extent, from.lengths, decoded, targets);
      expandKernel(call, grid, {
        ...expansion,
        values: reader(from.values),
        output: { values: writer(to.values), runs: to.runs && writer(to.runs), places: to.places && writer(to.places) },
      });
    });
    return withRuns ? outputs : outputs.values;
  });
}
