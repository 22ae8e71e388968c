// Comparators and equalities: relations between two items of one dtype.
import { bool, itemAt, type Call, type DType } from "@upsweep/core";
import {
  constant,
  defineParameter,
  orderKey,
  parameter,
  toCondition,
  type Bool,
  type Item,
  type Parameter,
  type U32,
} from "@upsweep/kernel";
import { traceCallback } from "./callback.ts";
import type { KeyEncoder, RadixKey } from "./decomposer.ts";
import { mapScalars, scalarsOf, unpack, type DeviceItem, type Raw } from "./record-values.ts";

/** Whether `a` sorts strictly before `b`. It must be a strict weak order, as `<` on numbers is. */
export type Comparator<D extends DType> = (a: DeviceItem<D>, b: DeviceItem<D>) => Bool;

/** Whether an item belongs to the same run as the one just before it. */
export type Equality<D extends DType> = (earlier: DeviceItem<D>, later: DeviceItem<D>) => Bool;

/** A relation inside a kernel. */
export type Relate = (a: Raw, b: Raw) => Bool;

/** A comparator or an equality as a call has resolved it. */
export interface Relation {
  /** How many buffers it reads by itself. */
  readonly bufferCount: number;
  readonly relate: Parameter<Relate>;
}

/** Traces a user's comparator or equality. `role` names it in errors. */
export function traceRelation(call: Call, role: string, dtype: DType, relation: unknown): Relation {
  const traced = traceCallback(call, role, relation, [dtype, dtype], (returned) =>
    toCondition(returned, `${call.name}: the result of ${role}`),
  );
  const relate = parameter((site): (() => Relate) => {
    const bound = traced.bind(site);
    return () => (a, b) => bound()(unpack(dtype, a), unpack(dtype, b));
  });
  return { bufferCount: traced.bufferCount, relate };
}

/** Whether one unsigned integer of many words, low first, is less than another of as many. */
export function precedes(left: readonly U32[], right: readonly U32[]): Bool {
  return left.reduce(
    (less, bits, at) => bits.lt(itemAt(right, at)).or(bits.eq(itemAt(right, at)).and(less)),
    constant(bool, false),
  );
}

/** The comparator that orders items as their radix keys do. */
export function keyComparator({ encoder, bufferCount }: RadixKey): Relation {
  return { bufferCount, relate: byKey({ encoder }) };
}

const byKey = defineParameter(
  (_, { encoder }: { encoder: KeyEncoder }): Relate =>
    (a, b) =>
      precedes(encoder(a), encoder(b)),
);

/** The user's equality, or else the one of sorting: all fields equal, -0 equal to +0, and NaN equal to NaN. */
export function resolveEquality(call: Call, dtype: DType, equal: unknown): Relation {
  if (equal !== undefined) return traceRelation(call, "the option equal", dtype, equal);
  const relate = parameter((site): (() => Relate) => {
    site.vary(`equal ${dtype.name}`);
    return () => (a, b) => {
      const items: Item[] = [unpack(dtype, a), unpack(dtype, b)];
      const matches = mapScalars(dtype, items, (_, left, right) => orderKey(left).eq(orderKey(right)));
      return scalarsOf(matches).reduce<Bool>((same, match) => same.and(match.cast(bool)), constant(bool, true));
    };
  });
  return { bufferCount: 0, relate };
}
