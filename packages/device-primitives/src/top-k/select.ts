// Chooses the kernels for a selection, and sorts its result where they do not.
import { reader } from "@upsweep/collective";
import type { Call } from "@upsweep/core";
import { resolveGrouping, type GroupingRules } from "../grouping/grouping.ts";
import { transpose } from "../sort/transpose.ts";
import { topKTuning, type TopKTuning } from "../tuning/top-k.ts";
import type { TopKJob } from "./job.ts";
import { equalLines } from "./lines.ts";
import { planSelection, type Plan } from "./plan.ts";
import { buildLevels, levelWords, scratchFor } from "./pyramid.ts";
import { areLinesShort, selectShort } from "./short.ts";
import { selectSolo, soloShape } from "./solo.ts";
import { selectThenSort } from "./sort-chosen.ts";
import { selectSpread, spreadWords } from "./spread.ts";

/** The most buffers that a selection must bind beside its arrays: two of scratch, and the count. */
export const SELECT_BUFFERS = 3;

export const GROUPING_RULES: GroupingRules = { byDefault: "last axis", overlap: "allowed" };

/** Reading one item of a column costs as much as reading up to this many neighbours. */
const ITEMS_IN_SECTOR = 8;

/** Level 1 is built from whole rows of memory, but the candidates below it are read one by one. */
function suitsColumns({ lines }: TopKJob, { depth, inputBits }: Plan, { stepCandidates }: TopKTuning): boolean {
  const { count, longest, wanted, stride } = lines;
  if (count * longest <= stepCandidates) return true;
  return depth > 0 && wanted * 2 ** inputBits * Math.min(stride, ITEMS_IN_SECTOR) <= longest;
}

/** The same job with its keys in rows. */
function transposed(call: Call, job: TopKJob): TopKJob {
  const { count, longest, stride, output } = job.lines;
  const keys = call.scratch(job.keys.dtype, job.keys.length);
  transpose(call, reader(job.keys), keys, [count / stride, longest, stride]);
  return { ...job, keys, lines: equalLines(count, keys, output) };
}

/** Writes the best items of each line to the job's targets. Some line must want an item. */
export function selectBest(call: Call, job: TopKJob): void {
  const tuning = topKTuning(call);
  if (areLinesShort(call, job, tuning)) return selectShort(call, job, tuning);

  const plan = planSelection(job, tuning);
  if (job.lines.stride > 1 && !suitsColumns(job, plan, tuning)) return selectBest(call, transposed(call, job));
  const shape = soloShape(job, plan, tuning);
  if (job.sorted && (plan.spread || job.lines.wanted > shape.sortRoom)) {
    const { count, wanted, output } = job.lines;
    const grouping = resolveGrouping(call, [count / job.inner, wanted, job.inner], output, { axis: 1 }, GROUPING_RULES);
    return selectThenSort(call, job, output, grouping, (unsorted) => selectBest(call, { ...job, ...unsorted }));
  }

  const words = { tables: plan.spread ? spreadWords(call, job, plan, tuning) : 0, ...levelWords(job, plan) };
  if (words.tables + words.bests === 0) return selectSolo(call, job, shape, undefined);
  const { bests, picks, tables } = scratchFor(call, job, words);
  const upper = bests && buildLevels(call, job, plan, tuning, { picks, bests });
  if (plan.spread) selectSpread(call, job, plan, tuning, { tables, upper });
  else selectSolo(call, job, shape, upper);
}
