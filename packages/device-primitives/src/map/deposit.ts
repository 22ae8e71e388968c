// Takes each item to its place in the target. What happens there is the kernel's parameter.
import {
  computedReader,
  lengthOf,
  pack,
  reader,
  readOne,
  unpack,
  writeOne,
  writer,
  type Extent,
  type Raw,
  type Reader,
  type Reducer,
  type Reduction,
  type Writer,
} from "@upsweep/collective";
import { itemAt, type Call, type DeviceArray } from "@upsweep/core";
import {
  defineKernel,
  defineParameter,
  storageWords,
  wordsOf,
  type Parameter,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { itemGrid, shareSpans } from "../engine/tile-loop.ts";
import { updateAtomically, type AtomicMethod } from "./atomics.ts";
import { forEachRead, WORDS_AHEAD } from "./item-loop.ts";
import { NOWHERE } from "./places.ts";

/** Takes an item, which was at `index`, to a place in the target. */
export type Deposit = (place: U32, item: Raw, index: U32) => void;

interface DepositParameters {
  places: Reader;
  items: Reader;
  length: U32;
  deposit: Deposit;
}

const depositKernel = defineKernel("deposit", (k, { places, items, length, deposit }: DepositParameters) => {
  const placed = computedReader(items.dtype, (index) => [...readOne(places, index), ...readOne(items, index)]);
  forEachRead(k, placed, length, (raw, index) => {
    const place = itemAt(raw, 0);
    k.if(place.ne(NOWHERE), () => deposit(place, raw.slice(1), index));
  });
});

/** Deposits every item that has a place: in order where the device is a CPU, else in any order. */
export function depositAll(
  call: Call,
  extent: Extent,
  places: Parameter<Reader>,
  items: Parameter<Reader>,
  deposit: Parameter<Deposit>,
): void {
  const { threads, groups } = itemGrid(call, extent.length);
  // Waits for scattered memory vary, and short workgroups even that out.
  const batches = threads === 1 ? 0 : shareSpans(call, extent, threads * WORDS_AHEAD).groups;
  depositKernel(
    call,
    { threads, groups: Math.max(groups, batches) },
    { places, items, length: lengthOf(extent), deposit },
  );
}

const store = defineParameter(
  (_, { target }: { target: Writer }): Deposit =>
    (place, item) =>
      writeOne(target, place, item),
);

/** Overwrites the item at the place. */
export function storing(target: DeviceArray): Parameter<Deposit> {
  return store({ target: writer(target) });
}

interface Combining {
  current: Reader;
  target: Writer;
  reducer: Reducer;
  areTotals: boolean;
}

const combine = defineParameter(
  (_, { current, target, reducer, areTotals }: Combining): Deposit =>
    (place, raw, index) => {
      const { dtype } = target;
      const item = areTotals ? unpack(dtype, raw) : reducer.lift(raw, index);
      writeOne(target, place, pack(dtype, reducer.combine(unpack(dtype, readOne(current, place)), item)));
    },
);

/** Combines with the item at the place, which no other thread may have. Totals already have the target's type. */
export function combining(target: DeviceArray, { reducer }: Reduction, areTotals = false): Parameter<Deposit> {
  return combine({ current: reader(target), target: writer(target), reducer, areTotals });
}

interface Updating {
  target: Words;
  reducer: Reducer;
  method: AtomicMethod;
  signed: boolean;
}

const update = defineParameter(
  (k, { target, reducer, method, signed }: Updating): Deposit =>
    (place, raw, index) =>
      void updateAtomically(k, target, signed, method, place, itemAt(wordsOf(reducer.lift(raw, index)), 0)),
);

/** Combines with the item at the place, in any order. */
export function updating(target: DeviceArray, { reducer }: Reduction, method: AtomicMethod): Parameter<Deposit> {
  return update({ target: storageWords(target, "write"), reducer, method, signed: target.dtype.kind === "signed" });
}
