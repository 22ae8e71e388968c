// Runs a user's function, which writes to arrays itself, on every item.
import {
  captured,
  checkedIndex,
  lengthOf,
  pack,
  reader,
  toItem,
  traceCallback,
  unpack,
  writeOne,
  writer,
  type DeviceItem,
  type DeviceItemLike,
  type Reader,
} from "@upsweep/collective";
import {
  itemAt,
  runCall,
  u32,
  UpsweepError,
  type DeviceArray,
  type DType,
  type ScalarType,
  type Tracing,
} from "@upsweep/core";
import {
  defineKernel,
  storageWords,
  word,
  type Bool,
  type CallbackSite,
  type Flow,
  type Index,
  type Item,
  type Like,
  type U32,
  type Value,
} from "@upsweep/kernel";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { itemGrid } from "../engine/tile-loop.ts";
import { hasAtomics, updateAtomically, type AtomicMethod } from "./atomics.ts";
import { forEachRead } from "./item-loop.ts";

type Place = Tracing<DType>["index"];

/** Changes an item while other items' callbacks may too, and gives what it was. */
type Atomic = <Name extends "u32" | "i32">(
  array: DeviceArray<ScalarType<Name>>,
  index: Place,
  value: Like<NoInfer<Name>>,
) => Value<Name>;

/** As `Atomic`, but of an i32 it gives nothing. */
type AtomicExtreme = <Name extends "u32" | "i32">(
  array: DeviceArray<ScalarType<Name>>,
  index: Place,
  value: Like<NoInfer<Name>>,
) => Name extends "u32" ? U32 : undefined;

/** What the callback of `forEach` can do. Indices are flat; one out of range fails every array that it writes. */
export interface Effects {
  /** Replaces an item. */
  readonly store: <D extends DType>(array: DeviceArray<D>, index: Place, item: DeviceItemLike<NoInfer<D>>) => void;
  /** Runs `body` only where the condition holds, and `otherwise` elsewhere. */
  readonly if: (condition: Bool, body: () => void, otherwise?: () => void) => void;
  /** Runs `body` for each index from `begin` up to but not including `end`. */
  readonly for: (begin: Index, end: Index, body: (index: U32) => void) => void;
  readonly atomicAdd: Atomic;
  readonly atomicMin: AtomicExtreme;
  readonly atomicMax: AtomicExtreme;
  readonly atomicAnd: Atomic;
  readonly atomicOr: Atomic;
  readonly atomicXor: Atomic;
  readonly atomicExchange: Atomic;
}

function effectsOf(k: Flow, site: CallbackSite): Record<keyof Effects, unknown> {
  const { call } = site;
  const placeIn = (array: DeviceArray, given: unknown) => {
    const place = checkedIndex(
      k,
      site,
      array,
      given,
      (index, length) =>
        `forEach: the callback writes index ${index} of an array of ${length} items. Keep the index in range, or guard the write with k.if().`,
    );
    array.checkWritable("forEach", "an array that the callback writes");
    // Its other items stay, and with them any failure.
    call.reads(array);
    return place;
  };
  const atomic = (method: AtomicMethod) => (array: DeviceArray, given: unknown, value: unknown) => {
    const { index, inRange, refuse } = placeIn(array, given);
    const { dtype } = array;
    if (!hasAtomics(array)) {
      throw new UpsweepError(
        "dtype",
        `forEach: atomics work on arrays of u32 or i32, not ${dtype.name}. For other types use scatter with the option op.`,
      );
    }
    const words = captured(k, site, "updated", storageWords(array, "write"));
    const bits = itemAt(pack(dtype, toItem(dtype, value, "forEach: the operand of an atomic")), 0);
    const previous = k.variable(word(0));
    let isKnown = false;
    const update = (): void => {
      const found = updateAtomically(k, words, dtype.kind === "signed", method, index, bits);
      if (found !== undefined) previous.set(found);
      isKnown = found !== undefined;
    };
    k.if(inRange, update, refuse);
    return isKnown ? unpack(dtype, [previous.get()]) : undefined;
  };
  return {
    store(array: DeviceArray, given: unknown, item: unknown): void {
      const { index, inRange, refuse } = placeIn(array, given);
      const target = captured(k, site, "stored", writer(array));
      const raw = pack(array.dtype, toItem(array.dtype, item, "forEach: the stored item"));
      k.if(inRange, () => writeOne(target, index, raw), refuse);
    },
    if: k.if.bind(k),
    for: (begin: Index, end: Index, body: (index: U32) => void) => k.for(begin, end, body),
    atomicAdd: atomic("add"),
    atomicMin: atomic("min"),
    atomicMax: atomic("max"),
    atomicAnd: atomic("and"),
    atomicOr: atomic("or"),
    atomicXor: atomic("xor"),
    atomicExchange: atomic("exchange"),
  };
}

interface ForEachParameters {
  items: Reader;
  length: U32;
  visit: (...args: readonly Item[]) => Item;
}

const forEachKernel = defineKernel("forEach", (k, { items, length, visit }: ForEachParameters) => {
  forEachRead(k, items, length, (raw, index) => void visit(unpack(items.dtype, raw), index));
});

/**
 * Runs a function for each item and its flat index, in no order. What one item's run stores, no other's may read or
 * store, unless both use atomics.
 */
export function forEach<D extends DType>(
  x: DeviceArray<D>,
  callback: (item: DeviceItem<D>, index: U32, k: Effects) => void,
): void {
  runCall("forEach", { x }, (call) => {
    const visit = traceCallback(call, "the callback", callback, [x.dtype, u32], (): Item => [], effectsOf);
    const extent = commonExtent(call, { x });
    staged(call, { inputs: { x }, extent, outputs: {}, otherBuffers: visit.bufferCount + 1 }, (from) =>
      forEachKernel(call, itemGrid(call, extent.length), { items: reader(from.x), length: lengthOf(extent), visit }),
    );
  });
}
