// Lays out the arrays of one generated call as its scenario says, and checks that nothing but its results changed.
import { range } from "@upsweep/collective";
import { itemAt, sameDType, shapeLength, type Device, type DeviceArray, type DType, type Shape } from "@upsweep/core";
import type { Recording, RecordType } from "@upsweep/core";
import { filter, lazy } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { counted, expectItems, expectValues, generate, Items, leavesOf } from "../harness/index.ts";
import { Chance } from "../simulator/chance.ts";
import { Padded, TYPES, type Sample, type Scenario } from "./scenario.ts";

/** Room for the greatest shift of `out`, which keeps every type aligned. */
const GUARDS = 16;

/** An array with guards, what it should hold, and where the part in use begins. */
interface Placed {
  readonly whole: DeviceArray;
  readonly begin: number;
  host: Items;
  isOut: boolean;
}

const hasType = <D extends DType>(array: DeviceArray, dtype: D): array is DeviceArray<D> =>
  sameDType(array.dtype, dtype);

/** The overloads of primitives cannot follow types that are chosen at run time. The primitives check those then. */
export const unchecked = (argument: unknown): never => argument as never;

/** A zip has no undeclared bytes, so records that may become one have zeros there. */
export function zippable<D extends DType>(items: Items<D>): Items<D> {
  const { dtype } = items;
  if (dtype.kind !== "record" || sameDType(dtype, Padded)) return items;
  const declared = new Uint8Array(dtype.bytes);
  for (const leaf of leavesOf(dtype)) declared.fill(255, leaf.offset, leaf.offset + leaf.dtype.bytes);
  items.bytes.forEach((byte, at) => (items.bytes[at] = byte & itemAt(declared, at % dtype.bytes)));
  return items;
}

/** One call of a primitive. */
export class Trial {
  readonly device: Device;
  readonly scenario: Scenario;
  readonly sample: Sample;
  readonly dtype: DType;
  readonly valueType: DType;
  readonly chance: Chance;
  readonly #placed: Placed[] = [];
  readonly #recordings: Recording<unknown>[] = [];
  #inputs = 0;

  constructor(device: Device, scenario: Scenario, sample: Sample) {
    this.device = device;
    this.scenario = scenario;
    this.sample = sample;
    this.dtype = TYPES[scenario.dtype];
    this.valueType = TYPES[scenario.valueType];
    this.chance = new Chance(sample.seed);
  }

  /** New items in the sample's distribution. */
  items<D extends DType>(dtype: D, length = this.sample.length): Items<D> {
    return zippable(generate(dtype, length, this.sample.distribution, this.chance.below(2 ** 20)));
  }

  /** The items in the next of the scenario's forms. Without a shape, their count may live on the device. */
  input<D extends DType>(items: Items<D>, shape?: Shape): DeviceArray<D> {
    const { forms } = this.scenario;
    const { kind, offset } = itemAt(forms, this.#inputs++ % forms.length);
    const spare = shape === undefined ? this.scenario.spare : undefined;
    const capacity = items.length + (spare ?? 0);
    const finish = (array: DeviceArray<D>): DeviceArray<D> =>
      spare === undefined ? array.reshape(shape ?? [capacity]) : counted(array, items.length);
    if (kind === "gathered") {
      const reversed = this.#place(items.gather(range(items.length).reverse()), capacity, offset, false);
      const indices = range(capacity).map((index) => (index < items.length ? items.length - 1 - index : index));
      return finish(lazy.gather(reversed, Items.indices(indices).upload(this.device)));
    }
    const view = this.#place(items, capacity, offset, kind === "zip");
    if (kind === "filtered" && spare !== undefined)
      return filter(view, lazy.iota(this.device, capacity), { predicate: (index) => index.lt(items.length) });
    if (kind !== "mapped" || sameDType(items.dtype, Padded)) return finish(view);
    return finish(lazy.map(view, unchecked, { dtype: items.dtype }));
  }

  /** The option `out` for a result of this type and shape. */
  out<D extends DType>(dtype: D, shape: Shape): DeviceArray<D> | undefined {
    if (this.scenario.out === undefined) return undefined;
    const { kind, shift } = this.scenario.out;
    const length = shapeLength(shape);
    const inputs = kind === "input" ? this.#placed : kind === "last input" ? this.#placed.toReversed() : [];
    for (const placed of inputs) {
      const view = placed.whole.slice(placed.begin + shift, placed.begin + shift + length);
      if (placed.isOut || view.length !== length || !hasType(view, dtype)) continue;
      placed.isOut = true;
      return view.reshape(shape);
    }
    return this.target(new Items(dtype, 0), shape);
  }

  /** An array of its own for a call to write to, which starts with these items. */
  target<D extends DType>(items: Items<D>, shape: Shape): DeviceArray<D> {
    const { kind, shift = 0 } = this.scenario.out ?? {};
    return this.#place(items, shapeLength(shape), Math.abs(shift), kind === "zip", true).reshape(shape);
  }

  /** Makes the call, on dirty memory or through a recording if the scenario says so. */
  call<Result>(body: () => Result): Result {
    if (this.scenario.dirty) check.dirtyPool(this.device, () => check.plannedLaunches(this.device, body));
    if (!this.scenario.replayed) return body();
    const recording = this.device.record(body);
    this.#recordings.push(recording);
    recording.replay();
    return recording.result;
  }

  /** Compares a result with the reference: as values if they were computed, or else byte for byte. */
  async expect(result: DeviceArray, expected: Items, label: string, computed = false): Promise<void> {
    await (computed ? expectValues(result, expected, label) : expectItems(result, expected, label));
    const { storage, begin } = itemAt(result.regions(), 0);
    for (const placed of this.#placed) {
      const region = itemAt(placed.whole.regions(), 0);
      if (region.storage !== storage) continue;
      placed.host = placed.host.with(begin / (region.end / placed.whole.length), await Items.read(result));
    }
  }

  /** Nothing has changed but the valid items of the results that were compared. */
  async expectRestIntact(): Promise<void> {
    for (const [index, { whole, host, begin }] of this.#placed.entries())
      await expectItems(whole, host, `Array ${index}, which is in use from item ${begin}`);
  }

  dispose(): void {
    for (const recording of this.#recordings) recording.dispose();
  }

  #place<D extends DType>(items: Items<D>, length: number, offset: number, asZip: boolean, isOut = false) {
    const { dtype } = items;
    const begin = GUARDS + offset;
    const host = zippable(generate(dtype, begin + length + GUARDS, "random", 77).with(begin, items));
    const columns =
      asZip && dtype.kind === "record" && !sameDType(dtype, Padded)
        ? check.zipped(this.device, new Items<RecordType>(dtype, host.bytes))
        : undefined;
    const whole = columns !== undefined && hasType<D>(columns, dtype) ? columns : host.upload(this.device);
    this.#placed.push({ whole, host, begin, isOut });
    return whole.slice(begin, begin + length);
  }
}

/** Checks one primitive. */
export type Property = (trial: Trial) => Promise<void>;
