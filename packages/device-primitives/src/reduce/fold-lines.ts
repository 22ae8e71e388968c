// Combines each line along an axis into one state. Lines that are cut into pieces take a second launch.
import { reader, writeOne, writer, type Reader, type Writer } from "@upsweep/collective";
import { wordCount, type Call, type DeviceArray } from "@upsweep/core";
import {
  argument,
  defineKernel,
  defineParameter,
  wordsOf,
  type Parameter,
  type Passed,
  type U32,
} from "@upsweep/kernel";
import type { Tiling } from "../engine/tiling.ts";
import { forEachPiece, planStrips, type Lines, type StripPlan, type Strips } from "../grouping/strips.ts";
import { fitTeamTiling } from "../grouping/teams.ts";
import { stateType, type Conclude, type Fold, type Source } from "./fold.ts";
import { teamFold } from "./team-fold.ts";

interface LineParameters {
  source: Source;
  strips: Strips;
  /** That of the array's own lines, which those of partial results are not. */
  inputLength: U32;
  conclude: Conclude;
}

const linesKernel = defineKernel("reduceLines", (k, { source, strips, inputLength, conclude }: LineParameters) => {
  const stride = strips.inner;
  forEachPiece(k, strips, ({ isOwn, team, index, column, start, count }) => {
    const total = teamFold(k, source, { start, count }, stride, team);
    const place = { index, start: index.sub(column).mul(inputLength).add(column), stride };
    k.if(isOwn.and(team.lane.eq(0)), () => conclude(total, source.reducer, place));
  });
});

const keepState = defineParameter(
  (_, { partials }: { partials: Writer }): Conclude =>
    ({ value }, _reducer, { index }) =>
      writeOne(partials, index, wordsOf(value)),
);

/** The items of `input`, in order or through `items`, as a kernel's source. */
export function sourceOf(
  input: DeviceArray,
  { reducer }: Pick<Fold, "reducer">,
  tiling: Tiling,
  items: Parameter<Reader> = reader(input),
) {
  return { items, reducer, tiling, inputWords: wordCount(input.dtype), arePartials: false };
}

/** The total of each piece, as scratch of the shape `[outer, pieces, inner]`. */
export function foldPieces(
  call: Call,
  source: Passed<Source>,
  { outer, inner }: Lines,
  { grid, strips, pieces }: StripPlan,
  stateWords: number,
): DeviceArray {
  const partials = call.scratch(stateType(stateWords), outer * pieces * inner);
  linesKernel(call, grid, {
    source,
    strips,
    inputLength: argument(0),
    conclude: keepState({ partials: writer(partials) }),
  });
  return partials;
}

export function foldLines(call: Call, input: DeviceArray, lines: Lines, fold: Fold): void {
  if (lines.outer * lines.inner === 0) return;
  const { stateWords, cost, conclude } = fold;
  const workload = { stateWords, cost, scattered: lines.inner > 1 };
  let source = sourceOf(input, fold, fitTeamTiling(call, [input], lines.length, workload));
  let plan = planStrips(call, lines, source.tiling, 1 / 2);
  if (plan.pieces > 1) {
    const partials = foldPieces(call, source, lines, plan, stateWords);
    const tiling = fitTeamTiling(call, [partials], Infinity, workload);
    source = { ...source, items: reader(partials), tiling, arePartials: true };
    plan = planStrips(call, { ...lines, length: plan.pieces }, tiling, 0);
  }
  linesKernel(call, plan.grid, { source, strips: plan.strips, inputLength: argument(lines.length), conclude });
}
