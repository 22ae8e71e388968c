// Decomposers: how an item becomes the unsigned integer that radix sort and selection order it by.
import { describeValue, itemAt, UpsweepError, type Call, type DType, type ScalarType } from "@upsweep/core";
import {
  constant,
  orderKey,
  parameter,
  select,
  toBits,
  Value,
  word,
  type Item,
  type Parameter,
  type U32,
} from "@upsweep/kernel";
import { traceCallback } from "./callback.ts";
import { range } from "./placement.ts";
import { scalarsOf, unpack, type DeviceItem, type Raw } from "./record-values.ts";

/** Fields that sort from the greatest down. Made by {@link descending}. */
export class Descending {
  /** The fields whose order is reversed. */
  readonly fields: KeyFields;

  constructor(fields: KeyFields) {
    this.fields = fields;
  }
}

/** What an item sorts by: a value, or a list or record of them, most significant first. */
export type KeyFields = Value | Descending | readonly KeyFields[] | { readonly [name: string]: KeyFields };

/** Gives the fields that an item sorts by. */
export type Decomposer<D extends DType> = (item: DeviceItem<D>) => KeyFields;

/** Inside a decomposer, reverses the order of some fields. */
export function descending(fields: KeyFields): Descending {
  return new Descending(fields);
}

/** Which order items are to be in. */
export interface OrderOptions<D extends DType = DType> {
  /** From the greatest down. Equal items still keep their order. */
  readonly descending?: boolean | undefined;
  /** Puts NaN last in either direction. Without it NaN is the greatest value, so it comes first when descending. */
  readonly nans?: "last" | undefined;
  /** Orders by bits `[begin, end)` of the encoded key alone. Bit 0 is the lowest of the last field. */
  readonly bits?: readonly [begin: number, end: number] | undefined;
  /** The fields to order by. Without it a record is ordered by all of its fields, first to last. */
  readonly by?: Decomposer<D> | undefined;
}

/** Gives the words, low first, of an unsigned integer that is less for an item that sorts earlier. */
export type KeyEncoder = (item: Raw) => U32[];

/** An order as a call has resolved it. */
export interface RadixKey {
  /** The width of the encoded key. The bits of its last word above this are zero. */
  readonly bits: number;
  /** How many buffers the decomposer reads by itself. */
  readonly bufferCount: number;
  readonly encoder: Parameter<KeyEncoder>;
  /** Set where items with equal keys have the same bits, so that stability cannot be observed. */
  readonly tiesAreAlike?: boolean;
}

interface Field {
  readonly value: Value;
  readonly reversed: boolean;
}

/** Resolves an order for items of a dtype. A user's decomposer is traced here. `nansFirst` is for argMin. */
export function resolveRadixKey(
  call: Call,
  dtype: DType,
  options: Omit<OrderOptions, "by"> & { readonly by?: unknown },
  nansFirst = false,
): RadixKey {
  checkNans(call, options.nans);
  let directions: boolean[] = [];
  const decomposer =
    options.by === undefined
      ? undefined
      : traceCallback(call, "the option by", options.by, [dtype], (returned) => {
          const fields = flatten(call, returned, false);
          directions = fields.map(({ reversed }) => reversed);
          return fields.map(({ value }) => value);
        });
  const types = decomposer?.result.map((value) => value.dtype) ?? scalarTypesOf(dtype);
  const [begin, end] = checkBits(
    call,
    options.bits,
    types.reduce((bits, type) => bits + widthOf(type), 0),
  );
  const nansAt = nansFirst ? "first" : options.nans;
  const reverseAll = options.descending === true;

  const encoder = parameter((site): (() => KeyEncoder) => {
    for (const choice of [dtype.name, directions.join(), reverseAll, nansAt, begin, end]) site.vary(choice);
    const bound = decomposer?.bind(site);
    return () => (raw) => {
      const item: Item = unpack(dtype, raw);
      const values = bound?.()(item) ?? scalarsOf(item);
      const fields = values.map((value, index) => ({ value, reversed: (directions[index] === true) !== reverseAll }));
      return sliceBits(encode(fields, nansAt), begin, end);
    };
  });
  const isInteger = dtype.kind === "unsigned" || dtype.kind === "signed";
  const tiesAreAlike = isInteger && decomposer === undefined && end - begin === 8 * dtype.bytes;
  return { bits: end - begin, bufferCount: decomposer?.bufferCount ?? 0, encoder, tiesAreAlike };
}

/** Inside a kernel: the words, low first, and the width of the unsigned integer that orders `fields` as the options say. */
export function encodeKey(
  caller: string,
  fields: KeyFields,
  options: Omit<OrderOptions, "by">,
): { words: U32[]; bits: number } {
  const call = { name: caller };
  checkNans(call, options.nans);
  const flat = flatten(call, fields, options.descending === true);
  const width = flat.reduce((bits, { value }) => bits + widthOf(value.dtype), 0);
  const [begin, end] = checkBits(call, options.bits, width);
  return { words: sliceBits(encode(flat, options.nans), begin, end), bits: end - begin };
}

type Caller = Pick<Call, "name">;

function checkNans(call: Caller, nans: unknown): void {
  if (nans !== undefined && nans !== "last") {
    throw new UpsweepError("argument", `${call.name}: the option nans can only be "last", not ${describeValue(nans)}.`);
  }
}

const widthOf = ({ kind, bytes }: ScalarType): number => (kind === "bool" ? 1 : 8 * bytes);

/** The types of a dtype's scalars, first to last. */
export function scalarTypesOf(dtype: DType): ScalarType[] {
  return dtype.kind === "record" ? dtype.members.flatMap((member) => scalarTypesOf(member.dtype)) : [dtype];
}

function flatten(call: Caller, fields: unknown, reversed: boolean): Field[] {
  if (fields instanceof Value) return [{ value: fields, reversed }];
  if (fields instanceof Descending) return flatten(call, fields.fields, !reversed);
  const isContainer =
    Array.isArray(fields) ||
    (typeof fields === "object" && fields !== null && Object.getPrototypeOf(fields) === Object.prototype);
  if (isContainer) return Object.values(fields).flatMap((field) => flatten(call, field, reversed));
  throw new UpsweepError(
    "dtype",
    `${call.name}: the option by must return device values, such as [item.a, descending(item.b)], but gave ${describeValue(fields)}. Check the names of the fields.`,
  );
}

function checkBits(call: Caller, bits: unknown, width: number): readonly [number, number] {
  if (bits === undefined) return [0, width];
  const [begin, end]: unknown[] = Array.isArray(bits) && bits.length === 2 && bits.every(Number.isInteger) ? bits : [];
  if (typeof begin === "number" && typeof end === "number" && begin >= 0 && begin <= end && end <= width)
    return [begin, end];
  throw new UpsweepError(
    "argument",
    `${call.name}: the option bits must be [begin, end] with 0 <= begin <= end <= ${width}, the width of the key, not ${describeValue(bits)}.`,
  );
}

/** Joins the fields' order keys, the last field lowest. */
function encode(fields: readonly Field[], nansAt: "first" | "last" | undefined): U32[] {
  const words: U32[] = [];
  const merge = (at: number, bits: U32): void => void (words[at] = words[at]?.or(bits) ?? bits);
  let position = 0;
  for (const { value, reversed } of fields.toReversed()) {
    const width = widthOf(value.dtype);
    const ascending = orderKey(value);
    const ones = constant(ascending.dtype, (1n << BigInt(width)) - 1n);
    const directed = reversed ? ascending.xor(ones) : ascending;
    const movesNaN = nansAt === (reversed ? "last" : "first");
    const key = movesNaN ? select(value.isNaN(), reversed ? ones : constant(ones.dtype, 0), directed) : directed;
    toBits(key).forEach((bits, index) => {
      const at = Math.floor(position / 32) + index;
      const shift = position % 32;
      merge(at, bits.shl(shift));
      if (shift + Math.min(width, 32) > 32) merge(at + 1, bits.shr(32 - shift));
    });
    position += width;
  }
  return words;
}

/** Bits `[begin, end)` of a many-word integer, moved down to bit 0. */
function sliceBits(words: readonly U32[], begin: number, end: number): U32[] {
  const shift = begin % 32;
  return range(Math.ceil((end - begin) / 32)).map((index) => {
    const at = Math.floor(begin / 32) + index;
    const low = itemAt(words, at).shr(shift);
    const bits = shift === 0 ? low : low.or((words[at + 1] ?? word(0)).shl(32 - shift));
    return bits.and(2 ** Math.min(end - begin - 32 * index, 32) - 1);
  });
}
