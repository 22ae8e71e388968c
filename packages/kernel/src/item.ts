// Items: device values, alone or in arrays and objects of any depth. Generic code moves them as registers.
import { bool, describeValue, itemAt, u32, UpsweepError, type ScalarName } from "@upsweep/core";
import { selectValue } from "./arithmetic/bits.ts";
import { toCondition, toValue, Value, type Bool, type Like, type U32 } from "./value.ts";

/** A device value, or an array or object of items. */
export type Item = Value | readonly Item[] | { readonly [name: string]: Item };

/** An item in which JavaScript values and uniforms may stand for device values. */
export type ItemLike<T> =
  T extends Value<infer Name>
    ? Like<Name>
    : T extends readonly (infer Part)[]
      ? ListLike<Part>
      : { readonly [Name in keyof T]: ItemLike<T[Name]> };

interface ListLike<Part> extends ReadonlyArray<ItemLike<Part>> {}

const isContainer = (item: unknown): item is object =>
  Array.isArray(item) ||
  (typeof item === "object" && item !== null && Object.getPrototypeOf(item) === Object.prototype);

/** Rebuilds `item` with each leaf replaced. Fields are visited in sorted order, whatever order they were written in. */
function mapLeaves(item: unknown, other: unknown, replace: (leaf: unknown, other: unknown) => Value): unknown {
  if (!isContainer(item)) return replace(item, other);
  const child = (name: string | number): unknown =>
    mapLeaves(Reflect.get(item, name), isContainer(other) ? Reflect.get(other, name) : undefined, replace);
  if (Array.isArray(item)) return item.map((_, index) => child(index));
  const mapped = new Map(
    Object.keys(item)
      .sort()
      .map((name) => [name, child(name)]),
  );
  return Object.fromEntries(Object.keys(item).map((name) => [name, mapped.get(name)]));
}

/** An item of the same form, with each value replaced by one of its type. */
export function mapValues<T extends Item>(item: T, replace: (value: Value) => Value): T;
export function mapValues(item: Item, replace: (value: Value) => Value): unknown {
  return mapLeaves(item, undefined, (leaf) => replace(checkValue(leaf)));
}

function checkValue(leaf: unknown): Value {
  if (leaf instanceof Value) return leaf;
  throw new UpsweepError(
    "dtype",
    `A device value is needed, not ${describeValue(leaf)}. Give it a type with constant(dtype, value).`,
  );
}

/** The values of an item, in a fixed order. */
export function valuesOf(item: Item): Value[] {
  const values: Value[] = [];
  mapValues(item, (value) => (values.push(value), value));
  return values;
}

/** An item's registers as words. Unlike its bits in memory, they need no packing. */
export function wordsOf(item: Item): U32[] {
  return valuesOf(item).flatMap((value) =>
    value.dtype === bool ? [value.cast(u32)] : value.operands.map((operand) => new Value(u32, [operand])),
  );
}

/** The item of the same form as `like` whose {@link wordsOf} are `words`. */
export function withWords<T extends Item>(like: T, words: readonly U32[]): T {
  let next = 0;
  return mapValues(like, ({ dtype, operands }) =>
    dtype === bool
      ? itemAt(words, next++).ne(0)
      : new Value(
          dtype,
          operands.map(() => itemAt(words, next++).operand),
        ),
  );
}

/** Sends each of an item's words through `move`. */
export function mapWords<T extends Item>(item: T, move: (word: U32, index: number) => U32): T {
  return withWords(item, wordsOf(item).map(move));
}

/** `given` with the form and types of `like`. */
export function conform<T extends Item>(like: T, given: unknown, role: string): T;
export function conform(like: Item, given: unknown, role: string): unknown {
  return mapLeaves(like, given, (leaf, other) => toValue(checkValue(leaf).dtype, other, role));
}

/** `then` where the condition holds, else `otherwise`. Both are computed. One of each pair of values must be a device value. */
export function select<Name extends ScalarName>(condition: Bool, then: Value<Name>, otherwise: Like<Name>): Value<Name>;
export function select<Name extends ScalarName>(condition: Bool, then: Like<Name>, otherwise: Value<Name>): Value<Name>;
export function select<T extends Item>(condition: Bool, then: T, otherwise: T | ItemLike<T>): T;
export function select<T extends Item>(condition: Bool, then: ItemLike<T>, otherwise: T): T;
export function select(condition: Bool, then: unknown, otherwise: unknown): unknown {
  const checked = toCondition(condition, "select: the condition");
  return mapLeaves(then, otherwise, (a, b) => {
    const typed = a instanceof Value ? a : b;
    if (!(typed instanceof Value)) {
      throw new UpsweepError(
        "dtype",
        `select: neither ${describeValue(a)} nor ${describeValue(b)} has a dtype. Make one with constant(dtype, value), or use condition.cast(dtype).`,
      );
    }
    return selectValue(
      checked,
      toValue(typed.dtype, a, "select: the first choice"),
      toValue(typed.dtype, b, "select: the second choice"),
    );
  });
}
