// One call of a primitive. Its launches are queued together at the end, so a call that throws does no work.
import type { Kernel } from "@upsweep/ir";
import type { Capabilities } from "./backend.ts";
import { sealedCount, type DeviceCount } from "./count.ts";
import { checkArray, checkDevice, DeviceArray } from "./device-array.ts";
import type { Device } from "./device.ts";
import type { DType } from "./dtype/dtype.ts";
import { u32 } from "./dtype/scalar.ts";
import { itemAt } from "./errors.ts";
import type { Explain, FaultSlot } from "./fault-log.ts";
import { regionCovers, regionsOverlap, type Region, type Storage } from "./memory/storage.ts";
import type { Launch } from "./runtime.ts";
import { shapeLength, type Shape } from "./shape.ts";
import { Status } from "./status.ts";

/** Stands for the program of a kernel that is compiled when its call ends. */
class Missing {
  readonly key: string;

  constructor(key: string) {
    this.key = key;
  }
}

/** What a primitive uses to take memory, declare what it reads and writes, and launch kernels. */
export class Call {
  /** The primitive's name, for messages. */
  readonly name: string;
  /** The device that holds the call's arrays. */
  readonly device: Device;
  /** What that device can do. */
  readonly capabilities: Capabilities;
  /** The arrays that its launches and callbacks have read so far. */
  readonly arraysRead = new Set<DeviceArray>();
  /** The length of its longest input, which tuning goes by. */
  longestInput = 0;
  readonly #given: DeviceArray[] = [];
  #launches: Launch[] = [];
  #missing: Map<string, Kernel> | undefined;
  /** What it reads of earlier contents, where those are in doubt or the call is recorded. */
  readonly #inputs: Region[] = [];
  readonly #faults: Status[] = [];
  readonly #written: Region[] = [];
  readonly #temporary: Storage[] = [];
  readonly #results: DeviceArray[] = [];
  /** How many of the written regions belong to launches that are complete. */
  #overwritten = 0;

  constructor(name: string, device: Device) {
    this.name = name;
    this.device = device;
    this.capabilities = device.capabilities;
  }

  /** Refuses anything but a live array of this call's device. `role` names the argument. */
  check(role: string, array: unknown): void {
    checkArray(this.name, role, array);
    checkDevice(this.name, this.device, array);
    this.#given.push(array);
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
    if (count !== undefined) this.#checkGiven();
    const storage = this.#allocate(dtype, shapeLength(shape), true);
    const array = DeviceArray.owning(this.device, dtype, shape, storage, count);
    this.#results.push(array);
    return array;
  }

  /** The caller's own array as a result, carrying `count`. */
  view<D extends DType>(array: DeviceArray<D>, count: DeviceCount | undefined): DeviceArray<D> {
    if (count !== undefined) this.#checkGiven();
    const view = array.counted(count);
    if (view !== array) this.#results.push(view);
    return view;
  }

  /** Notes that the call's results depend on an array, so they fail if it has. */
  reads(array: DeviceArray): void {
    this.arraysRead.add(array);
    const recorded = this.device.runtime.tape !== undefined;
    for (const region of array.regions()) {
      if (!recorded && !region.storage.doubtful) continue;
      const covers = (other: Region): boolean => regionCovers(other, region);
      if (!this.#inputs.some(covers) && !this.#written.slice(0, this.#overwritten).some(covers))
        this.#inputs.push(region);
    }
  }

  /** Whether a launch or a callback of this call so far reads any of an array's bytes. */
  hasRead(array: DeviceArray): boolean {
    const regions = array.regions();
    for (const read of this.arraysRead) {
      if (read.regions().some((other) => regions.some((region) => regionsOverlap(other, region)))) return true;
    }
    return false;
  }

  /** Notes that the call writes an array, which takes on the call's status. */
  writes(array: DeviceArray): void {
    for (const region of array.regions()) {
      if (region.storage.sealed) throw sealedCount(this.name);
      this.#written.push(region);
    }
  }

  /** A place for a kernel to report bad input. A report fails everything that the call writes. */
  fault(explain: Explain): FaultSlot {
    const { tape, faults } = this.device.runtime;
    const slot = tape?.reserveFault(explain) ?? faults.reserve(explain, this.#faults.length === 0);
    if (slot.status !== undefined) this.#faults.push(slot.status);
    return slot;
  }

  /** The `program` for a launch of this call. `key` must determine the kernel that `trace` gives. */
  program(key: string, trace: () => Kernel): unknown {
    const found = this.device.runtime.programs.find(key);
    if (found !== undefined) return found.program;
    this.#missing ??= new Map();
    if (!this.#missing.has(key)) this.#missing.set(key, trace());
    return new Missing(key);
  }

  /** Adds a launch, which is queued when the call ends. One of no workgroups is dropped. */
  launch(launch: Launch): void {
    if (launch.groups > 0) this.#launches.push(launch);
    this.#overwritten = this.#written.length;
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

  /** A callback may have disposed an array, whose buffer the call may then have taken for something else. */
  #checkGiven(): void {
    for (const array of this.#given) array.checkLive(this.name);
  }

  #submit(): void {
    const { runtime } = this.device;
    runtime.checkOpen();
    this.#checkGiven();
    if (this.#missing !== undefined) {
      const programs = runtime.programs.add(this.#missing);
      this.#launches = this.#launches.map((launch) =>
        launch.program instanceof Missing ? { ...launch, program: programs.get(launch.program.key) } : launch,
      );
    }
    if (runtime.tape !== undefined)
      return runtime.tape.add({ name: this.name, launches: this.#launches }, this.#inputs, this.#written);
    const inherited = new Set(this.#inputs.flatMap((region) => region.storage.doubtsOf(region)));
    for (const { storage } of this.#written) storage.beforeWrite();
    const verdict = this.#launches.length > 0 ? runtime.sink(this.name, this.#launches) : undefined;
    const status = Status.join([
      ...Array.from(inherited, (doubt) => doubt.now()),
      ...runtime.follow(verdict, this.#launches),
      ...this.#faults.map((fault) => runtime.report(fault)),
    ]);
    for (const region of this.#written) region.storage.written(region, status);
  }

  #allocate(dtype: DType, length: number, lasting: boolean): Storage {
    const { runtime } = this.device;
    return runtime.allocate(dtype, length, lasting, runtime.tape);
  }

  #temporaryArray<D extends DType>(dtype: D, length: number, lasting: boolean): DeviceArray<D> {
    const storage = this.#allocate(dtype, length, lasting);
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
  for (const [role, array] of entries) {
    call.check(role, array);
    call.longestInput = Math.max(call.longestInput, array.length);
  }
  return call.complete(body);
}
