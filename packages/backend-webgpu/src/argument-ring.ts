// Keeps the launch arguments of recent submissions on the device. Frame loops repeat theirs, and so need no write.
import { itemAt, type Dispatch } from "@upsweep/core";
import type { Context, Resource } from "./context.ts";
import { COPY_DST, UNIFORM } from "./flags.ts";

const MIN_BYTES = 2 ** 17;
const FNV_PRIME = 0x01000193;

/** A uniform buffer. The queue is in order, so each submission can overwrite any of it. */
export class ArgumentRing {
  readonly buffer: Resource<GPUBuffer>;
  readonly #queue: GPUQueue;
  /** What the device holds below `#end`. */
  readonly #words: Uint32Array<ArrayBuffer>;
  /** The first byte of each submission's arguments, by their hash. */
  readonly #starts = new Map<number, number>();
  #end = 0;

  /** Has room for a submission of `bytes`. */
  constructor(context: Context, bytes: number) {
    this.#words = new Uint32Array(Math.max(MIN_BYTES, 2 * bytes) / 4);
    this.#queue = context.queue;
    this.buffer = context.createBuffer(this.#words.byteLength, UNIFORM | COPY_DST);
  }

  get capacity(): number {
    return this.#words.byteLength;
  }

  /** Gives the byte from which the dispatches' arguments lie at their `offsets`, within `bytes`. */
  place(dispatches: readonly Dispatch[], offsets: readonly number[], bytes: number): number {
    const words = this.#words;
    let hash = bytes;
    for (const { args } of dispatches) for (const bits of args) hash = Math.imul(hash ^ bits, FNV_PRIME);
    const known = this.#starts.get(hash);
    const isHeldAt = (start: number): boolean =>
      start + bytes <= this.#end &&
      dispatches.every(({ args }, index) => {
        const first = (start + itemAt(offsets, index)) / 4;
        return args.every((bits, at) => words[first + at] === bits);
      });
    if (known !== undefined && isHeldAt(known)) return known;

    if (this.#end + bytes > this.capacity) {
      this.#starts.clear();
      this.#end = 0;
    }
    const start = this.#end;
    dispatches.forEach(({ args }, index) => words.set(args, (start + itemAt(offsets, index)) / 4));
    this.#queue.writeBuffer(this.buffer.handle, start, words.buffer, start, bytes);
    this.#starts.set(hash, start);
    this.#end += bytes;
    return start;
  }
}
