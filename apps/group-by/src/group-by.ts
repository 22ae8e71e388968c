// SELECT key, count(*), count(value), sum(value) GROUP BY key, and the groups with the greatest sums.
import { constant, f64, i64, lazy, reduceByKey, select, sortByKey, sum, topK, u32, u64, zip } from "upsweep";
import type { HostItem, ScalarType } from "upsweep";
import type { Column, KeyColumn, Label } from "./columns.ts";

/** As in SQL, null keys form one group, null values are skipped, and a sum of no values is null. */
export interface Group {
  readonly key: Label;
  readonly rows: number;
  /** The rows whose value is not null. */
  readonly count: number;
  /** A bigint where the values are integers. */
  readonly sum: number | bigint | null;
}

/** Every group, and the best ones from the greatest sum down. */
export interface Summary {
  readonly groups: Group[];
  readonly top: Group[];
}

/** Totals `values` for each key, and picks the `limit` greatest sums. The only waits are the reads at the end. */
export function groupBy(keys: KeyColumn, values: Column, limit: number): Promise<Summary> {
  const { device, dtype } = values.values;
  const wide: ScalarType<"f64" | "i64" | "u64"> = dtype.kind === "float" ? f64 : dtype === u64 ? u64 : i64;

  return device.scope(async () => {
    const groupKeys = lazy.map(zip({ key: keys.values, valid: keys.valid }), ({ key, valid }) => ({
      isNull: valid.not(),
      key: select(valid, key, 0),
    }));
    const sorted = sortByKey(groupKeys, zip({ value: values.values, valid: values.valid }));
    const terms = lazy.map(sorted.values, ({ value, valid }) => ({
      sum: select(valid, value.cast(wide), 0),
      count: valid.cast(u32),
      rows: constant(u32, 1),
    }));
    const totals = reduceByKey(sorted.keys, terms, sum);
    const all = zip({ group: totals.keys, total: totals.values });
    const best = topK(all, limit, { by: ({ total }) => [total.count.gt(0), total.sum], nans: "last" });

    const toGroup = ({ group, total }: HostItem<typeof all.dtype>): Group => ({
      key: group.isNull ? null : keys.labelOf(group.key),
      rows: total.rows,
      count: total.count,
      sum: total.count === 0 ? null : total.sum,
    });
    const [groups, top] = await Promise.all([all.read(), best.values.read()]);
    return { groups: groups.map(toGroup), top: top.map(toGroup) };
  });
}
