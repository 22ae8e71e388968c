// Launches the sorts of lines that one workgroup can hold.
import { keyComparator, range, type RadixKey, type Relate } from "@upsweep/collective";
import type { Call } from "@upsweep/core";
import { argument, defineParameter, word, type Parameter, type U32 } from "@upsweep/kernel";
import { fillingGroups, shareSpans, type Sharing } from "../engine/tile-loop.ts";
import type { LineGrouping } from "../grouping/grouping.ts";
import type { TeamShape } from "../tuning/line-sort.ts";
import type { Bins } from "./bins.ts";
import { halfOf, lineSourcesOf, targetsOf, type LineJob, type Spares } from "./job.ts";
import { sortSeriallyKernel } from "./merge-tiles.ts";
import { teamKernel, type TeamWork } from "./teams.ts";
import type { TiledRanges } from "./tiled-ranges.ts";

/** A radix key, or a comparator. */
export type LineOrder = RadixKey | { readonly before: Parameter<Relate> };

/** Lines up to `limit` items, which teams of 2^laneBits threads sort. */
export interface SizeClass {
  readonly shape: TeamShape;
  readonly laneBits: number;
  readonly limit: number;
}

/** Every size of team that a shape has, ascending. */
export function classesOf(shape: TeamShape): SizeClass[] {
  return range(Math.log2(shape.threads) + 1)
    .map((laneBits) => ({ shape, laneBits, limit: shape.items * 2 ** laneBits }))
    .filter(({ limit }) => limit <= shape.longest);
}

/** The classes of several shapes, each taking over where those before it end. */
export function ladderOf(shapes: readonly TeamShape[]): SizeClass[] {
  const ladder: SizeClass[] = [];
  for (const next of shapes.flatMap(classesOf)) if (next.limit > (ladder.at(-1)?.limit ?? 0)) ladder.push(next);
  return ladder;
}

/** Some of a job's lines, for one launch. */
export interface Batch extends Sharing {
  readonly shape: TeamShape;
  readonly work: Parameter<TeamWork>;
}

const axisWork = defineParameter(
  (
    _,
    { count, length, stride, laneBits }: { count: U32; length: U32; stride: U32 | undefined; laneBits: U32 },
  ): TeamWork => {
    const inner = stride ?? word(1);
    const startOf = (line: U32): U32 =>
      stride === undefined ? line.mul(length) : line.div(inner).mul(length).mul(inner).add(line.rem(inner));
    return {
      classes: 1,
      laneBits,
      stride,
      linesOf: () => ({ count, at: (line) => ({ start: startOf(line), count: length }) }),
    };
  },
);

/** All lines along an axis. */
export function axisBatch(call: Call, { outer, length, inner }: LineGrouping, { shape, laneBits }: SizeClass): Batch {
  const count = outer * inner;
  const stride = inner === 1 ? undefined : argument(inner);
  return {
    shape,
    ...shareSpans(call, { length: count, deviceCount: undefined }, shape.threads >> laneBits),
    work: axisWork({ count: argument(count), length: argument(length), stride, laneBits: argument(laneBits) }),
  };
}

const binWork = defineParameter(
  (
    _,
    { bins, first, classes, laneBits }: { bins: Bins; first: number; classes: number; laneBits: number },
  ): TeamWork => ({
    classes,
    laneBits: word(laneBits),
    stride: undefined,
    linesOf: (sizeClass) => bins.of(sizeClass.add(first)),
  }),
);

/** The threads launched for each workgroup that the device runs at once: enough to even out their work. */
const THREADS_PER_GROUP = 1024;

/** One batch for each shape that segments can need, of which there are at most `segments`, in `items` items. */
export function binBatches(
  call: Call,
  bins: Parameter<Bins>,
  ladder: readonly SizeClass[],
  segments: number,
  items: number,
): Batch[] {
  return ladder.flatMap(({ shape, laneBits }, first) => {
    const below = ladder[first - 1];
    if (below?.shape === shape) return [];
    const classes = ladder.filter((other) => other.shape === shape).length;
    const most = Math.min(segments, Math.floor(items / ((below?.limit ?? 0) + 1)));
    const filling = fillingGroups(call) * (shape.threads === 1 ? 1 : Math.ceil(THREADS_PER_GROUP / shape.threads));
    const groups = Math.min(most, filling, call.capabilities.maxGroups);
    return [{ shape, groups, repeats: true, work: binWork({ bins, first, classes, laneBits }) }];
  });
}

const beforeOf = (order: LineOrder): Parameter<Relate> =>
  "before" in order ? order.before : keyComparator(order).relate;

export function sortByTeams(call: Call, job: LineJob, order: LineOrder, { shape, groups, repeats, work }: Batch): void {
  const { threads, items, residentGroups } = shape;
  const merges = "before" in order || shape.method === "merge";
  teamKernel(
    call,
    { groups, threads, residentGroups },
    {
      sources: lineSourcesOf(job),
      targets: targetsOf(job.sortedKeys, job.values?.target),
      order: merges
        ? { before: beforeOf(order) }
        : { encoder: order.encoder, bits: order.bits, mends: shape.mends === true },
      work,
      items,
      mostLaneBits: classesOf(shape).length - 1,
      repeats,
    },
  );
}

const linesAsTiles = defineParameter((_, { work }: { work: TeamWork }): Omit<TiledRanges, "longest"> => {
  const lines = work.linesOf(word(0));
  return {
    count: lines.count,
    locate(tile) {
      const line = lines.at(tile);
      return { range: line, line, lineNumber: tile, firstTile: tile };
    },
  };
});

/** For a shape of one thread, and lines whose items are neighbours. */
export function sortSerially(
  call: Call,
  job: LineJob,
  order: LineOrder,
  { groups, work }: Batch,
  result: Spares,
  spare: Spares,
): void {
  sortSeriallyKernel(
    call,
    { groups: Math.min(groups, fillingGroups(call)), threads: 1 },
    {
      sources: lineSourcesOf(job),
      before: beforeOf(order),
      tiles: linesAsTiles({ work }),
      repeats: true,
      result: halfOf(result),
      spare: halfOf(spare),
    },
  );
}
