// Shares equal lines among threads. Neighbouring threads take a strip of neighbouring lines, so accesses coalesce
// along any axis. Where lines are few, each gets a team of threads, and then is cut into pieces for several teams.
import type { Call } from "@upsweep/core";
import { argument, word, type Bool, type Builder, type Grid, type Passed, type U32 } from "@upsweep/kernel";
import type { AxisLines } from "../engine/axis.ts";
import { fillingGroups, spanCount } from "../engine/tile-loop.ts";
import type { Tiling } from "../engine/tiling.ts";
import { lanesForRow, type Team } from "./teams.ts";

/** An array as `[outer, length, inner]`. */
export type Lines = Omit<AxisLines, "axis">;

/** The sharing as a kernel receives it. */
export interface Strips {
  readonly lineCount: U32;
  readonly length: U32;
  readonly inner: U32;
  /** The lines in a strip. */
  readonly width: U32;
  readonly lanes: U32;
  readonly pieces: U32;
  readonly pieceLength: U32;
}

export interface StripPlan {
  readonly grid: Grid;
  readonly strips: Passed<Strips>;
  readonly lanes: number;
  /** The pieces of each line. */
  readonly pieces: number;
  /** Set where a workgroup's lines are a few that interleave, so that together they cover consecutive items. */
  readonly interleaved: boolean;
}

/** The lines whose one-word items fill a cache line. */
const STRIP_WIDTH = 32;

/** Rows that are read in wide runs stay aligned if their pieces are whole steps. */
function cut(length: number, step: number, wanted: number): { pieces: number; pieceLength: number } {
  const pieceLength = step * Math.max(2, Math.ceil(length / wanted / step));
  return length <= pieceLength
    ? { pieces: 1, pieceLength: length }
    : { pieces: Math.ceil(length / pieceLength), pieceLength };
}

/**
 * Lines are cut only if whole ones would keep fewer workgroups busy than `leastShare` of those that fill the device.
 * There must be at least one line.
 */
export function planStrips(call: Call, { outer, length, inner }: Lines, tiling: Tiling, leastShare: number): StripPlan {
  const { threads, items, residentGroups } = tiling;
  const filling = fillingGroups(call);
  const lineCount = outer * inner;
  const width = Math.min(inner, STRIP_WIDTH, threads);
  const filled = width < STRIP_WIDTH ? threads : 2 ** Math.round(Math.log2((filling * threads) / lineCount));
  const lanes =
    inner === 1
      ? lanesForRow(tiling, length)
      : Math.max(1, Math.min(filled, Math.floor(threads / width), Math.ceil(length / items)));
  const stripsInGroup = Math.floor(threads / (width * lanes));
  const stripCount = Math.ceil(lineCount / width);
  const busy = Math.ceil(stripCount / stripsInGroup);

  // A lone thread takes a few rows at a time, whose cache lines are still there for the next columns.
  const forCache = threads === 1 && inner > 1 && leastShare > 0 ? length / 32 : 1;
  const forDevice = busy < leastShare * filling ? Math.ceil((4 * filling) / busy) : 1;
  const { pieces, pieceLength } = cut(length, lanes * items, Math.max(forCache, forDevice));
  const mostGroups = Math.min((threads === 1 ? 1 : 8) * filling, call.capabilities.maxGroups);
  return {
    grid: { groups: Math.min(Math.ceil((stripCount * pieces) / stripsInGroup), mostGroups), threads, residentGroups },
    strips: {
      lineCount: argument(lineCount),
      length: argument(length),
      inner: argument(inner),
      width: argument(width),
      lanes: argument(lanes),
      pieces: argument(pieces),
      pieceLength: argument(pieceLength),
    },
    lanes,
    pieces,
    interleaved: threads > 1 && inner === width && width < STRIP_WIDTH && stripsInGroup === 1,
  };
}

/** The piece of a line that a thread's team has. */
export interface Piece {
  /** A thread that is left over is given another's piece, and must write nothing. */
  readonly isOwn: Bool;
  readonly team: Team;
  /** Its place among the pieces of its line. */
  readonly number: U32;
  /** Its index in an array of the shape `[outer, pieces, inner]`. */
  readonly index: U32;
  /** The line's index along the inner axes. */
  readonly column: U32;
  readonly start: U32;
  readonly count: U32;
}

/** Runs `body` on every piece in some team. The threads of a workgroup run it together. */
export function forEachPiece(k: Builder, strips: Strips, body: (piece: Piece) => void): void {
  const { lineCount, length, inner, width, lanes, pieces, pieceLength } = strips;
  const stripThreads = width.mul(lanes);
  const stripsInGroup = word(k.threads).div(stripThreads);
  const ownStrip = k.thread.div(stripThreads);
  const team = { lane: k.thread.rem(stripThreads).div(width), lanes, spacing: width };
  const lineInStrip = k.thread.rem(width);
  const stripCount = spanCount(lineCount, width);
  const jobs = stripCount.mul(pieces);
  const visit = (firstJob: U32): void => {
    const job = firstJob.add(ownStrip.min(stripsInGroup.sub(1))).min(jobs.sub(1));
    const number = job.div(stripCount);
    const wanted = job.sub(number.mul(stripCount)).mul(width).add(lineInStrip);
    const line = wanted.min(lineCount.sub(1));
    const slab = line.div(inner);
    const column = line.sub(slab.mul(inner));
    const skipped = number.mul(pieceLength);
    body({
      isOwn: job.eq(firstJob.add(ownStrip)).and(line.eq(wanted)),
      team,
      number,
      index: slab.mul(pieces).add(number).mul(inner).add(column),
      column,
      start: slab.mul(length).add(skipped).mul(inner).add(column),
      count: length.sub(skipped).min(pieceLength),
    });
  };
  k.for(k.group.mul(stripsInGroup), jobs, visit, k.groupCount.mul(stripsInGroup));
}
