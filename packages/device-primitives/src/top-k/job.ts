// What a selection is asked to do, whichever kernels do it.
import { readOne, reader, writeOne, writer, type RadixKey, type Reader, type Writer } from "@upsweep/collective";
import type { DeviceArray } from "@upsweep/core";
import { defineParameter, type Parameter, type U32 } from "@upsweep/kernel";
import type { Line, LineSet } from "./lines.ts";

/** Where the chosen items go. */
export interface Targets {
  readonly keys: DeviceArray;
  readonly values: DeviceArray;
}

export interface TopKJob {
  readonly lines: LineSet;
  readonly keys: DeviceArray;
  /** Without them, each key's value is its index in its line. */
  readonly values: DeviceArray | undefined;
  /** The least of these keys are the best. */
  readonly key: RadixKey;
  /** They must not overlap the input. */
  readonly targets: Targets;
  /** Best first, rather than in input order. */
  readonly sorted: boolean;
}

/** Writes the item at `index` of a line to `place` of its result. */
export type Deliver = (line: Line, place: U32, index: U32) => void;

interface Delivery {
  keys: Reader;
  values: Reader | undefined;
  chosenKeys: Writer;
  chosenValues: Writer;
}

const delivery = defineParameter(
  (_, { keys, values, chosenKeys, chosenValues }: Delivery): Deliver =>
    ({ start, length, output }, place, chosen) => {
      // Float arithmetic in a decomposer may round differently in each pass. That must not lead out of range.
      const index = chosen.min(length.sub(1));
      writeOne(chosenKeys, output.add(place), readOne(keys, start.add(index)));
      writeOne(chosenValues, output.add(place), values === undefined ? [index] : readOne(values, start.add(index)));
    },
);

export function deliveryOf({ keys, values, targets }: TopKJob): Parameter<Deliver> {
  return delivery({
    keys: reader(keys),
    values: values && reader(values),
    chosenKeys: writer(targets.keys),
    chosenValues: writer(targets.values),
  });
}

/** The words of an encoded key. One of no bits counts as one word of zeros. */
export function keyWords({ bits }: RadixKey): number {
  return Math.max(Math.ceil(bits / 32), 1);
}
