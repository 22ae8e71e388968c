// One call of a primitive. Its launches are queued together at the end, so a call that throws does no work.
import type { Capabilities } from "./backend.ts";
import type { DeviceCount } from "./count.ts";
import { checkArray, checkDevice, DeviceArray } from "./device-array.ts";
import type { Device } from "./device.ts";
import type { DType } from "./dtype/dtype.ts";
import { u32 } from "./dtype/scalar.ts";
import { itemAt } from "./errors.ts";
import type { Explain, FaultSlot } from "./fault-log.ts";
import { regionsOverlap, type Region, type Storage } from "./memory/storage.ts";
import type { Launch } from "./runtime.ts";
import { shapeLength, type Shape } from "./shape.ts";
import { Status } from "./status.ts";

export class Call {
  /** The primitive's name, for messages. */
  readonly name: string;
  readonly device: Device;
  readonly capabilities: Capabilities;
  readonly #launches: Launch[] = [];
  readonly #inherited = new Set<Status>();
  readonly #faults: Status[] = [];
  readonly #read: Region[] = [];
  readonly #written: Region[] = [];
  readonly #temporary: Storage[] = [];
  readonly #results: DeviceArray[] = [];

  constructor(name: string, device: Device) {
    this.name = name;
    this.device = device;
    this.capabilities = device.capabilities;
  }

  /** Refuses anything but a live array of this call's device. `role` names the argument. */
  check(role: string, array: unknown): void {
    checkArray(this.name, role, array);
    checkDevice(this.name, this.device, array);
  }

  /** An array with unspecified contents that lasts until the call ends. */
  scratch<D extends DType>(dtype: D, length: number): DeviceArray<D> {
    return this.#temporaryArray(dtype, length, false);
  }

  /** A cell for a kernel to write a count to. It lasts as long as the results that carry it. */
  count(): DeviceCount {
    return { cell: this.#temporaryArray(u32, 1, true), checked: true };
  }

  /** An array for the caller to own. */
  result<D extends DType>(dtype: D, shape: Shape, count?: DeviceCount): DeviceArray<D> {
    const storage = this.device.runtime.allocate(dtype, shapeLength(shape), true);
    const array = DeviceArray.owning(this.device, dtype, shape, storage, count);
    this.#results.push(array);
    return array;
  }

  /** The caller's own array as a result, carrying `count`. */
  view<D extends DType>(array: DeviceArray<D>, count: DeviceCount | undefined): DeviceArray<D> {
    const view = array.counted(count);
    if (view !== array) this.#results.push(view);
    return view;
  }

  /** Notes that the call's results depend on an array, so they fail if it has. */
  reads(array: DeviceArray): void {
    for (const region of array.regions()) {
      this.#read.push(region);
      for (const status of region.storage.statusesOf(region)) this.#inherited.add(status);
    }
  }

  /** Whether a launch or a callback of this call so far reads any of an array's bytes. */
  hasRead(array: DeviceArray): boolean {
    return array.regions().some((region) => this.#read.some((read) => regionsOverlap(read, region)));
  }

  /** Notes that the call writes an array, which takes on the call's status. */
  writes(array: DeviceArray): void {
    this.#written.push(...array.regions());
  }

  /** A place for a kernel to report bad input. A report fails everything that the call writes. */
  fault(explain: Explain): FaultSlot {
    const slot = this.device.runtime.faults.reserve(explain);
    this.#faults.push(slot.status);
    return slot;
  }

  launch(launch: Launch): void {
    if (launch.groups > 0) this.#launches.push(launch);
  }

  /** Runs `body`, then queues what it launched. */
  complete<Result>(body: (call: Call) => Result): Result {
    try {
      const result = body(this);
      this.#submit();
      return result;
    } catch (error) {
      for (const array of this.#results) array.dispose();
      throw error;
    } finally {
      // In reverse, so that the next call of the same kind gets each buffer for the same purpose.
      for (const storage of this.#temporary.reverse()) storage.release();
    }
  }

  #submit(): void {
    const { runtime } = this.device;
    runtime.checkOpen();
    for (const { storage } of this.#written) for (const start of storage.pendingReads) start();
    const verdict = this.#launches.length > 0 ? runtime.sink(this.name, this.#launches) : undefined;
    const status = Status.join([
      ...this.#inherited,
      ...runtime.follow(verdict),
      ...this.#faults.map((fault) => runtime.report(fault)),
    ]);
    for (const region of this.#written) region.storage.written(region, status);
  }

  #temporaryArray<D extends DType>(dtype: D, length: number, lasting: boolean): DeviceArray<D> {
    const storage = this.device.runtime.allocate(dtype, length, lasting);
    this.#temporary.push(storage);
    return new DeviceArray(this.device, dtype, [length], { kind: "buffer", storage, offset: 0 });
  }
}

/** Runs the body of a primitive on the device of its inputs, which are checked first and named by their keys. */
export function runCall<Result>(
  name: string,
  inputs: Readonly<Record<string, DeviceArray>>,
  body: (call: Call) => Result,
): Result {
  const entries = Object.entries(inputs);
  const [firstRole, first] = itemAt(entries, 0);
  checkArray(name, firstRole, first);
  const call = new Call(name, first.device);
  for (const [role, array] of entries) call.check(role, array);
  return call.complete(body);
}
