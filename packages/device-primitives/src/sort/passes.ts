// Radix sort from the lowest digit up, one pass through memory for each.
import { range, reader, writer, type RadixKey } from "@upsweep/collective";
import type { Call, DeviceArray } from "@upsweep/core";
import { argument, storageWords } from "@upsweep/kernel";
import { zeroedScratch } from "../engine/clear.ts";
import { shareSpans } from "../engine/tile-loop.ts";
import type { RadixTuning } from "../tuning.ts";
import { BINS, placesOf } from "./digits.ts";
import { payloadReader, type Payload, type SortJob } from "./job.ts";
import { passKernel } from "./pass.ts";
import { planPasses } from "./plan.ts";

/** The arrays that passes write when they do not write the result. They may be the inputs if the passes are odd. */
export interface Spares {
  readonly keys: DeviceArray;
  readonly values: DeviceArray | undefined;
}

/** The buffers that a pass binds beside its keys and values: the plans and the look-back's scratch. */
export const PASS_BUFFERS = 2;

/** The first pass reads the inputs and the last writes the result, which may be the inputs if the passes are even. */
export function sortByPasses(call: Call, job: SortJob, key: RadixKey, tuning: RadixTuning, spares?: Spares): void {
  const { extent, keys, values } = job;
  const places = placesOf(key);
  const { threads, residentGroups } = tuning;
  const span = threads * tuning.items;
  const { groups, repeats } = shareSpans(call, extent, span);

  // The digit counts, then one ticket counter for each pass, then the look-back's slots, on a line of their own.
  const [ticketsAt, slotsAt] = [places * BINS, (places + 1) * BINS];
  const scratch = zeroedScratch(call, slotsAt, { extent, span, wordsPerSpan: BINS });
  const plans = storageWords(planPasses(call, keys, extent, key, scratch), "read");
  const [tickets, slots] = [
    storageWords(scratch.slice(ticketsAt), "write"),
    storageWords(scratch.slice(slotsAt), "write"),
  ];

  const spareFor = ({ dtype }: DeviceArray, result: DeviceArray): DeviceArray =>
    places === 1 ? result : call.scratch(dtype, extent.length);
  const lastKeys = job.sortedKeys ?? call.scratch(keys.dtype, extent.length);
  const spareKeys = spares?.keys ?? spareFor(keys, lastKeys);
  const spareValues = values && (spares?.values ?? spareFor(values.target, values.target));

  let from: { keys: DeviceArray; values: Payload | undefined } = { keys, values: values?.source };
  for (const pass of range(places)) {
    const to =
      (places - pass) % 2 === 1 ? { keys: lastKeys, values: values?.target } : { keys: spareKeys, values: spareValues };
    passKernel(
      call,
      { groups, threads, residentGroups },
      {
        keys: { source: reader(from.keys), target: writer(to.keys) },
        values:
          from.values === undefined
            ? undefined
            : to.values && { source: payloadReader(from.values), target: writer(to.values) },
        encoder: key.encoder,
        keepKeys: argument(Number(job.sortedKeys !== undefined || pass < places - 1)),
        pass: argument(pass),
        plans,
        tickets,
        slots,
        tuning,
        repeats,
      },
    );
    from = to;
  }
}
