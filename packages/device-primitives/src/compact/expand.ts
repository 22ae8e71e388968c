// Repeats each run's value. Workgroups share the output, not the runs, so the runs' lengths do not affect the balance.
import {
  blockScan,
  blockStore,
  mapTile,
  partitionPoint,
  sharedCounters,
  some,
  subgroupStriped,
  type Tile,
  type TileLayout,
  type TileRange,
} from "@upsweep/block-primitives";
import { range, readOne, writeOne, type Raw, type Reader, type Writer } from "@upsweep/collective";
import { defineKernel, select, type Builder, type U32, type Words } from "@upsweep/kernel";
import { forEachSpan, partOf, spanCount, wholeRange } from "../engine/tile-loop.ts";
import { spanOf, type Tiling } from "../engine/tiling.ts";

/** Where the runs end, and how their items are shared among workgroups. */
export interface Expansion {
  ends: Words;
  firstRuns: Words;
  length: U32;
  /** Unless it has one thread, a span is one tile. */
  tiling: Tiling;
}

interface ExpandParameters extends Expansion {
  values: Reader;
  output: { values: Writer; runs: Writer | undefined; places: Writer | undefined };
}

/** Part of the output, and the runs from `first` to `last` that may reach into it. */
export interface Span extends TileRange {
  readonly first: U32;
  readonly last: U32;
}

/** With more runs than this for each item, most are empty, and a search for each item beats a look at each run. */
const MOST_RUNS_PER_ITEM = 8;

export const startOf = (ends: Words, run: U32): U32 => select(run.eq(0), 0, ends.load(run.max(1).sub(1)));

export const expandKernel = defineKernel("expandRuns", (k, parameters: ExpandParameters) => {
  forEachOutputSpan(k, parameters, (span) => (k.threads === 1 ? expandSerially : expandTile)(k, parameters, span));
});

/** Runs `body` on each part of the output, in some workgroup. */
export function forEachOutputSpan(
  k: Builder,
  { firstRuns, length, tiling }: Expansion,
  body: (span: Span) => void,
): void {
  const size = spanOf(tiling);
  forEachSpan(k, spanCount(length, size), true, (index) => {
    const runs = { first: firstRuns.load(index), last: firstRuns.load(index.add(1)) };
    body({ ...partOf(wholeRange(length), size, index), ...runs });
  });
}

function expandSerially(k: Builder, { values, ends, output }: ExpandParameters, span: Span): void {
  k.for(span.first, span.last.add(1), (run) => {
    const start = startOf(ends, run);
    const value = readOne(values, run);
    k.for(start.max(span.start), ends.load(run).min(span.start.add(span.count)), (index) => {
      writeOne(output.values, index, value);
      if (output.runs !== undefined) writeOne(output.runs, index, [run]);
      if (output.places !== undefined) writeOne(output.places, index, [index.sub(start)]);
    });
  });
}

function expandTile(k: Builder, { values, ends, output, tiling }: ExpandParameters, span: Span): void {
  const layout = subgroupStriped(k, tiling.items, tiling.run);
  const runs = runsOfItems(k, layout, ends, span);
  const firstItem = span.start.add(layout.position(0));
  const store = (target: Writer | undefined, itemOf: (run: U32, slot: number) => Raw): void => {
    if (target !== undefined) blockStore(k, mapTile(runs, itemOf), target, span);
  };
  store(output.values, (run) => readOne(values, run));
  store(output.runs, (run) => [run]);
  store(output.places, (run, slot) => [firstItem.add(layout.offset(slot)).sub(startOf(ends, run))]);
}

/** Each run marks its first item, and a running maximum spreads the marks. */
export function runsOfItems(
  k: Builder,
  layout: TileLayout,
  ends: Words,
  { start, count, first, last }: Span,
): Tile<U32> {
  // Threads whose items are consecutive would otherwise meet in a few banks.
  const place = (position: U32): U32 => position.add(position.shr(5));
  const marked = k.phase(() => {
    const marks = sharedCounters(k, "runMarks", layout.size + (layout.size >> 5));
    const markRun = (run: U32): void => {
      const [begin, end] = [ends.load(run.sub(1)), ends.load(run)];
      const position = begin.sub(start);
      k.if(begin.lt(end).and(position.lt(count)), () => marks.store(place(position), run));
    };
    const searchItem = (position: U32): void =>
      marks.store(
        place(position),
        partitionPoint(k, first, last, (run) => ends.load(run).le(start.add(position))),
      );
    k.if(
      last.sub(first).le(MOST_RUNS_PER_ITEM * layout.size),
      () => k.for(first.add(1).add(k.thread), last.add(1), markRun, k.threads),
      () => k.for(k.thread, count, searchItem, k.threads),
    );
    k.barrier();
    return range(layout.items).map((slot) => marks.load(place(layout.position(slot))));
  });
  const maximum = { combine: (a: U32, b: U32) => a.max(b), commutative: true };
  return blockScan(k, { layout, items: marked }, maximum).inclusive(some(first));
}
