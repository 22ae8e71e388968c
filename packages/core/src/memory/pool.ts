// Keeps freed buffers for reuse. The queue is in order, so a buffer can be reused while work on it is pending.
import type { Backend } from "../backend.ts";
import { roundUp } from "../dtype/record.ts";
import { UpsweepError } from "../errors.ts";

/** A backend's buffer with what the pool knows of it. */
export interface Allocation {
  readonly buffer: unknown;
  readonly bytes: number;
  readonly generation: number;
  /** Set once the application holds the buffer, which is then never reused. Called as it is freed. */
  unshare?: () => void;
}

/** Where a storage gets its buffer. */
export interface Allocator {
  acquire(wanted: number): Allocation;
  release(allocation: Allocation): void;
}

const MIN_BYTES = 256;
const MAX_IDLE_BUFFERS = 256;
const IDLE_BYTES_ALWAYS_ALLOWED = 64 * 2 ** 20;

export class BufferPool implements Allocator {
  liveBytes = 0;
  pooledBytes = 0;
  readonly #backend: Backend;
  /** Oldest first. */
  #idle: Allocation[] = [];
  #peakLiveBytes = 0;
  #generation = 0;
  #closed = false;

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** The most bytes that one allocation can hold. Kernels address words with 32 bits. */
  get maxBytes(): number {
    return Math.min(Math.floor(this.#backend.capabilities.maxBufferBytes / 16) * 16, 2 ** 34 - 2 ** 24);
  }

  acquire(wanted: number): Allocation {
    // 32 sizes to each power of two waste at most 3%.
    const step = Math.max(MIN_BYTES, 2 ** (Math.floor(Math.log2(wanted)) - 5));
    const bytes = Math.min(roundUp(Math.max(wanted, 1), step), this.maxBytes);
    const allocation = this.#reuse(bytes) ?? { buffer: this.#allocate(bytes), bytes, generation: this.#generation };
    this.liveBytes += bytes;
    this.#peakLiveBytes = Math.max(this.#peakLiveBytes, this.liveBytes);
    return allocation;
  }

  release(allocation: Allocation): void {
    if (this.#closed) return;
    this.liveBytes -= allocation.bytes;
    allocation.unshare?.();
    if (allocation.unshare !== undefined || allocation.generation !== this.#generation)
      return this.#backend.free(allocation.buffer);
    this.#idle.push(allocation);
    this.pooledBytes += allocation.bytes;
    this.#shrinkTo(Math.max(this.#peakLiveBytes, IDLE_BYTES_ALWAYS_ALLOWED));
  }

  /** Frees every idle buffer, and what the backend keeps for reuse. */
  trim(): void {
    if (this.#closed) return;
    this.#backend.trim?.();
    this.#peakLiveBytes = this.liveBytes;
    this.#shrinkTo(0);
  }

  /** After a late failure any existing buffer may be the invalid one, so none of them is used again. */
  distrust(): void {
    this.#generation++;
    this.trim();
  }

  /** Forgets every buffer; the backend frees them as it is disposed. */
  close(): void {
    this.#closed = true;
    this.#idle = [];
    this.liveBytes = this.pooledBytes = 0;
  }

  #reuse(bytes: number): Allocation | undefined {
    const index = this.#idle.findLastIndex((idle) => idle.bytes === bytes);
    if (index < 0) return undefined;
    this.pooledBytes -= bytes;
    return this.#idle.splice(index, 1)[0];
  }

  #allocate(bytes: number): unknown {
    try {
      return this.#backend.allocate(bytes);
    } catch (error) {
      if (!(error instanceof UpsweepError && error.code === "out-of-memory")) throw error;
      this.trim();
      return this.#backend.allocate(bytes);
    }
  }

  #shrinkTo(bytes: number): void {
    while (this.pooledBytes > bytes || this.#idle.length > MAX_IDLE_BUFFERS) {
      const oldest = this.#idle.shift();
      if (oldest === undefined) return;
      this.pooledBytes -= oldest.bytes;
      this.#backend.free(oldest.buffer);
    }
  }
}
