// Plans for every length that the segments could have, from what the host knows: how many there are, and k.
import { roundUp, type Call } from "@upsweep/core";
import { fillingGroups } from "../../engine/tile-loop.ts";
import type { TopKTuning } from "../../tuning/top-k.ts";
import type { Task } from "../job.ts";
import { leastInputBitsOf, levelLength, type Levels } from "../plan.ts";
import { shapeFor, SMALL_LINES, type SoloShape } from "../solo.ts";
import { SPANS_PER_TABLE, type ListPlan, type SpanPlan } from "./lists.ts";
import type { RaggedRequest } from "./request.ts";
import { shortLimit } from "./short.ts";
import { CUT_CHUNKS } from "./solo.ts";

/** Segments that each get a workgroup of one shape. */
export interface SoloPlan extends ListPlan {
  readonly shape: SoloShape;
  readonly groups: number;
}

export interface RaggedPlan {
  /** By length. Only the last uses the levels. */
  readonly lists: readonly SoloPlan[];
  readonly levels: Levels;
  readonly fewKeys: number;
  readonly pickRoom: number;
  readonly spans: SpanPlan | undefined;
}

const UPPER_BITS = 5;

/** The segments longer than `above` that can want an item. */
function mostLongerThan({ segments, input, output }: RaggedRequest, above: number): number {
  const fitting = Math.floor(input.length / (above + 1));
  return Math.min(segments.extent.length, output.length, segments.disjoint || fitting === 0 ? fitting : Infinity);
}

export function planRagged(call: Call, task: Task, request: RaggedRequest, tuning: TopKTuning): RaggedPlan {
  const { input, wanted } = request;
  const [inputBits, filling] = [leastInputBitsOf(task), fillingGroups(call)];

  // A segment is shared where one workgroup would have more candidates than a few would have of an evenly split array.
  const spanLength = Math.ceil(Math.max(tuning.soloCandidates / SPANS_PER_TABLE, input.length / filling));
  const soloLimit = spanLength * SPANS_PER_TABLE;
  const wantedAbove = Math.floor(soloLimit / 2 ** inputBits);
  const mostSpans = Math.ceil(input.length / spanLength) + mostLongerThan(request, soloLimit);
  const room = roundUp(Math.min(mostSpans, 2 * filling), SPANS_PER_TABLE);
  const shares = input.length > soloLimit && wanted > wantedAbove && room <= call.capabilities.maxGroups;

  const fewKeys = Math.ceil(tuning.stepCandidates / 2);
  const levels = { depth: 0, inputBits, upperBits: UPPER_BITS };
  const pickRoom = Math.min(wanted, wantedAbove) + CUT_CHUNKS;
  while (levelLength(levels, input.length, levels.depth) > Math.max(fewKeys, 2 ** inputBits)) levels.depth++;

  const short = shortLimit(call, task, tuning);
  const limits = [short, ...SMALL_LINES.filter((limit) => limit > short)];
  const lists = limits.map((above, list): SoloPlan => {
    const [shape, most] = [shapeFor(limits[list + 1] ?? Infinity, tuning), mostLongerThan(request, above)];
    // The picks of all workgroups together take no more words than the input has items.
    const enough =
      list + 1 < limits.length
        ? (filling * tuning.threads) / shape.threads
        : Math.min(filling, Math.ceil(input.length / (2 * pickRoom)));
    return { above, room: most, shape, groups: Math.min(most, enough) };
  });
  const hasLong = lists.at(-1)?.room !== 0;
  return {
    lists,
    levels: hasLong ? levels : { ...levels, depth: 0 },
    fewKeys,
    pickRoom,
    spans: shares ? { spanLength, wantedAbove, room } : undefined,
  };
}
