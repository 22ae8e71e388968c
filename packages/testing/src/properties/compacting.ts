// The properties of the primitives that keep, drop or repeat items.
import { range } from "@upsweep/collective";
import { itemAt, u32, type DType } from "@upsweep/core";
import * as primitives from "@upsweep/device-primitives";
import type { Item } from "@upsweep/kernel";
import { valueAt } from "../conformance/merge-inputs.ts";
import { Items, leavesOf } from "../harness/index.ts";
import { equalRuns, expandRuns, nonzeroIndices } from "../reference/runs.ts";
import { convert } from "../reference/scalar-formats.ts";
import { keysInRuns } from "./folding.ts";
import type { Property } from "./trial.ts";

/** The type of the first scalar of an item. */
export const firstScalarType = (dtype: DType) => itemAt(leavesOf(dtype), 0).dtype;

/** Tests of the first scalar of an item, and the indices of the items that pass each and no earlier one. */
function predicatesOver(items: Items) {
  const leaf = itemAt(leavesOf(items.dtype), 0);
  const first = (item: Item) => valueAt(item, leaf).cast(u32);
  const isLarge = (item: Item) => first(item).gt(1);
  const isOne = (item: Item) => first(item).eq(1);
  const words = items.column(leaf).map((value) => convert(value, u32));
  const where = (holds: (word: number) => boolean) => range(items.length).filter((at) => holds(Number(words[at])));
  return {
    isLarge,
    isOne,
    parts: [where((word) => word > 1), where((word) => word === 1), where((word) => word === 0)],
  };
}

const filtering: Property = async (trial) => {
  const [items, flags] = [trial.items(trial.dtype), trial.items(firstScalarType(trial.valueType))];
  const [x, given] = [trial.input(items), trial.input(flags)];
  const [{ isLarge, parts }, [byFlags], out] = [
    predicatesOver(items),
    trial.scenario.switches,
    trial.out(x.dtype, x.shape),
  ];
  const kept = trial.call(() =>
    byFlags ? primitives.filter(x, given, { out }) : primitives.filter(x, isLarge, { out }),
  );
  await trial.expect(kept, items.gather(byFlags ? nonzeroIndices(flags) : itemAt(parts, 0)), "The items");
  const cell = trial.target(new Items(u32, 0), [1]);
  const count = (byFlags ? nonzeroIndices(flags) : itemAt(parts, 0)).length;
  await trial.expect(primitives.writeCount(kept, cell), Items.indices([count]), "The count");
};

const partitioning: Property = async (trial) => {
  const items = trial.items(trial.dtype);
  const [x, { isLarge, isOne, parts }] = [trial.input(items), predicatesOver(items)];
  const [inThree] = trial.scenario.switches;
  const expected = inThree
    ? parts
    : [
        itemAt(parts, 0),
        parts
          .slice(1)
          .flat()
          .sort((a, b) => a - b),
      ];
  const out = expected.map(() => trial.out(x.dtype, x.shape));
  const results = trial.call(() =>
    inThree ? primitives.partition(x, isLarge, isOne, { out }) : primitives.partition(x, isLarge, { out }),
  );
  for (const [part, result] of results.entries())
    await trial.expect(result, items.gather(itemAt(expected, part)), `Part ${part}`);
};

const locating =
  (form: "where" | "findIndex"): Property =>
  async (trial) => {
    const items = keysInRuns(trial, trial.sample.length);
    const [x, { isLarge, parts }] = [trial.input(items), predicatesOver(items)];
    const [passing, out] = [itemAt(parts, 0), trial.out(u32, form === "where" ? x.shape : [])];
    const found = trial.call(() =>
      form === "where" ? primitives.where(x, { predicate: isLarge, out }) : primitives.findIndex(x, isLarge, { out }),
    );
    await trial.expect(
      found,
      Items.indices(form === "where" ? passing : [passing[0] ?? primitives.NOT_FOUND]),
      "The indices",
    );
  };

const keepingFirsts =
  (byKey: boolean): Property =>
  async (trial) => {
    const [keys, values] = [keysInRuns(trial, trial.sample.length), trial.items(trial.valueType)];
    const [x, payload] = [trial.input(keys), trial.input(values)];
    const [firsts, outKeys] = [equalRuns(keys).map(({ offset }) => offset), trial.out(x.dtype, x.shape)];
    if (!byKey)
      return trial.expect(
        trial.call(() => primitives.unique(x, { out: outKeys })),
        keys.gather(firsts),
        "The items",
      );
    const out = { keys: outKeys, values: trial.out(payload.dtype, x.shape) };
    const kept = trial.call(() => primitives.uniqueByKey(x, payload, { out }));
    await trial.expect(kept.keys, keys.gather(firsts), "The keys");
    await trial.expect(kept.values, values.gather(firsts), "The values");
  };

const encoding: Property = async (trial) => {
  const items = keysInRuns(trial, trial.sample.length);
  const [x, minLength] = [trial.input(items), trial.scenario.switches[0] ? 1 + trial.chance.below(5) : undefined];
  const out = {
    values: trial.out(x.dtype, x.shape),
    offsets: trial.out(u32, x.shape),
    lengths: trial.out(u32, x.shape),
  };
  const encoded = trial.call(() => primitives.runLengthEncode(x, { minLength, out }));
  const runs = equalRuns(items).filter(({ length }) => length >= (minLength ?? 1));
  const offsets = runs.map(({ offset }) => offset);
  await trial.expect(encoded.values, items.gather(offsets), "The values");
  await trial.expect(encoded.offsets, Items.indices(offsets), "The offsets");
  await trial.expect(encoded.lengths, Items.indices(runs.map(({ length }) => length)), "The lengths");
};

const decoding: Property = async (trial) => {
  const { sample, chance } = trial;
  const values = trial.items(trial.dtype);
  const lengths = range(sample.length).map(() =>
    chance.below(sample.length) < 2 ? sample.otherLength : chance.below(3),
  );
  const { runs, places } = expandRuns(lengths);
  const [x, given, capacity] = [
    trial.input(values),
    trial.input(Items.indices(lengths)),
    runs.length + (sample.seed % 3),
  ];
  const out = {
    values: trial.out(x.dtype, [capacity]),
    runs: trial.out(u32, [capacity]),
    places: trial.out(u32, [capacity]),
  };
  const decoded = trial.call(() => primitives.runLengthDecode(x, given, { capacity, withRuns: true, out }));
  await trial.expect(decoded.values, values.gather(runs), "The values");
  await trial.expect(decoded.runs, Items.indices(runs), "The runs");
  await trial.expect(decoded.places, Items.indices(places), "The places");
};

/** By family, then by primitive. */
export const COMPACTING = {
  filters: { filter: filtering, partition: partitioning, where: locating("where"), findIndex: locating("findIndex") },
  runs: {
    unique: keepingFirsts(false),
    uniqueByKey: keepingFirsts(true),
    runLengthEncode: encoding,
    runLengthDecode: decoding,
  },
};
