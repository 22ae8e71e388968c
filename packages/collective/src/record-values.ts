// An item of a dtype in its two forms on the device: the words that memory holds, and typed values by field.
import {
  describeValue,
  itemAt,
  UpsweepError,
  wordCount,
  type DType,
  type Member,
  type RecordType,
  type ScalarType,
} from "@upsweep/core";
import { fromBits, toBits, toValue, Value, word, type Item, type Like, type U32 } from "@upsweep/kernel";

/** An item as memory holds it, padding included, low word first. A narrow scalar has zeros above it. */
export type Raw = readonly U32[];

/** An item as a callback sees it: a device value, or an object of them for a record. */
export type DeviceItem<D extends DType> =
  D extends ScalarType<infer Name>
    ? Value<Name>
    : D extends RecordType<infer F>
      ? { readonly [Name in keyof F]: DeviceItem<F[Name]> }
      : never;

/** An item as a callback may return it: JavaScript values and uniforms take on their field's type. */
export type DeviceItemLike<D extends DType> =
  D extends ScalarType<infer Name>
    ? Like<Name>
    : D extends RecordType<infer F>
      ? { readonly [Name in keyof F]: DeviceItemLike<F[Name]> }
      : never;

/** The part of a record's words that one field takes. */
export function fieldOf(raw: Raw, { offset, dtype }: Member): Raw {
  const first = Math.floor(offset / 4);
  if (dtype.bytes >= 4) return raw.slice(first, first + wordCount(dtype));
  return [
    itemAt(raw, first)
      .shr(8 * (offset % 4))
      .and(2 ** (8 * dtype.bytes) - 1),
  ];
}

/** A record's words from those of its fields. Padding is zero. */
export function joinFields(dtype: RecordType, rawOf: (member: Member, index: number) => Raw): Raw {
  const words = Array.from({ length: wordCount(dtype) }, () => word(0));
  dtype.members.forEach((member, index) => {
    rawOf(member, index).forEach((bits, place) => {
      const at = Math.floor(member.offset / 4) + place;
      words[at] = itemAt(words, at).or(bits.shl(8 * (member.offset % 4)));
    });
  });
  return words;
}

function byField(dtype: RecordType, valueOf: (member: Member) => Item): Item {
  return Object.fromEntries(dtype.members.map((member) => [member.name, valueOf(member)]));
}

/** The item that raw words hold. */
export function unpack<D extends DType>(dtype: D, raw: Raw): DeviceItem<D> & Item;
export function unpack(dtype: DType, raw: Raw): Item {
  return dtype.kind === "record"
    ? byField(dtype, (member) => unpack(member.dtype, fieldOf(raw, member)))
    : fromBits(dtype, raw);
}

/** An item as raw words, in the dtype's layout. */
export function pack(dtype: DType, item: Item): Raw {
  if (dtype.kind !== "record") return toBits(toValue(dtype, item, "The item"));
  return joinFields(dtype, (member) => pack(member.dtype, fieldValue(item, member.name)));
}

/** The item of a dtype whose bits are all zero. */
export function zeroItem(dtype: DType): Item {
  return unpack(
    dtype,
    Array.from({ length: wordCount(dtype) }, () => word(0)),
  );
}

/** The registers that an unpacked item takes: one for each scalar, two for 64 bits. */
export function registerCount(dtype: DType): number {
  return dtype.kind === "record"
    ? dtype.members.reduce((count, member) => count + registerCount(member.dtype), 0)
    : wordCount(dtype);
}

/** The scalars of an item in the order of its dtype's fields. */
export function scalarsOf(item: Item): Value[] {
  return item instanceof Value ? [item] : Object.values(item).flatMap(scalarsOf);
}

/** Builds an item of a dtype scalar by scalar, from the scalars at the same place in `items`. */
export function mapScalars(
  dtype: DType,
  items: readonly Item[],
  make: (dtype: ScalarType, ...values: Value[]) => Value,
): Item {
  if (dtype.kind !== "record") return make(dtype, ...items.flatMap(scalarsOf));
  return byField(dtype, (member) =>
    mapScalars(
      member.dtype,
      items.map((item) => fieldValue(item, member.name)),
      make,
    ),
  );
}

function fieldValue(item: Item, name: string): Item {
  return itemAt(
    Object.entries(item).filter(([key]) => key === name),
    0,
  )[1];
}

/** What a callback returned, as an item of a dtype. `role` names it in errors. */
export function toItem(dtype: DType, given: unknown, role: string): Item {
  if (dtype.kind !== "record") return toValue(dtype, given, role);
  const names = dtype.members.map(({ name }) => describeValue(name)).join(", ");
  if (typeof given !== "object" || given === null || given instanceof Value) {
    const found = given instanceof Value ? given.dtype.name : describeValue(given);
    throw new UpsweepError("dtype", `${role} is ${found}, but must be an object with the fields ${names}.`);
  }
  const extra = Object.keys(given).find((name) => !Object.hasOwn(dtype.fields, name));
  if (extra !== undefined)
    throw new UpsweepError("dtype", `${role} has the field ${describeValue(extra)}, but the record has only ${names}.`);
  return byField(dtype, ({ name, dtype: fieldType }) => {
    const fieldRole = `${role}[${describeValue(name)}]`;
    if (!Object.hasOwn(given, name))
      throw new UpsweepError("dtype", `${fieldRole} is missing. Return every field: ${names}.`);
    return toItem(fieldType, Reflect.get(given, name), fieldRole);
  });
}

/** Whether `cast` can turn one dtype into the other: both are scalars, or records with the same field names. */
export function canCast(from: DType, to: DType): boolean {
  if (from.kind !== "record" || to.kind !== "record") return from.kind !== "record" && to.kind !== "record";
  const matches = ({ name, dtype }: Member): boolean =>
    from.members.some((member) => member.name === name && canCast(member.dtype, dtype));
  return from.members.length === to.members.length && to.members.every(matches);
}

/** Casts each scalar of an item. */
export function castItem(item: Item, to: DType): Item {
  return mapScalars(to, [item], (scalar, value) => value.cast(scalar));
}
