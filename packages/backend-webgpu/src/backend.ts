// The Backend interface over one GPUDevice.
import { UpsweepError, type Backend, type Capabilities, type Verdict } from "@upsweep/core";
import type { Kernel } from "@upsweep/ir";
import { Compiler, type Program } from "./compiler.ts";
import { Context, outOfMemory, type Resource } from "./context.ts";
import type { Description } from "./describe.ts";
import { COPY_DST, COPY_SRC, INDEX, INDIRECT, QUERY_RESOLVE, STORAGE, VERTEX } from "./flags.ts";
import { PreparedPass } from "./prepared.ts";
import { Reader } from "./reader.ts";
import { Submitter, type Stopwatch, type WebGpuDispatch } from "./submitter.ts";
import { Writer } from "./writer.ts";

/** The last three let the application draw with an array that it was handed. */
const ARRAY_USAGE = STORAGE | COPY_SRC | COPY_DST | VERTEX | INDEX | INDIRECT;
const TIMESTAMP_PAIR_BYTES = 16;

export class WebGpuBackend implements Backend<Resource<GPUBuffer>, Program> {
  readonly backend = "webgpu";
  readonly name: string;
  readonly software: boolean;
  readonly capabilities: Capabilities;
  readonly context: Context;
  readonly #compiler: Compiler;
  readonly #submitter: Submitter;
  readonly #reader: Reader;
  readonly #writer: Writer;
  readonly #ownsDevice: boolean;
  /** One serves all timings in flight, as each is copied out before the next pass starts. */
  #stopwatch: Stopwatch | undefined;

  constructor(device: GPUDevice, { name, software, capabilities, target }: Description, ownsDevice: boolean) {
    this.name = name;
    this.software = software;
    this.capabilities = capabilities;
    this.context = new Context(device);
    this.#compiler = new Compiler(this.context, target);
    this.#submitter = new Submitter(this.context);
    this.#reader = new Reader(this.context);
    this.#writer = new Writer(this.context);
    this.#ownsDevice = ownsDevice;
  }

  allocate(bytes: number): Resource<GPUBuffer> {
    const { maxBufferBytes } = this.capabilities;
    if (bytes > maxBufferBytes) throw outOfMemory(`${bytes} bytes`, `A buffer holds at most ${maxBufferBytes}.`);
    return this.context.createBuffer(bytes, ARRAY_USAGE);
  }

  free(buffer: Resource<GPUBuffer>): void {
    this.#submitter.bindGroups.forget(buffer);
    this.context.destroy(buffer);
  }

  write(buffer: Resource<GPUBuffer>, byteOffset: number, data: Uint8Array): Verdict {
    if (buffer.boundBytes !== undefined) checkUsage("write", buffer.handle, COPY_DST, "COPY_DST");
    return this.#writer.write(buffer, byteOffset, data);
  }

  async read(buffer: Resource<GPUBuffer>, byteOffset: number, bytes: number): Promise<ArrayBuffer> {
    if (buffer.boundBytes !== undefined) checkUsage("read", buffer.handle, COPY_SRC, "COPY_SRC");
    return this.#reader.read(buffer, byteOffset, bytes);
  }

  compile(kernel: Kernel): Program {
    return this.#compiler.compile(kernel);
  }

  compileAsync(kernel: Kernel): Promise<Program> {
    return this.#compiler.compileAsync(kernel);
  }

  prepare(dispatches: readonly WebGpuDispatch[]): PreparedPass {
    return new PreparedPass(this.context, this.#reader, dispatches, this.#submitter.plan(dispatches));
  }

  trim(): void {
    this.#writer.trim();
    this.#reader.trim();
  }

  release(program: Program): void {
    this.#submitter.bindGroups.forget(program);
  }

  submit(dispatches: readonly WebGpuDispatch[]): Verdict {
    return this.#submitter.submit(dispatches);
  }

  async time(dispatches: readonly WebGpuDispatch[]): Promise<number> {
    const stopwatch = (this.#stopwatch ??= this.#createStopwatch());
    const verdict = this.#submitter.submit(dispatches, stopwatch);
    const [, bytes] = await Promise.all([verdict, this.read(stopwatch.results, 0, TIMESTAMP_PAIR_BYTES)]);
    const [start = 0n, end = 0n] = new BigUint64Array(bytes);
    // WebGPU allows a device to reset its clock between the two.
    return Math.max(0, Number(end - start)) / 1e6;
  }

  async finish(): Promise<void> {
    this.context.checkOpen();
    await this.context.wait(this.context.queue.onSubmittedWorkDone());
  }

  dispose(): void {
    this.#submitter.bindGroups.clear();
    this.context.close();
    if (this.#ownsDevice) this.context.device.destroy();
  }

  #createStopwatch(): Stopwatch {
    const { device } = this.context;
    this.context.checkOpen();
    if (!device.features.has("timestamp-query"))
      throw new UpsweepError(
        "unsupported",
        'Timing needs a GPUDevice with the "timestamp-query" feature. Request it, or measure wall time around idle().',
      );
    return {
      queries: this.context.allocate("timestamps", () => device.createQuerySet({ type: "timestamp", count: 2 })),
      results: this.context.createBuffer(TIMESTAMP_PAIR_BYTES, QUERY_RESOLVE | COPY_SRC),
    };
  }
}

/** Refuses a borrowed buffer that lacks a usage. */
export function checkUsage(caller: string, buffer: GPUBuffer, flag: number, name: string): void {
  if ((buffer.usage & flag) !== 0) return;
  throw new UpsweepError(
    "argument",
    `${caller}: the buffer lacks the usage ${name}. Create it with GPUBufferUsage.${name}.`,
  );
}
