// The properties of sorts, top-k, merges, sets and searches.
import { range } from "@upsweep/collective";
import { itemAt, u32, type DType } from "@upsweep/core";
import * as primitives from "@upsweep/device-primitives";
import { sortedLines } from "../conformance/line-sort-check.ts";
import { firstScalarOrder, optionsOf } from "../conformance/merge-inputs.ts";
import { Items, leavesOf, sortedIndices, type Order } from "../harness/index.ts";
import { boundsOf, concatenate, setsOf } from "../reference/merge.ts";
import { topKIndices } from "../reference/top-k.ts";
import { joinLines, layoutOf, linesOf, perSegment } from "./layout.ts";
import type { Property, Trial } from "./trial.ts";

/** An order for the reference, and the options that ask for it. */
function orderOf({ scenario, dtype, chance }: Trial): { order: Order; options: primitives.Order<DType> } {
  const [descending, nansLast, fieldDescends] = scenario.switches;
  if (scenario.order === "comparator") return firstScalarOrder(dtype, descending);
  const leaves = leavesOf(dtype);
  const width = leaves.reduce((bits, leaf) => bits + (leaf.dtype.kind === "bool" ? 1 : 8 * leaf.dtype.bytes), 0);
  const begin = chance.below(width + 1);
  const order: Order = {
    descending,
    nans: nansLast ? "last" : undefined,
    fields:
      scenario.order === "field" ? leaves.slice(-1).map((leaf) => ({ ...leaf, descending: fieldDescends })) : undefined,
    bits: scenario.order === "bits" ? [begin, begin + chance.below(width - begin + 1)] : undefined,
  };
  return { order, options: optionsOf(order) };
}

const sorting =
  (form: "sort" | "argsort" | "sortByKey" | "sortDoubleBuffer"): Property =>
  async (trial) => {
    const [layout, { order, options: given }] = [layoutOf(trial), orderOf(trial)];
    const [keys, values] = [trial.items(trial.dtype, layout.length), trial.items(trial.valueType, layout.length)];
    const { origins, relative } = sortedLines(keys, { lines: layout.groups }, order);
    const options = { ...given, ...layout.options };
    if (form === "sortDoubleBuffer") {
      const halves = (items: Items) => {
        const stored = () => primitives.copy(trial.input(items, layout.shape));
        const current = stored();
        return [current, trial.device.empty(items.dtype, current.shape)] as const;
      };
      const [keyHalves, valueHalves] = [halves(keys), halves(values)];
      const sorted = trial.call(() => primitives.sortDoubleBuffer(keyHalves, { ...options, values: valueHalves }));
      await trial.expect(sorted.keys, keys.gather(origins), "The keys");
      return trial.expect(sorted.values, values.gather(origins), "The values");
    }
    const x = trial.input(keys, layout.shape);
    if (form === "argsort") {
      const out = trial.out(u32, x.shape);
      const indices = trial.call(() => primitives.argsort(x, { ...options, out }));
      return trial.expect(indices, Items.indices(relative), "The indices");
    }
    if (form === "sort") {
      const out = trial.out(x.dtype, x.shape);
      return trial.expect(
        trial.call(() => primitives.sort(x, { ...options, out })),
        keys.gather(origins),
        "The items",
      );
    }
    const payload = trial.input(values, layout.shape);
    const out = { keys: trial.out(x.dtype, x.shape), values: trial.out(payload.dtype, x.shape) };
    const sorted = trial.call(() => primitives.sortByKey(x, payload, { ...options, out }));
    await trial.expect(sorted.keys, keys.gather(origins), "The keys");
    await trial.expect(sorted.values, values.gather(origins), "The values");
  };

const selecting =
  (byKey: boolean): Property =>
  async (trial) => {
    const { scenario, sample, chance } = trial;
    const [layout, { order }] = [layoutOf(trial, true), orderOf(trial)];
    const [keys, values] = [trial.items(trial.dtype, layout.length), trial.items(trial.valueType, layout.length)];
    const { segments, axis } = layout.options;
    const k = sample.otherLength >> chance.below(8);
    const hasOwnKs = segments !== undefined && sample.seed % 2 === 1;
    const ks = layout.groups.map(() => (hasOwnKs ? chance.below(k + 1) : k));
    const common = { smallest: order.descending, nans: order.nans, sorted: !scenario.switches[3] };
    const fields = scenario.order === "field" ? order.fields : undefined;
    const chosen = layout.groups.map((group, at) =>
      topKIndices(keys.gather(group), 1, itemAt(ks, at), { ...common, fields }).flat(),
    );
    const origins = joinLines(
      layout,
      layout.groups.map((group, at) => itemAt(chosen, at).map((index) => itemAt(group, index))),
    );
    const [x, payload] = [trial.input(keys, layout.shape), trial.input(values, layout.shape)];
    const capacity = Math.max(x.length, origins.length);
    const along = x.shape.length === 1 ? 0 : 1;
    const shape = segments === undefined ? x.shape.with(along, Math.min(k, itemAt(x.shape, along))) : [capacity];
    const options = { ...common, by: optionsOf({ fields }).by };
    const ownKs = hasOwnKs ? perSegment(trial, ks) : k;
    if (byKey) {
      const out = { keys: trial.out(x.dtype, shape), values: trial.out(payload.dtype, shape) };
      const best = trial.call(() =>
        segments === undefined
          ? primitives.topKByKey(x, payload, k, { ...options, axis, out })
          : primitives.topKByKey(x, payload, ownKs, { ...options, segments, capacity, out }),
      );
      await trial.expect(best.keys, keys.gather(origins), `The keys for k = ${k}`);
      return trial.expect(best.values, values.gather(origins), `The values for k = ${k}`);
    }
    const out = { values: trial.out(x.dtype, shape), indices: trial.out(u32, shape) };
    const best = trial.call(() =>
      segments === undefined
        ? primitives.topK(x, k, { ...options, axis, out })
        : primitives.topK(x, ownKs, { ...options, segments, capacity, out }),
    );
    await trial.expect(best.indices, Items.indices(joinLines(layout, chosen)), `The indices for k = ${k}`);
    await trial.expect(best.values, keys.gather(origins), `The values for k = ${k}`);
  };

/** Two sorted inputs, of which the second repeats some items of the first. */
function sortedPair(trial: Trial) {
  const { order, options } = orderOf(trial);
  const sorted = (items: Items): Items => items.gather(sortedIndices(items, order));
  const first = sorted(trial.items(trial.dtype));
  const pool = concatenate(first, trial.items(trial.dtype, trial.sample.otherLength));
  const second = sorted(pool.gather(range(trial.sample.otherLength).map(() => trial.chance.below(pool.length))));
  const a = trial.input(first);
  const shapeOfSecond = trial.scenario.switches[3] ? [second.length] : undefined;
  return { first, second, a, b: trial.input(second, shapeOfSecond), shapeOfSecond, order, options };
}

const merging =
  (byKey: boolean): Property =>
  async (trial) => {
    const { first, second, a, b, shapeOfSecond, order, options } = sortedPair(trial);
    const keys = concatenate(first, second);
    const [origins, shape] = [sortedIndices(keys, order), [a.length + b.length]];
    if (!byKey) {
      const out = trial.out(a.dtype, shape);
      return trial.expect(
        trial.call(() => primitives.merge(a, b, { ...options, out })),
        keys.gather(origins),
        "The items",
      );
    }
    const values = trial.items(trial.valueType, keys.length);
    const ofA = trial.input(values.slice(0, first.length));
    const ofB = trial.input(values.slice(first.length), shapeOfSecond);
    const out = { keys: trial.out(a.dtype, shape), values: trial.out(ofA.dtype, shape) };
    const merged = trial.call(() => primitives.mergeByKey(a, ofA, b, ofB, { ...options, out }));
    await trial.expect(merged.keys, keys.gather(origins), "The keys");
    await trial.expect(merged.values, values.gather(origins), "The values");
  };

const combiningSets =
  (name: "union" | "intersection" | "difference", operation: typeof primitives.setUnion): Property =>
  async (trial) => {
    const { first, second, a, b, order, options } = sortedPair(trial);
    const room = { union: a.length + b.length, intersection: Math.min(a.length, b.length), difference: a.length };
    const out = trial.out(a.dtype, [room[name]]);
    const result = trial.call(() => operation(a, b, { ...options, out }));
    await trial.expect(result, setsOf(first, second, order)[name], "The items");
  };

/** The reference compares every needle with every item of its line. */
const MOST_COMPARISONS = 500_000;

const searching =
  (bound: "lower" | "upper", search: typeof primitives.lowerBound): Property =>
  async (trial) => {
    const [layout, { order, options }] = [linesOf(trial), orderOf(trial)];
    const unsorted = trial.items(trial.dtype, layout.length);
    const items = unsorted.gather(sortedLines(unsorted, { lines: layout.groups }, order).origins);
    const wanted = Math.ceil(trial.sample.otherLength / Math.max(1, layout.groups.length));
    const perLine = Math.min(wanted, Math.ceil(MOST_COMPARISONS / (layout.length + 1)));
    const lineOfNeedle = joinLines(
      layout,
      range(layout.groups.length).map((line) => range(perLine).fill(line)),
    );
    const pool = concatenate(items, trial.items(trial.dtype, lineOfNeedle.length));
    const needles = pool.gather(lineOfNeedle.map(() => trial.chance.below(pool.length)));
    const [sorted, sought] = [trial.input(items, layout.shape), trial.input(needles, layout.shape?.with(1, perLine))];
    const out = trial.out(u32, sought.shape);
    const found = trial.call(() => search(sorted, sought, { ...options, axis: layout.options.axis, out }));
    const bounds = boundsOf(items, needles, order, (needle) => itemAt(layout.groups, itemAt(lineOfNeedle, needle)));
    await trial.expect(found, Items.indices(bounds[bound]), "The places");
  };

/** By family, then by primitive. */
export const ORDERING = {
  "sorts of items": { sort: sorting("sort"), argsort: sorting("argsort") },
  "sorts of pairs": { sortByKey: sorting("sortByKey"), sortDoubleBuffer: sorting("sortDoubleBuffer") },
  "top-k of items": { topK: selecting(false) },
  "top-k of pairs": { topKByKey: selecting(true) },
  merges: { merge: merging(false), mergeByKey: merging(true) },
  "sets and searches": {
    setUnion: combiningSets("union", primitives.setUnion),
    setIntersection: combiningSets("intersection", primitives.setIntersection),
    setDifference: combiningSets("difference", primitives.setDifference),
    lowerBound: searching("lower", primitives.lowerBound),
    upperBound: searching("upper", primitives.upperBound),
  },
};
