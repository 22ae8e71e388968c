// Scans along an outer axis. Each team walks down its column a tile at a time. Where columns are few they are cut
// into pieces, whose totals are taken and scanned first.
import { blockScatter, join, none, prepend, scanRun, some, striped, type Maybe } from "@upsweep/block-primitives";
import { range, reader, readOne, writeOne, writer, type Raw, type Reader, type Writer } from "@upsweep/collective";
import { itemAt, type Call, type DeviceArray } from "@upsweep/core";
import { defineKernel, select, withWords, wordsOf } from "@upsweep/kernel";
import type { Builder, Item, Parameter, U32 } from "@upsweep/kernel";
import { forEachPiece, planStrips, type Lines, type Piece, type Strips } from "../grouping/strips.ts";
import { fitTeamTiling, scanTeam } from "../grouping/teams.ts";
import { foldPieces, sourceOf } from "../reduce/fold-lines.ts";
import { statesOf, type Fold, type Source } from "../reduce/fold.ts";

/** Makes an item's result from its own state, all before it in its column, and both together. */
export interface Outcome {
  of(own: Item, before: Maybe<Item>, through: Item): Raw;
}

interface ColumnParameters {
  source: Source;
  strips: Strips;
  /** The scanned totals of the pieces, where there are several. */
  carries: Reader | undefined;
  /** Without it, the results are the inclusive states. */
  outcome: Outcome | undefined;
  output: Writer;
  hasTeams: boolean;
  interleaved: boolean;
}

const columnsKernel = defineKernel("scanColumns", (k, parameters: ColumnParameters) => {
  const { source, strips, carries, outcome, output, hasTeams, interleaved } = parameters;
  const { items, reducer, tiling } = source;
  const { like, stateOf } = statesOf(source);
  forEachPiece(k, strips, (piece) => {
    const { isOwn, team, number, index, start, count } = piece;
    const carry = k.variable(none(like));
    if (carries !== undefined) {
      k.if(number.ne(0), () => carry.set(some(withWords(like, readOne(carries, index.sub(strips.inner))))));
    }
    const scanTile = (firstRow: U32): void => {
      const rows = range(tiling.items).map((slot) => firstRow.add(team.lane.mul(tiling.items)).add(slot));
      const indices = rows.map((row) => start.add(row.min(count.sub(1)).mul(strips.inner)));
      const loaded = indices.map((at) => readOne(items, at));
      const states = loaded.map((raw, slot) => stateOf(raw, itemAt(indices, slot)));
      const { present, value } = carry.get();
      let prefix = { present, value: select(present, value, itemAt(states, 0)) };
      if (hasTeams) {
        const own = states.reduce((a, b) => reducer.combine(a, b));
        const { before, total } = scanTeam(k, reducer, own, team);
        carry.set(some(prepend(reducer, prefix, total)));
        prefix = join(reducer, prefix, before);
      }
      const step = (before: Maybe<Item>, state: Item): Item => prepend(reducer, before, state);
      const scanned = scanRun(states, prefix, step, (before, through) => ({ before, through }));
      if (!hasTeams) carry.set(some(itemAt(scanned, tiling.items - 1).through));
      const results = scanned.map(
        ({ before, through }, slot) => outcome?.of(itemAt(states, slot), before, through) ?? wordsOf(through),
      );
      if (interleaved) return storeInterleaved(k, output, results, piece, firstRow);
      results.forEach((result, slot) =>
        k.if(isOwn.and(itemAt(rows, slot).lt(count)), () => writeOne(output, itemAt(indices, slot), result)),
      );
    };
    k.for(0, strips.pieceLength, scanTile, team.lanes.mul(tiling.items));
  });
});

/** Stores a tile of a few whole columns through workgroup memory, so that neighbouring threads store neighbours. */
function storeInterleaved(k: Builder, output: Writer, results: readonly Raw[], piece: Piece, firstRow: U32): void {
  const { isOwn, team, column, start, count } = piece;
  const { lane, lanes, spacing: width } = team;
  const layout = striped(k, results.length);
  const first = select(isOwn, lane.mul(layout.items).mul(width).add(column), k.thread.mul(layout.items));
  const ranks = results.map((_, slot) => first.add(select(isOwn, width, 1).mul(slot)));
  const tileStart = start.sub(column).add(firstRow.mul(width));
  const tileCount = count.sub(firstRow.min(count)).min(lanes.mul(layout.items)).mul(width);
  blockScatter(k, { layout, items: results }, ranks).items.forEach((result, slot) => {
    const position = layout.position(slot);
    k.if(position.lt(tileCount), () => writeOne(output, tileStart.add(position), result));
  });
}

/** A scan of staged arrays, read through `items` and written through `target`. */
export interface ColumnScan extends Omit<Fold, "conclude"> {
  readonly input: DeviceArray;
  readonly items: Parameter<Reader>;
  readonly target: Parameter<Writer>;
  readonly outcome: Parameter<Outcome>;
}

/** Cutting columns costs a second read, so it waits until whole ones would leave most of the device idle. */
const LEAST_SHARE = 1 / 4;

/** The array must not be empty. */
export function scanColumns(call: Call, lines: Lines, scan: ColumnScan): void {
  const { input, items, target, outcome, stateWords, cost } = scan;
  const workload = { stateWords, cost: 2 * cost, scattered: true };
  let tiling = fitTeamTiling(call, [input], lines.length, workload);
  // An odd number of rows keeps the lanes in different banks of workgroup memory.
  if (planStrips(call, lines, tiling, LEAST_SHARE).interleaved) tiling = { ...tiling, items: (tiling.items - 1) | 1 };
  const source = sourceOf(input, scan, tiling, items);
  const plan = planStrips(call, lines, tiling, LEAST_SHARE);
  let carries: DeviceArray | undefined;
  if (plan.pieces > 1) {
    const totals = foldPieces(call, source, lines, plan, stateWords);
    carries = call.scratch(totals.dtype, totals.length);
    const { grid, strips } = planStrips(call, { ...lines, length: plan.pieces }, tiling, 0);
    columnsKernel(call, grid, {
      source: { ...source, items: reader(totals), arePartials: true },
      strips,
      carries: undefined,
      outcome: undefined,
      output: writer(carries),
      hasTeams: tiling.threads > 1,
      interleaved: false,
    });
  }
  columnsKernel(call, plan.grid, {
    source,
    strips: plan.strips,
    carries: carries && reader(carries),
    outcome,
    output: target,
    hasTeams: plan.lanes > 1,
    interleaved: plan.interleaved && 4 * tiling.threads * tiling.items <= call.capabilities.workgroupBytes,
  });
}
