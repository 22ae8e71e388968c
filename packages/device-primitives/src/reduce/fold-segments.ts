// Combines each segment into one state, in at most three launches whatever the lengths.
//
// The first gives each segment a team that suits their mean length, and postpones those that are much longer.
// The second gives these a larger team, or cuts them into pieces for the whole device. The third joins the pieces.
import type { Maybe, TileRange } from "@upsweep/block-primitives";
import { lengthOf, reader, writeOne, writer, type Writer } from "@upsweep/collective";
import { u32, type Call, type DeviceArray } from "@upsweep/core";
import { argument, defineKernel, select, storageWords, word, wordsOf } from "@upsweep/kernel";
import type { Builder, Item, U32 } from "@upsweep/kernel";
import { fillingGroups, spanCount } from "../engine/tile-loop.ts";
import type { Ranges } from "../grouping/ranges.ts";
import type { SegmentGrouping } from "../grouping/segments.ts";
import { fitTeamTiling, lanesForRow, type Team } from "../grouping/teams.ts";
import { segmentFoldTuning } from "../tuning/stream.ts";
import { MOST_PIECES, piecesOf, postpone, readBacklog, type Backlog } from "./backlog.ts";
import { sourceOf } from "./fold-lines.ts";
import { stateType, type Conclude, type Fold, type Source } from "./fold.ts";
import { teamFold } from "./team-fold.ts";

interface Shared {
  source: Source;
  ranges: Ranges;
  conclude: Conclude;
  /** A power of two. */
  lanes: U32;
}

const teamOf = (k: Builder, lanes: U32): Team => ({ lane: k.thread.and(lanes.sub(1)), lanes, spacing: word(1) });

/** Runs `body` on each index below `count` in some team, and on some past it. A workgroup's threads run it together. */
function forEachInTeam(k: Builder, lanes: U32, count: U32, body: (index: U32, team: Team) => void): void {
  const [teams, own] = [word(k.threads).div(lanes), k.thread.div(lanes)];
  k.for(k.group.mul(teams), count, (first) => body(first.add(own), teamOf(k, lanes)), k.groupCount.mul(teams));
}

function finish({ source, conclude }: Shared, total: Maybe<Item>, index: U32, { start }: TileRange): void {
  conclude(total, source.reducer, { index, start, stride: word(1) });
}

const segmentsKernel = defineKernel(
  "reduceRanges",
  (k, shared: Shared & { segmentCount: U32; overlong: { longest: U32; backlog: Backlog } | undefined }) => {
    const { source, ranges, lanes, segmentCount, overlong } = shared;
    forEachInTeam(k, lanes, segmentCount, (segment, team) => {
      const range = ranges.at(segment);
      const count = overlong === undefined ? range.count : select(range.count.le(overlong.longest), range.count, 0);
      const total = teamFold(k, source, { start: range.start, count }, word(1), team);
      k.if(team.lane.eq(0).and(segment.lt(ranges.count)), () =>
        k.if(
          count.eq(range.count),
          () => finish(shared, total, segment, range),
          () => overlong && postpone(k, overlong.backlog, segment, range.count),
        ),
      );
    });
  },
);

const backlogKernel = defineKernel("reduceBacklog", (k, shared: Shared & { backlog: Backlog; partials: Writer }) => {
  const { source, ranges, backlog, partials } = shared;
  const listed = readBacklog(backlog);
  const teams = word(k.threads).div(shared.lanes);
  // One loop serves both lists, so that the fold is compiled once.
  const visit = (job: U32): void => {
    const isPiece = job.lt(listed.pieceCount);
    const team = teamOf(k, select(isPiece, word(k.threads), shared.lanes));
    const entry = job.sub(listed.pieceCount).mul(teams).add(k.thread.div(shared.lanes));
    const { segment, first } = k.choose(
      isPiece,
      () => listed.pieceAt(job),
      () => ({ segment: listed.segmentAt(entry.min(listed.segmentCount.sub(1))), first: job }),
    );
    const range = ranges.at(segment);
    const isWhole = isPiece.not().and(entry.lt(listed.segmentCount)).and(listed.isCut(range).not());
    const { size } = piecesOf(backlog, range.count);
    const skipped = job.sub(first).mul(size);
    const count = select(isPiece, range.count.sub(skipped).min(size), select(isWhole, range.count, 0));
    const total = teamFold(k, source, { start: range.start.add(skipped), count }, word(1), team);
    k.if(team.lane.eq(0).and(isPiece), () => writeOne(partials, job, wordsOf(total.value)));
    k.if(team.lane.eq(0).and(isWhole), () => finish(shared, total, segment, range));
  };
  k.for(k.group, listed.pieceCount.add(spanCount(listed.segmentCount, teams)), visit, k.groupCount);
});

const piecesKernel = defineKernel("reducePieces", (k, shared: Shared & { backlog: Backlog }) => {
  const { source, ranges, lanes, backlog } = shared;
  const listed = readBacklog(backlog);
  forEachInTeam(k, lanes, listed.pieceCount, (piece, team) => {
    const { segment, first } = listed.pieceAt(piece.min(listed.pieceCount.sub(1)));
    const range = ranges.at(segment);
    const count = select(piece.eq(first), piecesOf(backlog, range.count).count, 0);
    const total = teamFold(k, source, { start: first, count }, word(1), team);
    k.if(team.lane.eq(0).and(piece.eq(first)), () => finish(shared, total, segment, range));
  });
});

/** The steps that a team takes at most, unless all segments are that long. Its whole workgroup waits for it. */
const MOST_STEPS = 4;
/** The same where only its subgroup waits, and others keep the device busy meanwhile. */
const MOST_STEPS_IN_SUBGROUP = 16;

/** The buffers that folding segments binds beside its input: their table, the backlog, and the partials or a count. */
export const SEGMENT_FOLD_BUFFERS = 3;

export function foldSegments(call: Call, input: DeviceArray, segments: SegmentGrouping, fold: Fold): void {
  const { extent, ranges, counters, disjoint } = segments;
  const { stateWords, cost, conclude } = fold;
  if (extent.length === 0) return;
  const filling = fillingGroups(call);
  const mean = input.length / extent.length;
  const tilingFor = (array: DeviceArray, length: number) =>
    fitTeamTiling(call, [array], length, { stateWords, cost }, segmentFoldTuning(call, length));
  const [usual, large] = [tilingFor(input, mean), tilingFor(input, Infinity)];
  const { threads } = large;
  const gridOf = (jobs: number, most: number, { residentGroups } = large) => ({
    groups: Math.min(Math.ceil(jobs), most * filling, call.capabilities.maxGroups),
    threads,
    residentGroups,
  });

  const lanes = lanesForRow(usual, mean);
  const groups = (extent.length * lanes) / threads;
  const fillsDevice = groups >= filling / 2;
  const steps = fillsDevice && call.capabilities.subgroups !== undefined ? MOST_STEPS_IN_SUBGROUP : MOST_STEPS;
  const longest = Math.max(steps * lanes * usual.items, fillsDevice ? Math.floor(1.5 * mean) : 0);
  const launchFirst = (overlong: Parameters<typeof segmentsKernel>[2]["overlong"]): void =>
    segmentsKernel(call, gridOf(groups, threads === 1 ? 1 : 16, usual), {
      source: sourceOf(input, fold, usual),
      ranges,
      conclude,
      lanes: argument(lanes),
      segmentCount: lengthOf(extent),
      overlong,
    });
  if (input.length <= longest || call.capabilities.concurrentGroups === 1) return launchFirst(undefined);

  const teamLanes = Math.min(threads, 32);
  const longestWhole = 2 * MOST_STEPS * teamLanes * large.items;
  const shortestPiece = 2 * threads * large.items;
  const disjointPieces = Math.ceil(input.length / shortestPiece + input.length / longestWhole);
  const piecesOfOne = Math.min(MOST_PIECES, Math.ceil(input.length / shortestPiece));
  const room = Math.max(disjointPieces, disjoint ? 0 : piecesOfOne * filling);
  const pieceCapacity = Math.min(extent.length * piecesOfOne, room);
  const segmentCapacity = Math.min(extent.length, disjoint ? Math.ceil(input.length / longest) : Infinity);
  const lists = call.scratch(u32, 2 * pieceCapacity + segmentCapacity);
  const partials = call.scratch(stateType(stateWords), pieceCapacity);
  const backlog = (access: "read" | "write") => ({
    counters: storageWords(counters, access),
    lists: storageWords(lists, access),
    pieceCapacity: argument(pieceCapacity),
    longestWhole: argument(longestWhole),
    shortestPiece: argument(shortestPiece),
  });
  launchFirst({ longest: argument(longest), backlog: backlog("write") });

  const source = sourceOf(input, fold, large);
  const later = { ranges, conclude, lanes: argument(teamLanes), backlog: backlog("read") };
  backlogKernel(call, gridOf(pieceCapacity + segmentCapacity, 2), { ...later, source, partials: writer(partials) });
  // Where a segment's partials start varies from run to run, so their grouping must not follow their alignment.
  const unaligned = { ...tilingFor(partials, Infinity), run: 1 };
  piecesKernel(call, gridOf((pieceCapacity * teamLanes) / threads, 1), {
    ...later,
    source: { ...source, items: reader(partials), tiling: unaligned, arePartials: true },
  });
}
