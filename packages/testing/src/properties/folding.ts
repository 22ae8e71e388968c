// The properties of reductions and scans, whole, grouped and by key.
import { range } from "@upsweep/collective";
import { itemAt, u32 } from "@upsweep/core";
import { argMax, argMin, reduce, reduceByKey, scan, scanByKey } from "@upsweep/device-primitives";
import { expectRejection, Items, leavesOf, sortedIndices } from "../harness/index.ts";
import { overGroups, perGroup, type Group } from "../reference/groups.ts";
import { equalRuns } from "../reference/runs.ts";
import { layoutOf, linesOf, totalsShape } from "./layout.ts";
import { operationOf, type Operation } from "./operation.ts";
import type { Property, Trial } from "./trial.ts";

function optionsOf(trial: Trial, { initial, skipNaN }: Operation) {
  return { initial: initial && trial.input(initial, [1]), skipNaN };
}

function directionOf({ scenario }: Trial) {
  const [exclusive, reverse] = scenario.switches;
  return { exclusive, reverse };
}

/** Keys in runs of all lengths, where the sample's distribution would give few. */
export function keysInRuns(trial: Trial, length: number): Items {
  const typical = 1 + (trial.sample.otherLength >> trial.chance.below(10));
  let run = 0;
  const runs = range(length).map((index) => (index > 0 && trial.chance.below(typical) === 0 ? ++run : run));
  return trial.items(trial.dtype, run + 1).gather(runs);
}

const runsIn = (keys: Items, line: Group): Group[] =>
  equalRuns(keys.gather(line)).map(({ offset, length }) => line.slice(offset, offset + length));

const reducing: Property = async (trial) => {
  const layout = layoutOf(trial, true);
  const operation = operationOf(trial, trial.dtype, layout.length);
  const { items, dtype, operator } = operation;
  const x = trial.input(items, layout.shape);
  const options = { ...optionsOf(trial, operation), ...layout.options, out: trial.out(dtype, totalsShape(layout)) };
  const expected = perGroup(items, layout.groups, dtype, (group) => operation.total(group));
  await trial.expect(
    trial.call(() => reduce(x, operator, options)),
    expected,
    "The totals",
    true,
  );
};

const scanning: Property = async (trial) => {
  const [layout, direction] = [layoutOf(trial), directionOf(trial)];
  const operation = operationOf(trial, trial.dtype, layout.length);
  const { items, dtype, operator, initial } = operation;
  const x = trial.input(items, layout.shape);
  const options = { ...optionsOf(trial, operation), ...direction, ...layout.options, out: trial.out(dtype, x.shape) };
  const covered = new Set(layout.groups.flat());
  const gaps = range(items.length).flatMap((index) => (covered.has(index) ? [] : [[index]]));
  const carried = operation.skipNaN
    ? items
    : overGroups(items, gaps, new Items(dtype, items.length), (item) => operation.scan(item, {}));
  const expected = overGroups(items, layout.groups, carried, (group) =>
    operation.scan(group, { ...direction, initial }),
  );
  await trial.expect(
    trial.call(() => scan(x, operator, options)),
    expected,
    "The scan",
    true,
  );
};

const findingExtremes =
  (find: typeof argMin): Property =>
  async (trial) => {
    const layout = layoutOf(trial, true);
    const items = trial.items(trial.dtype, layout.length);
    const x = trial.input(items, layout.shape);
    if (layout.groups.some(({ length }) => length === 0))
      return expectRejection("argument", /empty/, (async () => find(x, layout.options).indices.read())());
    const out = { values: trial.out(x.dtype, totalsShape(layout)), indices: trial.out(u32, totalsShape(layout)) };
    const found = trial.call(() => find(x, { ...layout.options, out }));
    // NaN wins either way, so the least is the last of an order that descends and has NaN last.
    const order = find === argMax ? { descending: true } : ({ descending: true, nans: "last" } as const);
    const best = layout.groups.map((group) => {
      if (find === argMax) return itemAt(sortedIndices(items.gather(group), order), 0);
      const reversed = sortedIndices(items.gather(group.toReversed()), { ...order, fields: leavesOf(items.dtype) });
      return group.length - 1 - itemAt(reversed, group.length - 1);
    });
    await trial.expect(found.indices, Items.indices(best), "The indices");
    const origins = layout.groups.map((group, at) => itemAt(group, itemAt(best, at)));
    await trial.expect(found.values, items.gather(origins), "The values");
  };

const reducingByKey: Property = async (trial) => {
  const layout = linesOf(trial);
  const {
    shape,
    options: { axis },
  } = layout;
  const operation = operationOf(trial, trial.valueType, layout.length);
  const { items, dtype, operator } = operation;
  const keys = keysInRuns(trial, shape?.[1] ?? layout.length);
  const [x, values] = [trial.input(keys, shape && [keys.length]), trial.input(items, shape)];
  const out = { keys: trial.out(x.dtype, x.shape), values: trial.out(dtype, values.shape) };
  const options = { ...optionsOf(trial, operation), axis, out };
  const totals = trial.call(() => reduceByKey(x, values, operator, options));
  const runs = runsIn(keys, range(keys.length));
  const totalsOf = (line: Items): Items => perGroup(line, runs, dtype, (run) => operation.total(run));
  const expected =
    shape === undefined ? totalsOf(items) : overGroups(items, layout.groups, new Items(dtype, items.length), totalsOf);
  await trial.expect(totals.keys, keys.gather(runs.map((run) => itemAt(run, 0))), "The keys");
  await trial.expect(totals.values, expected, "The totals", true);
};

const scanningByKey: Property = async (trial) => {
  const [layout, direction] = [linesOf(trial), directionOf(trial)];
  const operation = operationOf(trial, trial.valueType, layout.length);
  const { items, dtype, operator, initial } = operation;
  const keys = keysInRuns(trial, layout.length);
  const [x, values] = [trial.input(keys, layout.shape), trial.input(items, layout.shape)];
  const options = {
    ...optionsOf(trial, operation),
    ...direction,
    axis: layout.options.axis,
    out: trial.out(dtype, x.shape),
  };
  const runs = layout.groups.flatMap((line) => runsIn(keys, line));
  const expected = overGroups(items, runs, new Items(dtype, items.length), (run) =>
    operation.scan(run, { ...direction, initial }),
  );
  await trial.expect(
    trial.call(() => scanByKey(x, values, operator, options)),
    expected,
    "The scan",
    true,
  );
};

/** By family, then by primitive. */
export const FOLDING = {
  reductions: { reduce: reducing, argMin: findingExtremes(argMin), argMax: findingExtremes(argMax) },
  scans: { scan: scanning },
  "reductions by key": { reduceByKey: reducingByKey },
  "scans by key": { scanByKey: scanningByKey },
};
