// The properties of maps, gathers, scatters, copies and histograms.
import { range } from "@upsweep/collective";
import { i32, itemAt, u32, u64, type DeviceArray, type DType } from "@upsweep/core";
import * as primitives from "@upsweep/device-primitives";
import { Items, leavesOf } from "../harness/index.ts";
import { overGroups, perGroup } from "../reference/groups.ts";
import { histogramCounts } from "../reference/histogram.ts";
import { placesAlong, scattered } from "../reference/indexing.ts";
import { firstScalarType } from "./compacting.ts";
import { joinLines, linesOf } from "./layout.ts";
import { operationOf } from "./operation.ts";
import { unchecked, type Property, type Trial } from "./trial.ts";

/** Indices along the lines of a layout, crowded or spread, in one of the integer types. */
function indicesInto(trial: Trial, distinct: boolean) {
  const { sample, chance } = trial;
  const layout = linesOf(trial);
  const extent = layout.shape?.[1] ?? layout.length;
  const wanted = extent === 0 ? 0 : Math.ceil(sample.otherLength / Math.max(1, layout.groups.length));
  const [perLine, reach] = [distinct ? Math.min(wanted, extent) : wanted, 1 + ((extent - 1) >> chance.below(8))];
  const draw = () =>
    distinct ? chance.shuffled(range(extent)).slice(0, perLine) : range(perLine).map(() => chance.below(reach));
  const indices = joinLines(layout, layout.groups.map(draw));
  const shape = layout.shape?.with(1, perLine);
  const given = trial.input(Items.of(itemAt([u32, i32, u64], sample.seed % 3), indices), shape);
  return { layout, shape, given, places: shape === undefined ? indices : placesAlong(indices, shape, 1, extent) };
}

const gathering: Property = async (trial) => {
  const { layout, given, places } = indicesInto(trial, false);
  const items = trial.items(trial.dtype, layout.length);
  const x = trial.input(items, layout.shape);
  const options = { axis: layout.options.axis, out: trial.out(x.dtype, given.shape) };
  await trial.expect(
    trial.call(() => primitives.gather(x, given, options)),
    items.gather(places),
    "The items",
  );
};

const scattering: Property = async (trial) => {
  const [unique, combines] = trial.scenario.switches;
  const { layout, shape, given, places } = indicesInto(trial, unique);
  const operation = operationOf(trial, trial.dtype, places.length);
  const { items, operator } = operation;
  const x = trial.input(items, shape);
  const one = operation.initial ?? operation.total(items.slice(0, 0));
  const before = combines ? one.gather(range(layout.length).fill(0)) : trial.items(items.dtype, layout.length);
  const options = { axis: layout.options.axis, unique, out: trial.target(before, layout.shape ?? [layout.length]) };
  if (!combines)
    return trial.expect(
      trial.call(() => primitives.scatter(x, given, options)),
      scattered(before, items, places),
      "The items",
    );
  if (operation.skipNaN) return;
  const arrivals = range(layout.length).map((): number[] => []);
  places.forEach((place, index) => itemAt(arrivals, place).push(index));
  const expected = perGroup(items, arrivals, operation.dtype, (group) =>
    group.length === 0 ? one : operation.total(group, one),
  );
  await trial.expect(
    trial.call(() => primitives.scatter(x, given, { ...options, op: operator })),
    expected,
    "The totals",
    true,
  );
};

const copying: Property = async (trial) => {
  const { sample, chance } = trial;
  const items = trial.items(trial.dtype);
  const x = trial.input(items);
  if (!trial.scenario.switches[0]) {
    const out = trial.out(x.dtype, x.shape);
    return trial.expect(
      trial.call(() => primitives.copy(x, { out })),
      items,
      "The items",
    );
  }
  const lengths = range(sample.otherLength % 100).map(() => chance.below(1 + (items.length >> (3 + chance.below(8)))));
  const from = lengths.map((length) => chance.below(items.length - length + 1));
  let end = 0;
  const to = lengths.map((length) => (end += chance.below(3) + length) - length);
  const before = trial.items(trial.dtype, end);
  const column = (values: number[]) => trial.input(Items.indices(values));
  const options = {
    ranges: { from: column(from), to: column(to), lengths: column(lengths) },
    out: trial.target(before, [end]),
  };
  const spread = (starts: number[]) =>
    starts.flatMap((start, at) => range(itemAt(lengths, at)).map((step) => start + step));
  const expected = scattered(before, items.gather(spread(from)), spread(to));
  await trial.expect(
    trial.call(() => primitives.copy(x, options)),
    expected,
    "The items",
  );
};

/** A callback binds every column of the arrays that it uses, so many columns are past some devices' limit. */
const capturable = (array: DeviceArray): DeviceArray => (array.bufferCount > 3 ? primitives.copy(array) : array);

const mapping: Property = async (trial) => {
  const [items, others] = [trial.items(trial.dtype), trial.items(trial.valueType)];
  const [x, table] = [trial.input(items), capturable(trial.input(others))];
  const options = { dtype: table.dtype, out: trial.out(table.dtype, x.shape) };
  const mapped = trial.call(() =>
    primitives.map<DType, DType>(x, (_, index) => unchecked(table.at(index.shr(1))), options),
  );
  await trial.expect(mapped, others.gather(range(items.length).map((index) => index >> 1)), "The items", true);
};

const visiting: Property = async (trial) => {
  const items = trial.items(trial.dtype);
  const [x, out] = [trial.input(items), capturable(trial.target(new Items(trial.dtype, 0), [items.length]))];
  trial.call(() => primitives.forEach(x, (item, index, k) => k.store(out, index, unchecked(item))));
  await trial.expect(out, items, "The items", true);
};

const filling: Property = async (trial) => {
  const [item, { length }] = [trial.items(trial.dtype, 1), trial.sample];
  const value = trial.input(item, [1]);
  const out = trial.out(item.dtype, [length]) ?? trial.device.empty(item.dtype, length);
  await trial.expect(
    trial.call(() => primitives.fill(out, value)),
    item.gather(range(length).fill(0)),
    "The items",
    true,
  );
};

const counting: Property = async (trial) => {
  const { length, otherLength: step, seed: start } = trial.sample;
  const out = trial.out(u32, [length]);
  const expected = Items.indices(range(length).map((index) => start + index * step));
  await trial.expect(
    trial.call(() => primitives.iota(trial.device, length, { start, step, out })),
    expected,
    "The items",
  );
};

const pairingNeighbours: Property = async (trial) => {
  const [layout, [reverse]] = [linesOf(trial), trial.scenario.switches];
  const items = trial.items(trial.dtype, layout.length);
  const x = trial.input(items, layout.shape);
  const options = { reverse, axis: layout.options.axis, out: trial.out(x.dtype, x.shape) };
  const result = trial.call(() =>
    primitives.adjacentDifference(x, (earlier, later) => (reverse ? later : earlier), options),
  );
  const neighbours = (line: Items): Items =>
    line.gather(range(line.length).map((at) => (reverse ? Math.min(at + 1, line.length - 1) : Math.max(at - 1, 0))));
  await trial.expect(result, overGroups(items, layout.groups, items, neighbours), "The items", true);
};

const binning: Property = async (trial) => {
  const { sample, chance, scenario } = trial;
  const channels = scenario.switches[1] ? 1 + chance.below(4) : undefined;
  const items = trial.items(firstScalarType(trial.dtype), sample.length - (sample.length % (channels ?? 1)));
  const values = items.column(itemAt(leavesOf(items.dtype), 0));
  const drawn = range(2 + (sample.otherLength % 40)).map(() => values[chance.below(values.length)] ?? 0);
  const edges = [...drawn, -1, 2.5]
    .filter((edge) => Number.isFinite(Number(edge)))
    .sort((a, b) => (a < b ? -1 : Number(a > b)))
    .filter((edge, at, all) => at === 0 || itemAt(all, at - 1) < edge);
  const low = chance.below(edges.length - 1);
  const even = { bins: 1 + sample.otherLength, range: [itemAt(edges, low), itemAt(edges, edges.length - 1)] } as const;
  const bins = scenario.switches[0] ? { edges } : even;
  const expected = histogramCounts(values, bins, channels);
  const x = trial.input(items, channels === undefined ? undefined : [items.length]);
  const out = trial.out(u32, channels === undefined ? [expected.length] : [channels, expected.length / channels]);
  await trial.expect(
    trial.call(() => primitives.histogram(x, { ...bins, channels, out })),
    Items.indices(expected),
    "The counts",
  );
};

/** By family, then by primitive. */
export const MOVING = {
  "gathers and scatters": { gather: gathering, scatter: scattering, copy: copying },
  maps: { map: mapping, forEach: visiting, fill: filling, iota: counting, adjacentDifference: pairingNeighbours },
  histograms: { histogram: binning },
};
