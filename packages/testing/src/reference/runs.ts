// Runs of neighbouring items, found and expanded by serial loops.
import { range } from "@upsweep/collective";
import { itemAt, type DType } from "@upsweep/core";
import { Items, leavesOf } from "./items.ts";
import { comparerOf } from "./order.ts";

/** Consecutive items. */
export interface Run {
  readonly offset: number;
  readonly length: number;
}

/** The runs of `length` items. The first item starts one, whatever `startsRun` says. */
export function runsWhere(length: number, startsRun: (index: number) => boolean): Run[] {
  const offsets = range(length).filter((index) => index === 0 || startsRun(index));
  return offsets.map((offset, run) => ({ offset, length: (offsets[run + 1] ?? length) - offset }));
}

/** The runs of items that sort as equal. */
export function equalRuns(items: Items): Run[] {
  const compare = comparerOf(items);
  return runsWhere(items.length, (index) => compare(index - 1, index) !== 0);
}

/** What `transform` makes of each run, joined. */
export function mapRuns<D extends DType>(
  items: Items<D>,
  runs: readonly Run[],
  dtype: DType,
  transform: (run: Items<D>) => Items,
): Items {
  const parts = runs.map(({ offset, length }) => transform(items.slice(offset, offset + length)).bytes);
  return new Items(dtype, Uint8Array.from(parts.flatMap((bytes) => [...bytes])));
}

/** For each decoded item, its run and its place in it. */
export function expandRuns(lengths: readonly number[]): { runs: number[]; places: number[] } {
  return {
    runs: lengths.flatMap((length, run) => range(length).fill(run)),
    places: lengths.flatMap((length) => range(length)),
  };
}

/** The indices of the scalars that are not zero. NaN is not; -0 is. */
export function nonzeroIndices(flags: Items): number[] {
  return flags.column(itemAt(leavesOf(flags.dtype), 0)).flatMap((flag, index) => (Number(flag) === 0 ? [] : [index]));
}
