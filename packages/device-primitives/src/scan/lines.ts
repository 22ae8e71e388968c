// Scans each line along an axis: rows as segments of one flat pass, and outer axes column by column.
// A reversed scan reads and writes the whole array from its end, which leaves every line a line.
import { segmented, type Maybe, type Stretch } from "@upsweep/block-primitives";
import { lengthOf, pack, range, reader, readOne, writer } from "@upsweep/collective";
import type { Reader, Reducer, Relate, Writer } from "@upsweep/collective";
import { u32, type Call, type DType } from "@upsweep/core";
import { argument, defineParameter, select, word, type Item, type Parameter, type U32 } from "@upsweep/kernel";
import { backwards, mirroredWriter, scanSegments } from "../by-key/segmented-scan.ts";
import type { SegmentedPass } from "../by-key/segmented-chain.ts";
import type { Flagging, Marker } from "../compact/marker.ts";
import type { Lines } from "../grouping/strips.ts";
import { scanColumns, type Outcome } from "./columns.ts";
import type { Direction } from "./options.ts";

const flagRows = defineParameter(
  (_, { length, runs }: { length: U32; runs: Marker | undefined }): Marker =>
    (k, layout, tile) => {
      // Each item's place in its row follows from an earlier one's, with no division.
      const advance = (place: U32, by: U32 | number): U32 => place.add(by).min(place.add(by).sub(length));
      const betweenRuns = word(layout.run * layout.lanes).rem(length);
      let first = tile.start.add(layout.position(0)).rem(length);
      let flags = runs?.(k, layout, tile).flags[0] ?? word(0);
      for (const slot of layout.runStarts) {
        let place = first;
        for (const at of range(layout.run)) {
          flags = flags.or(select(place.eq(0), word(2 ** (slot + at)), 0));
          place = advance(place, 1);
        }
        first = advance(first, betweenRuns);
      }
      return { flags: [flags] };
    },
);

interface Finishing {
  reducer: Reducer;
  initial: Item | undefined;
  exclusive: boolean;
  dtype: DType;
}

function resultOf({ reducer, initial, exclusive, dtype }: Finishing, before: Maybe<Item>, through: Item) {
  if (initial === undefined) return pack(dtype, through);
  const completed = reducer.combine(initial, exclusive ? before.value : through);
  return pack(dtype, exclusive ? select(before.present, completed, initial) : completed);
}

const ofColumn = defineParameter((_, finishing: Finishing): Outcome => ({
  of: (_own, before, through) => resultOf(finishing, before, through),
}));

const ofRun = defineParameter((_, finishing: Finishing): Outcome => ({
  of: (own: Stretch<Item>, { present, value }: Maybe<Stretch<Item>>, through: Stretch<Item>) =>
    resultOf(finishing, { present: present.and(own.heads.eq(0)), value: value.open }, through.open),
}));

const withinRuns = defineParameter(
  (
    _,
    { reducer, keys, continues, inner }: { reducer: Reducer; keys: Reader; continues: Relate; inner: U32 },
  ): Reducer => ({
    ...segmented(reducer),
    lift: (raw, index) => ({
      heads: continues(readOne(keys, index.max(inner).sub(inner)), readOne(keys, index))
        .not()
        .cast(u32),
      open: reducer.lift(raw, index),
    }),
  }),
);

/** Runs within the lines, in the two forms that rows and columns need. Both follow the scan's direction. */
export interface LineRuns {
  readonly starts: Flagging;
  readonly keys: Parameter<Reader>;
  /** Whether the second key continues the run of the first. */
  readonly continues: Parameter<Relate>;
}

/** The results go through `target`, if that is given. */
export function scanLines(
  call: Call,
  lines: Lines,
  pass: Omit<SegmentedPass, "starts">,
  direction: Direction,
  runs?: LineRuns,
  target: Parameter<Writer> = writer(pass.output),
): void {
  const { extent, values, reduction, initial } = pass;
  const { exclusive, reverse } = direction;
  if (extent.length === 0) return;
  if (lines.inner === 1) {
    const marker = flagRows({ length: argument(lines.length), runs: runs?.starts.marker });
    const starts = { marker, marked: runs?.starts.marked ?? [], cost: 3 + (runs?.starts.cost ?? 0) };
    return scanSegments(call, { ...pass, starts }, direction, { target, period: lines.length });
  }
  const { reducer, stateWords, cost, dtype } = reduction;
  const finishing = { reducer, initial, exclusive, dtype };
  scanColumns(call, lines, {
    input: values,
    items: reverse ? backwards(values, extent) : reader(values),
    target: reverse ? mirroredWriter({ target, length: lengthOf(extent) }) : target,
    ...(runs === undefined
      ? { reducer, stateWords, cost, outcome: ofColumn(finishing) }
      : {
          reducer: withinRuns({ reducer, keys: runs.keys, continues: runs.continues, inner: argument(lines.inner) }),
          stateWords: stateWords + 1,
          cost: cost + runs.starts.cost,
          outcome: ofRun(finishing),
        }),
  });
}
