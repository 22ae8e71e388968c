// What a backend must provide: untyped buffers, a compiler for the IR and one in-order queue.
import type { Kernel } from "@upsweep/ir";

/** What a device can do. Primitives choose their tuning from this alone. */
export interface Capabilities {
  /** `cpu` asks for one thread a workgroup and long tiles. Kernels with more threads must still run. */
  readonly processor: "gpu" | "cpu";
  /** The maker in lower case, such as `nvidia`, or an empty string. It affects speed only. */
  readonly vendor: string;
  /** About how many workgroups run at once. 1 means strictly one after another. */
  readonly concurrentGroups: number;
  /** Threads in a workgroup. */
  readonly maxThreads: number;
  /** Workgroups in a dispatch. */
  readonly maxGroups: number;
  /** Buffers bound to a kernel, not counting its launch arguments. */
  readonly maxBindings: number;
  /** The largest buffer that can be both allocated and bound. */
  readonly maxBufferBytes: number;
  readonly workgroupBytes: number;
  /** The range of subgroup widths, powers of two, where the subgroup operations exist. */
  readonly subgroups: { readonly minWidth: number; readonly maxWidth: number } | undefined;
  /** Whether the `f64` operations exist. */
  readonly float64: boolean;
  /** Whether 8- and 16-bit stores exist. */
  readonly narrowStores: boolean;
  /** Whether a kernel's `residentGroups` is honoured. It affects speed only. */
  readonly capsRegisters?: boolean;
}

/** One launch of a compiled kernel. It sees everything that earlier launches and writes stored. */
export interface Dispatch<Buffer = unknown, Program = unknown> {
  readonly program: Program;
  /** From 1 to `maxGroups`. */
  readonly groups: number;
  /** One for each of the kernel's bindings. */
  readonly buffers: readonly Buffer[];
  /** One unsigned 32-bit number for each of the kernel's launch arguments. */
  readonly args: readonly number[];
}

/**
 * A backend that learns late whether work was accepted, as WebGPU does after an allocation or a compilation,
 * returns a promise that rejects if it was not. It returns nothing when it already knows.
 */
export type Verdict = Promise<void> | undefined;

/** Dispatches in a form that is quick to submit many times. */
export interface Prepared {
  /** Like `Backend.submit`, with the arguments that the dispatches hold now. */
  submit(): Verdict;
  /** Returns a promise if the dispatches' buffers must stay until it settles. */
  dispose(): Promise<void> | undefined;
}

/**
 * A device's driver. Writes, dispatches and reads take effect in the order of the calls. Offsets and sizes
 * are positive multiples of 4 bytes (offsets may be 0). Failures are `UpsweepError`s.
 */
export interface Backend<Buffer = unknown, Program = unknown> {
  /** The kind of backend, such as `webgpu`. */
  readonly backend: string;
  /** The device's own name. */
  readonly name: string;
  /** Whether the driver only imitates a GPU, or runs on the CPU. */
  readonly software: boolean;
  readonly capabilities: Capabilities;

  /** A buffer with any contents. `bytes` is a multiple of 16. Throws `out-of-memory` where it can tell. */
  allocate(bytes: number): Buffer;
  /** Work that is already queued on the buffer, reads included, must still complete. */
  free(buffer: Buffer): void;
  /** The caller may change `data` as soon as this returns. */
  write(buffer: Buffer, byteOffset: number, data: Uint8Array): Verdict;
  /** The bytes as they are at this point of the queue, in a fresh `ArrayBuffer` of exactly that size. */
  read(buffer: Buffer, byteOffset: number, bytes: number): Promise<ArrayBuffer>;
  compile(kernel: Kernel): Program;
  /** Dispatches of the program that are already queued must still complete. */
  release(program: Program): void;
  submit(dispatches: readonly Dispatch<Buffer, Program>[]): Verdict;
  /** Like `submit`, and gives the device's milliseconds from the first one's start to the last one's end. */
  time(dispatches: readonly Dispatch<Buffer, Program>[]): Promise<number>;
  /** Waits for all queued work, without blocking the event loop. */
  finish(): Promise<void>;
  /** Frees every buffer and program that is left. Called once. Pending promises must settle. */
  dispose(): void;

  /** Takes the place of `compile` for all the new kernels of a call, where one build is quicker than several. */
  compileTogether?(kernels: readonly Kernel[]): Program[];
  /** Like `compile`, without blocking the event loop. */
  compileAsync?(kernel: Kernel): Promise<Program>;
  /** For dispatches that are replayed. Their programs and buffers outlive the result, and only `args` change. */
  prepare?(dispatches: readonly Dispatch<Buffer, Program>[]): Prepared;
  /** Frees memory that the backend keeps for reuse. */
  trim?(): void;
}
