// Takes down calls in place of queueing them, and holds on to every buffer and kernel that they use.
import type { DeviceArray } from "../device-array.ts";
import { UpsweepError } from "../errors.ts";
import type { Explain, FaultSlot } from "../fault-log.ts";
import { regionCovers, Storage, type Region } from "../memory/storage.ts";
import type { Launch, Runtime } from "../runtime.ts";
import { Arena } from "./arena.ts";
import { RecordedFaults } from "./faults.ts";

/** One recorded call of a primitive. */
export interface Step {
  readonly name: string;
  readonly launches: readonly Launch[];
}

export class Tape {
  readonly steps: Step[] = [];
  /** What the calls read before any of them wrote it. */
  readonly inputs: Region[] = [];
  readonly outputs: Region[] = [];
  /** The storages that the calls allocated, whose contents come from a replay alone. */
  readonly computed = new Set<Storage>();
  /** The other storages that the body made. */
  readonly made = new Set<Storage>();
  /** Every storage in use that is not computed. */
  readonly pinned = new Set<Storage>();
  /** The arrays that the body made. */
  readonly arrays: DeviceArray[] = [];
  faults: RecordedFaults | undefined;
  readonly #runtime: Runtime;
  readonly #arena: Arena;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#arena = new Arena(runtime.pool);
  }

  /** Runs `body` and takes down its calls. If it throws, everything that it made is freed. */
  capture<Result>(caller: string, body: () => Result): Result {
    const runtime = this.#runtime;
    runtime.checkOpen();
    runtime.checkNotRecording(caller);
    if (typeof body !== "function") throw new UpsweepError("argument", `${caller}: pass a function that makes calls.`);
    const outer = runtime.scope;
    runtime.tape = this;
    runtime.scope = this.arrays;
    try {
      const result = body();
      if (!(result instanceof Promise)) return result;
      result.catch(() => {});
      throw new UpsweepError("argument", `${caller}: the function must not be async. Wait before or after it.`);
    } catch (error) {
      this.disposeArrays();
      this.release();
      throw error;
    } finally {
      runtime.tape = undefined;
      runtime.scope = outer;
    }
  }

  /** Memory for a call's scratch or result. */
  allocate(bytes: number): Storage {
    const storage = new Storage(this.#arena, bytes);
    this.computed.add(storage);
    return storage;
  }

  reserveFault(explain: Explain): FaultSlot {
    return (this.faults ??= new RecordedFaults(this.#runtime.pool)).reserve(explain);
  }

  add(step: Step, inputs: readonly Region[], outputs: readonly Region[]): void {
    for (const { program } of step.launches) this.#runtime.programs.pin(program);
    if (step.launches.length > 0) this.steps.push(step);
    for (const { storage } of [...inputs, ...outputs]) {
      if (!this.computed.has(storage) && !this.pinned.has(storage)) this.pinned.add(storage.pin());
    }
    const isNew = (region: Region, known: readonly Region[]): boolean =>
      !known.some((other) => regionCovers(other, region));
    for (const region of inputs) {
      if (!this.computed.has(region.storage) && isNew(region, this.outputs) && isNew(region, this.inputs))
        this.inputs.push(region);
    }
    for (const region of outputs) if (isNew(region, this.outputs)) this.outputs.push(region);
  }

  disposeArrays(): void {
    for (const array of this.arrays.splice(0)) array.dispose();
  }

  /** Lets go of the buffers and kernels. Called once. */
  release(): void {
    for (const { launches } of this.steps) for (const { program } of launches) this.#runtime.programs.unpin(program);
    for (const storage of this.pinned) storage.unpin();
    this.faults?.storage.release();
    this.#arena.close();
  }
}
