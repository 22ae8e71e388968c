// Chooses the kernels for a selection, and sorts its result where they do not.
import { u32, type Call } from "@upsweep/core";
import { topKTuning } from "../tuning.ts";
import { sortChosen } from "./sort-chosen.ts";
import type { TopKJob } from "./job.ts";
import { planSelection } from "./plan.ts";
import { buildLevels, levelWords } from "./pyramid.ts";
import { areLinesShort, selectShort } from "./short.ts";
import { selectSolo, soloShape } from "./solo.ts";
import { selectSpread, spreadWords } from "./spread.ts";

/** The most buffers that a selection must bind beside its arrays: two of scratch, and the count. */
export const SELECT_BUFFERS = 3;

/** Writes the best items of each line to the job's targets. Some line must want an item. */
export function selectBest(call: Call, job: TopKJob): void {
  const tuning = topKTuning(call);
  if (areLinesShort(call, job, tuning)) return selectShort(call, job, tuning);

  const plan = planSelection(job, tuning);
  const shape = soloShape(job, plan, tuning);
  if (job.sorted && (plan.spread || job.lines.wanted > shape.sortRoom)) {
    const { keys, values } = job.targets;
    const targets = { keys: call.scratch(keys.dtype, keys.length), values: call.scratch(values.dtype, values.length) };
    selectBest(call, { ...job, targets, sorted: false });
    return sortChosen(call, job, targets);
  }

  const words = { tables: plan.spread ? spreadWords(call, job, plan, tuning) : 0, ...levelWords(job, plan) };
  if (words.tables + words.bests === 0) return selectSolo(call, job, shape, undefined);
  // In a buffer of their own the levels can be read by wide loads, but a decomposer may need that binding.
  const joined = job.key.bufferCount > 0 ? words.bests : 0;
  const scratch = call.scratch(u32, joined + words.picks + words.tables);
  const [picks, tables] = [scratch.slice(joined, joined + words.picks), scratch.slice(joined + words.picks)];
  const upper =
    plan.depth === 0
      ? undefined
      : buildLevels(call, job, plan, tuning, { picks, bests: joined > 0 ? scratch : call.scratch(u32, words.bests) });
  if (plan.spread) selectSpread(call, job, plan, tuning, { tables, upper });
  else selectSolo(call, job, shape, upper);
}
