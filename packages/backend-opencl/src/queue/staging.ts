// A ring of pinned host memory. With pageable memory a "non-blocking" transfer may block until earlier work ends.
import { roundUp } from "@upsweep/core";
import type { Handle, OpenCl } from "../driver/binding.ts";
import type { CommandQueue } from "./command-queue.ts";

const MEM_ALLOC_HOST_PTR = 16;
const MAP_READ_WRITE = 3;
const ALIGNMENT = 256;

/** All the pinned memory that a backend has. */
export const STAGING_BYTES = 16 * 2 ** 20;

/** Part of the ring. */
export interface Span {
  readonly address: Handle;
  readonly bytes: Uint8Array;
  /** Where it ends, counting every lap of the ring. */
  readonly end: number;
}

/** Hands out spans, which come back in the same order. */
export class Staging {
  readonly #cl: OpenCl;
  readonly #queue: CommandQueue;
  readonly #buffer: Handle;
  readonly #address: Handle;
  readonly #bytes: Uint8Array;
  #taken = 0;
  #returned = 0;

  /** The queue must be idle, since mapping waits for it. */
  constructor(cl: OpenCl, context: Handle, queue: CommandQueue) {
    this.#cl = cl;
    this.#queue = queue;
    const buffer = (this.#buffer = cl.createBuffer(context, MEM_ALLOC_HOST_PTR, STAGING_BYTES, null));
    try {
      this.#address = cl.enqueueMapBuffer(queue.handle, buffer, 1, MAP_READ_WRITE, 0, STAGING_BYTES, 0, null, null);
      this.#bytes = cl.view(this.#address, STAGING_BYTES);
    } catch (error) {
      cl.releaseMemObject(buffer);
      throw error;
    }
  }

  /** The next free span of that size, if there is one. It stays free until it is taken. */
  find(bytes: number): Span | undefined {
    // Starting over keeps small transfers in memory that is already cached.
    if (this.#taken === this.#returned) this.#taken = this.#returned = 0;
    const wraps = (this.#taken % STAGING_BYTES) + bytes > STAGING_BYTES;
    const begin = wraps ? roundUp(this.#taken, STAGING_BYTES) : this.#taken;
    const end = begin + roundUp(bytes, ALIGNMENT);
    if (end - this.#returned > STAGING_BYTES) return undefined;
    const offset = begin % STAGING_BYTES;
    return { address: this.#address + BigInt(offset), bytes: this.#bytes.subarray(offset, offset + bytes), end };
  }

  take({ end }: Span): void {
    this.#taken = end;
  }

  giveBack({ end }: Span): void {
    this.#returned = end;
  }

  /** Enqueues the end of the mapping, so the memory outlives every transfer before it. */
  release(): void {
    this.#cl.enqueueUnmapMemObject(this.#queue.handle, this.#buffer, this.#address, 0, null, null);
    this.#cl.releaseMemObject(this.#buffer);
  }
}
