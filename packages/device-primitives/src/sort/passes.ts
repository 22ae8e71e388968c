// Radix sort from the lowest digit up, one pass through memory for each. Where the top digits alone cut the keys into
// small buckets, only they get passes, and workgroups finish the buckets.
import { range, writer, type RadixKey, type Reader } from "@upsweep/collective";
import type { Call, IndexArray } from "@upsweep/core";
import { argument, storageWords, type Parameter } from "@upsweep/kernel";
import { zeroedScratch } from "../engine/clear.ts";
import { shareSpans, type Sharing } from "../engine/tile-loop.ts";
import { bucketTuning, type RadixTuning } from "../tuning/radix.ts";
import { findBuckets } from "./buckets/bounds.ts";
import { finishBuckets } from "./buckets/finish.ts";
import { mostTopPasses, planSurvey } from "./buckets/survey.ts";
import { countDigits } from "./digit-counts.ts";
import { BINS, placesOf } from "./digits.ts";
import {
  keyTypeOf,
  payloadReader,
  resultOf,
  sparesFor,
  wordsMoved,
  type LineJob,
  type Payload,
  type SortJob,
  type Spares,
} from "./job.ts";
import { linePlanner } from "./line-counts.ts";
import { passKernel } from "./pass.ts";
import { passCount, passPlan, planPasses, planTable, type PassPlan } from "./plan.ts";
import type { LongLines } from "./tiled-ranges.ts";

/** The buffers that a pass binds beside its keys and values: the plans and the look-back's scratch. */
export const PASS_BUFFERS = 2;

/** How the passes of one sort share their tiles and learn where digits go. */
interface Schedule extends Sharing {
  /** Zeroed: a ticket counter for each pass, and from the word BINS on the look-back's slots. */
  readonly scratch: IndexArray;
  /** Set where passes may leave out low digits on which keys differ. */
  readonly mayCut?: boolean;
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
  const places = placesOf(key);
  const buckets = bucketTuning(call, extent.length, keys.dtype, places, wordsMoved(job));
  const survey = buckets && planSurvey(extent, key, buckets);
  const shape = { places, mostTopPasses: buckets === undefined ? 0 : mostTopPasses(places), survey: survey?.shape };

  const tallyWords = places * BINS + (survey?.words ?? 0);
  const scratch = zeroedScratch(call, tallyWords + BINS, { extent, span: size, wordsPerSpan: BINS });
  // The survey comes first, while its cleared tables are still in the cache.
  survey?.run(call, keys, scratch.slice(places * BINS));
  countDigits(call, keys, extent, key, scratch);
  const table = planPasses(call, extent, shape, scratch, tuning.threads);

  const plans = planTable({ words: storageWords(table, "read"), shape });
  const planOf = (pass: number) => passPlan({ plans, pass: argument(pass), size });
  const schedule = {
    ...shareSpans(call, extent, size, tuning.boundsGrid),
    scratch: scratch.slice(tallyWords),
    planOf,
    mayCut: buckets !== undefined,
  };
  const result = resultOf(call, job);
  const runPass = passRunner(call, job, key, tuning, schedule, result, spares);
  if (buckets === undefined) return range(places).forEach(runPass);

  const passes = range(passCount(shape));
  passes.slice(0, shape.mostTopPasses).forEach(runPass);
  const found = findBuckets(call, { extent, key, result, tuning: buckets }, table, shape);
  passes.slice(shape.mostTopPasses).forEach(runPass);
  finishBuckets(call, found, plans, tuning);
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
  range(placesOf(key)).forEach(
    passRunner(call, job, key, tuning, { ...tiled, scratch, planOf }, resultOf(call, job), spares),
  );
}

/** Gives a function that launches the passes, to be called for each in order. */
function passRunner(
  call: Call,
  job: LineJob,
  key: RadixKey,
  tuning: RadixTuning,
  schedule: Schedule,
  result: Spares,
  spares?: Spares,
): (pass: number) => void {
  const { keys, values } = job;
  const { groups, repeats, scratch } = schedule;
  const { threads, residentGroups } = tuning;
  const places = placesOf(key);
  const [tickets, slots] = [storageWords(scratch, "write"), storageWords(scratch.slice(BINS), "write")];
  const areLoneWords = values === undefined && key.bits <= 32 && key.tiesAreAlike === true;
  const checksKeys = areLoneWords && tuning.method === "atomics" && schedule.mayCut !== true;

  const spare = spares ?? (places === 1 ? result : sparesFor(call, job));

  let from: { keys: Payload; values: Payload | undefined } = { keys, values: values?.source };
  return (pass) => {
    const to = (places + pass) % 2 === 1 ? result : spare;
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
        keepKeys: argument(Number(job.sortedKeys !== undefined || pass !== places - 1)),
        checksKeys,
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
  };
}
