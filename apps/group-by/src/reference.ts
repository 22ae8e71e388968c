// The same query in plain JavaScript.
import { DataType, Vector } from "apache-arrow";
import { toLabel, type Label } from "./columns.ts";
import type { Group, Summary } from "./group-by.ts";

/** Greatest first, then NaN, then null. */
function bySum({ sum: one }: Group, { sum: other }: Group): number {
  if (one === null || other === null) return Number(one === null) - Number(other === null);
  return one > other ? -1 : one < other ? 1 : Number(Number.isNaN(one)) - Number(Number.isNaN(other));
}

/** Totals in a `Map`. Integer sums are exact, where the device's wrap at 64 bits. */
export function plainGroupBy(keys: Vector, values: Vector, limit: number): Summary {
  const totals = new Map<Label, { -readonly [Name in keyof Group]: Group[Name] }>();
  const isInteger = DataType.isInt(values.type);
  const amounts = values[Symbol.iterator]();
  const add = (key: Label): void => {
    const value: number | bigint | null = amounts.next().value;
    let group = totals.get(key);
    if (group === undefined) totals.set(key, (group = { key, rows: 0, count: 0, sum: null }));
    group.rows++;
    if (value === null) return;
    group.count++;
    group.sum = isInteger ? BigInt(group.sum ?? 0) + BigInt(value) : Number(group.sum) + Number(value);
  };
  // `memoize` decodes each dictionary entry once, but gives all of a vector's chunks the first one's dictionary.
  for (const chunk of keys.data) for (const key of new Vector([chunk]).memoize()) add(toLabel(key));
  const groups = [...totals.values()];
  return { groups, top: groups.toSorted(bySum).slice(0, limit) };
}

/** Whether two summaries are the same, but for the order of equal sums and the rounding of floats in `values`. */
export function agrees(found: Summary, expected: Summary, values: Vector): boolean {
  let magnitude = 0;
  for (const value of values) if (Number.isFinite(value)) magnitude += Math.abs(value);
  const sameSum = ({ sum }: Group, other: Group | undefined): boolean =>
    Object.is(sum, other?.sum) ||
    (typeof sum === "number" && typeof other?.sum === "number" && Math.abs(sum - other.sum) <= magnitude * 1e-12);
  const byKey = new Map(expected.groups.map((group) => [group.key, group]));
  const isRight = (group: Group): boolean => {
    const other = byKey.get(group.key);
    return group.rows === other?.rows && group.count === other.count && sameSum(group, other);
  };
  return (
    found.groups.length === byKey.size &&
    found.groups.every(isRight) &&
    found.top.length === expected.top.length &&
    found.top.every((group, rank) => isRight(group) && sameSum(group, expected.top[rank]))
  );
}
