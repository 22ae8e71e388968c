// Radix sort from the lowest digit up, one pass through memory for each.
import { range, writer, type RadixKey, type Reader } from "@upsweep/collective";
import type { Call, DeviceArray, IndexArray } from "@upsweep/core";
import { argument, storageWords, type Parameter } from "@upsweep/kernel";
import { zeroedScratch } from "../engine/clear.ts";
import { shareSpans, type Sharing } from "../engine/tile-loop.ts";
import type { RadixTuning } from "../tuning.ts";
import { BINS, placesOf } from "./digits.ts";
import { keyTypeOf, payloadReader, resultOf, type LineJob, type Payload, type SortJob, type Spares } from "./job.ts";
import { linePlanner } from "./line-counts.ts";
import { passKernel } from "./pass.ts";
import { passPlan, planPasses, type PassPlan } from "./plan.ts";
import type { LongLines } from "./tiled-ranges.ts";

/** The buffers that a pass binds beside its keys and values: the plans and the look-back's scratch. */
export const PASS_BUFFERS = 2;

/** How the passes of one sort share their tiles and learn where digits go. */
interface Schedule extends Sharing {
  /** Zeroed: a ticket counter for each pass, and from the word BINS on the look-back's slots. */
  readonly scratch: IndexArray;
  /** May launch kernels, so it is called just before each pass. */
  planOf(pass: number, keys: Parameter<Reader>): Parameter<PassPlan>;
}

/**
 * The first pass reads the inputs and the last writes the result. If the passes are even the result may be the inputs,
 * and otherwise the spares may.
 */
export function sortByPasses(call: Call, job: SortJob, key: RadixKey, tuning: RadixTuning, spares?: Spares): void {
  const { extent, keys } = job;
  const size = tuning.threads * tuning.items;
  const countWords = placesOf(key) * BINS;
  const scratch = zeroedScratch(call, countWords + BINS, { extent, span: size, wordsPerSpan: BINS });
  const plans = storageWords(planPasses(call, keys, extent, key, scratch), "read");
  const planOf = (pass: number) => passPlan({ plans, pass: argument(pass), size });
  const schedule = { ...shareSpans(call, extent, size), scratch: scratch.slice(countWords), planOf };
  runPasses(call, job, key, tuning, schedule, spares);
}

/** Like {@link sortByPasses}, for each of many lines by itself. It binds one buffer more. */
export function sortLinesByPasses(
  call: Call,
  job: LineJob,
  key: RadixKey,
  tuning: RadixTuning,
  lines: LongLines,
  spares?: Spares,
): void {
  const tiled = lines.cut(tuning.threads * tuning.items);
  const scratch = zeroedScratch(call, BINS, { extent: tiled.tiles, span: 1, wordsPerSpan: BINS });
  const bytes = job.extent.length * (keyTypeOf(job).bytes + (job.values?.target.dtype.bytes ?? 0));
  const planOf = linePlanner(call, key, lines, tiled, { bytes, threads: tuning.threads });
  runPasses(call, job, key, tuning, { ...tiled, scratch, planOf }, spares);
}

function runPasses(
  call: Call,
  job: LineJob,
  key: RadixKey,
  tuning: RadixTuning,
  schedule: Schedule,
  spares?: Spares,
): void {
  const { extent, keys, values } = job;
  const { groups, repeats, scratch } = schedule;
  const { threads, residentGroups } = tuning;
  const places = placesOf(key);
  const [tickets, slots] = [storageWords(scratch, "write"), storageWords(scratch.slice(BINS), "write")];

  const spareFor = (result: DeviceArray): DeviceArray =>
    places === 1 ? result : call.scratch(result.dtype, extent.length);
  const lastKeys = resultOf(call, job).keys;
  const spareKeys = spares?.keys ?? spareFor(lastKeys);
  const spareValues = values && (spares?.values ?? spareFor(values.target));

  let from: { keys: Payload; values: Payload | undefined } = { keys, values: values?.source };
  for (const pass of range(places)) {
    const to =
      (places - pass) % 2 === 1 ? { keys: lastKeys, values: values?.target } : { keys: spareKeys, values: spareValues };
    passKernel(
      call,
      { groups, threads, residentGroups },
      {
        keys: { source: payloadReader(from.keys), target: writer(to.keys) },
        values:
          from.values === undefined
            ? undefined
            : to.values && { source: payloadReader(from.values), target: writer(to.values) },
        encoder: key.encoder,
        keepKeys: argument(Number(job.sortedKeys !== undefined || pass < places - 1)),
        pass: argument(pass),
        plan: schedule.planOf(pass, payloadReader(from.keys)),
        relative: pass === 0 && values?.relative === true,
        tickets,
        slots,
        tuning,
        repeats,
      },
    );
    from = to;
  }
}
