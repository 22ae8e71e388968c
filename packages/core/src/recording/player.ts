// Queues a tape's launches again and again, with each uniform's current value and a status for each replay.
import type { Prepared, Verdict } from "../backend.ts";
import { UpsweepError } from "../errors.ts";
import type { Region, Storage } from "../memory/storage.ts";
import type { Launch, Runtime } from "../runtime.ts";
import { Status, type Doubt } from "../status.ts";
import type { RecordedFaults } from "./faults.ts";
import type { Tape } from "./tape.ts";

const NOT_RUN = "The array is the result of a recording that has not run. Call its replay() first.";
/** The error is made late, because an error's stack would keep a forgotten recording from being collected. */
const UNPLAYED: Doubt = {
  succeeded: false,
  failed: true,
  now: () => new Status(Promise.reject(new UpsweepError("argument", NOT_RUN))),
};

/** What replays a recording. For backends that replay into the application's own commands. */
export class Player {
  /** The state of the recording's device. */
  readonly runtime: Runtime;
  /** The backend's own form of the launches, if it has one. */
  readonly prepared: Prepared | undefined;
  /** Where the launches report bad input, if any of them checks for it. */
  readonly faults: RecordedFaults | undefined;
  readonly #tape: Tape;
  readonly #launches: readonly Launch[];
  readonly #outputs: readonly Region[];
  /** The caller's storages, which the caller may dispose. */
  readonly #given: readonly Storage[];
  readonly #noFaults: Uint8Array;
  /** The failures that the last replay may have caused, as opposed to inherited. */
  #own: readonly Doubt[] = [];
  /** Those of them that are the driver's. */
  #verdicts: readonly Doubt[] = [];
  #closed = false;

  constructor(runtime: Runtime, tape: Tape) {
    this.runtime = runtime;
    this.faults = tape.faults;
    this.#tape = tape;
    this.#launches = tape.steps.flatMap(({ launches }) => launches);
    this.#outputs = tape.outputs.filter(({ storage }) => !storage.freed);
    this.#given = [...tape.pinned].filter((storage) => !tape.made.has(storage));
    this.#noFaults = new Uint8Array(tape.faults?.bytes ?? 0);
    for (const region of this.#outputs) if (tape.computed.has(region.storage)) region.storage.doubt(region, UNPLAYED);
    this.prepared = runtime.backend.prepare?.(this.#launches);
  }

  /** Queues the launches on the device's own queue. */
  replay(): void {
    this.play("replay", this.#submit, true);
  }

  /** One replay. `run` hands the launches over, to be `queued` now or later, and gives what may go wrong. */
  play(caller: string, run: () => readonly Doubt[], queued: boolean): void {
    this.#checkUsable(caller);
    for (const { args, uniforms } of this.#launches) {
      if (uniforms !== undefined) for (const { index, current } of uniforms) args[index] = current();
    }
    for (const { storage } of this.#outputs) storage.beforeWrite();
    const lastFaults = this.#own.filter((doubt) => !this.#verdicts.includes(doubt));
    const own = run();
    // Work that the driver refused leaves stale items, unless the application refills the buffer itself.
    for (const { storage } of this.#outputs) storage.pardon(storage.shared ? this.#own : lastFaults);
    this.#own = own;
    let inherited = this.#inherited();
    if (queued && inherited.length > 0) inherited = [new Status(Status.check(inherited.map((doubt) => doubt.now())))];
    for (const region of this.#outputs) {
      region.storage.written(region, undefined);
      for (const doubt of inherited) region.storage.doubt(region, doubt);
      for (const doubt of own) region.storage.doubt(region, doubt);
    }
  }

  /** Frees what the recording holds, as soon as the backend can spare it. */
  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.runtime.forgottenRecordings.unregister(this);
    const release = (): void => this.#tape.release();
    const spared = this.runtime.disposed ? undefined : this.prepared?.dispose();
    if (spared === undefined) return release();
    // So that the memory is free by the time that idle() resolves.
    const { inspections } = this.runtime;
    const released = spared.then(release, release).then(() => inspections.delete(awaitRelease));
    const awaitRelease = (): Promise<unknown> => released;
    inspections.add(awaitRelease);
  }

  /** Frees the scratch, and the arrays that the recording made. */
  dispose(): void {
    this.#tape.disposeArrays();
    this.close();
  }

  readonly #submit = (): Status[] => {
    const { runtime, faults } = this;
    const own = faults ? runtime.follow(runtime.backend.write(faults.storage.buffer, 0, this.#noFaults)) : [];
    if (runtime.sink === runtime.queue) own.push(...runtime.follow(this.#submitWhole()));
    else for (const { name, launches } of this.#tape.steps) own.push(...runtime.follow(runtime.sink(name, launches)));
    this.#verdicts = own;
    if (faults === undefined) return own;
    const slots = runtime.backend.read(faults.storage.buffer, 0, faults.bytes);
    return [...own, runtime.report(new Status(slots.then((bytes) => faults.check(new Uint32Array(bytes)))))];
  };

  #submitWhole(): Verdict {
    if (this.#launches.length === 0) return undefined;
    return this.prepared === undefined ? this.runtime.backend.submit(this.#launches) : this.prepared.submit();
  }

  /** One known failure is enough, which keeps the list short where a replay reads what the last one wrote. */
  #inherited(): readonly Doubt[] {
    const doubts: Doubt[] = [];
    for (const region of this.#tape.inputs) {
      if (!region.storage.doubtful) continue;
      for (const doubt of region.storage.doubtsOf(region)) {
        if (doubt.failed) return [doubt];
        if (!doubts.includes(doubt)) doubts.push(doubt);
      }
    }
    return doubts;
  }

  #checkUsable(caller: string): void {
    this.runtime.checkOpen();
    this.runtime.checkNotRecording(caller);
    if (this.#closed) throw new UpsweepError("disposed", `${caller}: the recording was disposed. Record it again.`);
    for (const storage of this.#given) {
      if (!storage.freed) continue;
      throw new UpsweepError(
        "disposed",
        `${caller}: an array that the recording uses was disposed. Keep it until the last replay, or record again.`,
      );
    }
  }
}
