// Launches a kernel for each kind of segment that there may be. One that finds none of its kind ends at once.
import { narrowingsOf } from "@upsweep/block-primitives";
import { itemAt, type Call } from "@upsweep/core";
import { argument, storageWords } from "@upsweep/kernel";
import { zeroWords } from "../../engine/clear.ts";
import { resolveSegments } from "../../grouping/segments.ts";
import { topKTuning } from "../../tuning/top-k.ts";
import { deliveryOf, type Task } from "../job.ts";
import { alignedKeys, itemsPerThread } from "../keys.ts";
import { equalLines } from "../lines.ts";
import { buildLevels, levelWords, scratchFor } from "../pyramid.ts";
import { DIGIT_BITS } from "../search.ts";
import { selectThenSort } from "../sort-chosen.ts";
import { searchLevel, searchWords, SPREAD_THREAD_WORDS } from "../spread.ts";
import { listSegments, SPANS_PER_TABLE } from "./lists.ts";
import type { Placement } from "./placement.ts";
import { planRagged } from "./plan.ts";
import type { RaggedRequest } from "./request.ts";
import { selectShortSegments } from "./short.ts";
import { selectSegments } from "./solo.ts";

/** Writes the best items of each segment to the task's targets. */
export function selectRagged(call: Call, task: Task, request: RaggedRequest, placement: Placement): void {
  const { segments, input, output, wanted } = request;
  const { lines, starts } = placement;
  if (wanted === 0 || segments.extent.length === 0) {
    // The results fail with their input, though nothing is written.
    for (const array of [task.keys, task.values ?? task.keys]) call.reads(array);
    return;
  }
  const tuning = topKTuning(call);
  const plan = planRagged(call, task, request, tuning);
  if (task.sorted && (plan.spans !== undefined || wanted > tuning.sortRoom)) {
    const results = resolveSegments(call, output, starts, false);
    return selectThenSort(call, task, output, results, (unsorted) =>
      selectRagged(call, { ...task, ...unsorted }, request, placement),
    );
  }

  selectShortSegments(call, task, lines, segments.extent.length, tuning);
  if (plan.spans === undefined && plan.lists.every(({ room }) => room === 0)) return;
  const { lists, shares } = listSegments(call, lines, segments.extent.length, plan.lists, plan.spans);

  const whole = { ...task, inner: 1, lines: equalLines(1, input, input) };
  const groups = plan.spans?.room ?? 0;
  const spread = { groups, tables: groups / SPANS_PER_TABLE, threads: tuning.threads };
  const last = plan.lists.length - 1;
  const { bests, picks, tables } = scratchFor(call, task, {
    bests: levelWords(whole, plan.levels).bests,
    picks: plan.levels.depth === 0 ? 0 : 2 * plan.pickRoom * itemAt(plan.lists, last).groups,
    tables: searchWords(task, spread),
  });
  const levels = bests && {
    ...buildLevels(call, whole, plan.levels, tuning, { bests, picks }),
    pickRoom: argument(plan.pickRoom),
    fewKeys: argument(plan.fewKeys),
  };
  plan.lists.forEach((list, at) =>
    selectSegments(call, task, list.groups, list.shape, {
      lines: itemAt(lists, at),
      levels: at === last ? levels : undefined,
    }),
  );

  if (groups === 0) return;
  zeroWords(call, tables, tables.length);
  const search = {
    shares,
    upper: undefined,
    keys: alignedKeys(task, 1),
    level: undefined,
    keyBits: task.key.bits,
    items: itemsPerThread(task, SPREAD_THREAD_WORDS),
    tables: storageWords(tables, "write"),
  };
  searchLevel(call, spread, search, narrowingsOf(task.key.bits, DIGIT_BITS), deliveryOf(task));
}
