// Follows replays in the application's encoders, which it submits when it likes, or never.
//
// Each has a buffer to itself: its arguments, a word that is 1 until it has run, and a copy of its fault slots.
// Commands in the encoder move all three, because writeBuffer is ordered on the queue and not in an encoder.
import { Status, UpsweepError, type Doubt, type Player } from "@upsweep/core";
import { resourceOf, type Context, type Resource } from "./context.ts";
import { COPY_DST, COPY_SRC } from "./flags.ts";
import type { Reader } from "./reader.ts";

const WAITING = Uint32Array.of(1);

/** One replay in an encoder. */
export class Flight implements Doubt {
  /** Set once it is known whether the replay went right. */
  result: Status | undefined;
  /** How many times the recording's flights have been inspected since this one began. */
  age = 0;
  readonly #inspect: () => Promise<void>;

  constructor(inspect: () => Promise<void>) {
    this.#inspect = inspect;
  }

  get succeeded(): boolean {
    return this.result?.succeeded === true;
  }

  get failed(): boolean {
    return this.result?.failed === true;
  }

  now(): Status {
    return this.result ?? new Status(this.#inspect());
  }
}

/** The replays of one recording. A buffer is reused once its replay is known to have run. */
export class Flights {
  readonly #context: Context;
  readonly #reader: Reader;
  readonly #player: Player;
  readonly #arguments: Resource<GPUBuffer>;
  readonly #words: Uint32Array<ArrayBuffer>;
  readonly #reportBytes: number;
  readonly #pending = new Map<Flight, Resource<GPUBuffer>>();
  readonly #idle: Resource<GPUBuffer>[] = [];
  #inspectionDue = false;

  constructor(
    context: Context,
    reader: Reader,
    player: Player,
    slots: Resource<GPUBuffer>,
    words: Uint32Array<ArrayBuffer>,
  ) {
    this.#context = context;
    this.#reader = reader;
    this.#player = player;
    this.#arguments = slots;
    this.#words = words;
    this.#reportBytes = 4 + (player.faults?.bytes ?? 0);
    player.runtime.inspections.add(this.#inspectAll);
  }

  /** Surrounds the pass that `addPass` encodes with the commands of a flight. */
  launch(encoder: GPUCommandEncoder, resources: readonly Resource<unknown>[], addPass: () => void): Flight {
    const context = this.#context;
    const { faults, runtime } = this.#player;
    const marker = this.#words.byteLength;
    const buffer = this.#idle.pop() ?? context.createBuffer(marker + this.#reportBytes, COPY_SRC | COPY_DST);
    const slots = faults && resourceOf(faults.storage.buffer).handle;
    const verdict = context.use([...resources, buffer], () => {
      context.queue.writeBuffer(buffer.handle, 0, this.#words);
      context.queue.writeBuffer(buffer.handle, marker, WAITING);
      encoder.copyBufferToBuffer(buffer.handle, 0, this.#arguments.handle, 0, marker);
      if (slots !== undefined) encoder.clearBuffer(slots, 0, this.#reportBytes - 4);
      addPass();
      if (slots !== undefined) encoder.copyBufferToBuffer(slots, 0, buffer.handle, marker + 4, this.#reportBytes - 4);
      encoder.clearBuffer(buffer.handle, marker, 4);
    });
    const flight: Flight = new Flight(() => this.#inspect(flight, buffer));
    this.#pending.set(flight, buffer);
    for (const accepted of runtime.follow(verdict)) {
      void accepted.outcome.then((error) => error === undefined || this.#abandon(flight, accepted));
    }
    this.#inspectSoon();
    return flight;
  }

  /** A submission in the current run of JavaScript still counts. WebGPU refuses a later one, as its buffer is gone. */
  async close(): Promise<void> {
    await Promise.resolve();
    await this.#inspectAll();
    this.#player.runtime.inspections.delete(this.#inspectAll);
    for (const flight of this.#pending.keys()) this.#abandon(flight, new Status(Promise.reject(notSubmitted())));
    for (const buffer of this.#idle.splice(0)) this.#context.destroy(buffer);
  }

  readonly #inspectAll = (): Promise<unknown> =>
    Promise.all(Array.from(this.#pending.keys(), (flight) => flight.now().outcome));

  /** Looks once the application has had its turn to submit, and ever more rarely at what it has not submitted. */
  #inspectSoon(): void {
    if (this.#inspectionDue) return;
    this.#inspectionDue = true;
    queueMicrotask(() => {
      this.#inspectionDue = false;
      for (const flight of this.#pending.keys()) if (Number.isInteger(Math.log2(++flight.age))) flight.now();
    });
  }

  /** Rejects unless the flight has run, and gone right, by this point of the queue. */
  async #inspect(flight: Flight, buffer: Resource<GPUBuffer>): Promise<void> {
    const report = new Uint32Array(await this.#reader.read(buffer, this.#words.byteLength, this.#reportBytes));
    if (report[0] !== 0) throw notSubmitted();
    if (this.#pending.delete(flight)) {
      const { faults, runtime } = this.#player;
      flight.result = runtime.report(new Status(Promise.resolve().then(() => faults?.check(report.subarray(1)))));
      this.#idle.push(buffer);
    }
    await Status.check([flight.now()]);
  }

  #abandon(flight: Flight, failure: Status): void {
    const buffer = this.#pending.get(flight);
    if (buffer === undefined) return;
    this.#pending.delete(flight);
    flight.result = failure;
    this.#context.destroy(buffer);
  }
}

function notSubmitted(): UpsweepError {
  return new UpsweepError(
    "argument",
    "The array comes from work in an encoder that was not submitted, or that WebGPU refused. Submit the encoder before you read or use the array.",
  );
}
