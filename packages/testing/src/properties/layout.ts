// A scenario's grouping, for the device and for the host.
import { range } from "@upsweep/collective";
import { itemAt, shapeLength, DeviceArray, type IndexArray, type Shape } from "@upsweep/core";
import type { GroupingOptions } from "@upsweep/device-primitives";
import { Items } from "../harness/index.ts";
import { groupsAlong, groupsBetween, type Group } from "../reference/groups.ts";
import type { Trial } from "./trial.ts";

/** How the items of a call form lines or segments. */
export interface Layout {
  readonly length: number;
  /** Absent for one axis. Else the lines lie along the middle one of three. */
  readonly shape: Shape | undefined;
  readonly options: GroupingOptions;
  readonly groups: readonly Group[];
}

/** For primitives that take an axis but no segments. */
export function linesOf({ scenario: { grouping }, sample }: Trial): Layout {
  if (grouping?.kind !== "axis")
    return { length: sample.length, shape: undefined, options: {}, groups: [range(sample.length)] };
  const { outer, inner } = grouping;
  const shape = [outer, Math.ceil(sample.length / Math.max(1, outer * inner)), inner];
  const axis = sample.seed % 2 === 0 ? 1 : -2;
  return { length: shapeLength(shape), shape, options: { axis }, groups: groupsAlong(shape, 1) };
}

/** Bounds or ks of segments. Their count is on the device in some samples. */
export function perSegment(trial: Trial, values: readonly number[]): IndexArray {
  return trial.input(Items.indices(values), trial.sample.seed % 3 === 2 ? undefined : [values.length]);
}

/** For primitives that take either. Segments leave gaps, and may be empty. */
export function layoutOf(trial: Trial, mayOverlap = false): Layout {
  const { scenario, sample, chance } = trial;
  const { grouping } = scenario;
  if (grouping === undefined || grouping.kind === "axis") return linesOf(trial);
  const { length } = sample;
  const cut = (): number => chance.below(1 + (grouping.skewed ? length >> chance.below(12) : length));
  const cuts = range(grouping.segments + 1)
    .map(cut)
    .sort((a, b) => a - b);
  if (chance.below(2) === 0) cuts.fill(0, 0, 1).fill(length, -1);
  const upload = (indices: number[]) => perSegment(trial, indices);
  const all = range(grouping.segments);
  const chosen = grouping.kind === "offsets" ? all : chance.shuffled(all).filter(() => chance.below(4) !== 0);
  const reach = mayOverlap && grouping.kind === "ranges" ? 1 + chance.below(3) : 1;
  const begins = chosen.map((at) => itemAt(cuts, at));
  const ends = chosen.map((at) => itemAt(cuts, Math.min(at + reach, grouping.segments)));
  const segments = grouping.kind === "offsets" ? upload(cuts) : { begins: upload(begins), ends: upload(ends) };
  return { length, shape: undefined, options: { segments }, groups: groupsBetween(begins, ends) };
}

/** The shape of a result with one item for each group. */
export function totalsShape({ shape, options: { segments } }: Layout): Shape {
  if (segments === undefined) return shape?.toSpliced(1, 1) ?? [];
  return [segments instanceof DeviceArray ? segments.length - 1 : segments.begins.length];
}

/** The results of each group as one array: along the middle axis, or one after another. */
export function joinLines({ shape }: Layout, lines: readonly (readonly number[])[]): number[] {
  if (shape === undefined) return lines.flat();
  const joined: number[] = [];
  groupsAlong(shape.with(1, lines[0]?.length ?? 0), 1).forEach((places, line) =>
    places.forEach((place, at) => (joined[place] = itemAt(itemAt(lines, line), at))),
  );
  return joined;
}
