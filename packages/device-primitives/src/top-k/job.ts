// What a selection is asked to do, whichever kernels do it.
import { readOne, reader, writeOne, writer, type RadixKey, type Reader, type Writer } from "@upsweep/collective";
import type { DeviceArray } from "@upsweep/core";
import { argument, defineParameter, type Parameter, type U32 } from "@upsweep/kernel";
import { columnStart, type Line, type LineSet } from "./lines.ts";

/** Where the chosen items go. */
export interface Targets {
  readonly keys: DeviceArray;
  readonly values: DeviceArray;
}

/** A selection, but for where its lines are. */
export interface Task {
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

/** A selection from lines of one length. */
export interface TopKJob extends Task {
  readonly lines: LineSet;
  /** How far apart a line's values are, and its results. Its keys are too, unless they were transposed. */
  readonly inner: number;
}

/** Writes the item at `index` of a line to `place` of its result. */
export type Deliver = (line: Line, place: U32, index: U32) => void;

interface Delivery {
  keys: Reader;
  values: Reader | undefined;
  chosenKeys: Writer;
  chosenValues: Writer;
  inner: U32 | undefined;
}

const delivery = defineParameter(
  (_, { keys, values, chosenKeys, chosenValues, inner }: Delivery): Deliver =>
    (line, place, chosen) => {
      const inColumn = (length: U32, at: U32): U32 | undefined =>
        inner && columnStart(line.index, length, inner).add(at.mul(inner));
      // A backend whose kernels round a computed key differently must not be led out of range.
      const index = chosen.min(line.length.sub(1));
      const [from, to] = [
        line.start.add(index.mul(line.stride)),
        inColumn(line.wanted, place) ?? line.output.add(place),
      ];
      writeOne(chosenKeys, to, readOne(keys, from));
      writeOne(
        chosenValues,
        to,
        values === undefined ? [index] : readOne(values, inColumn(line.length, index) ?? from),
      );
    },
);

export function deliveryOf({ keys, values, targets }: Task, inner = 1): Parameter<Deliver> {
  return delivery({
    keys: reader(keys),
    values: values && reader(values),
    chosenKeys: writer(targets.keys),
    chosenValues: writer(targets.values),
    inner: inner === 1 ? undefined : argument(inner),
  });
}

/** The words of an encoded key. One of no bits counts as one word of zeros. */
export function keyWords({ bits }: RadixKey): number {
  return Math.max(Math.ceil(bits / 32), 1);
}
