import type { Allocation, Allocator } from "../memory/pool.ts";

/** A recording's own memory. What one of its calls has finished with goes to the next, and to nobody else. */
export class Arena implements Allocator {
  readonly #pool: Allocator;
  /** Smallest first. */
  readonly #idle: Allocation[] = [];
  #closed = false;

  constructor(pool: Allocator) {
    this.#pool = pool;
  }

  acquire(wanted: number): Allocation {
    // A small result must not take a large buffer that the next call needs for scratch.
    const index = this.#idle.findIndex(({ bytes }) => bytes >= wanted && bytes <= 2 * wanted + 256);
    const [idle] = index < 0 ? [] : this.#idle.splice(index, 1);
    return idle ?? this.#pool.acquire(wanted);
  }

  release(allocation: Allocation): void {
    if (this.#closed) return this.#pool.release(allocation);
    this.#idle.push(allocation);
    this.#idle.sort((a, b) => a.bytes - b.bytes);
  }

  close(): void {
    this.#closed = true;
    for (const allocation of this.#idle.splice(0)) this.#pool.release(allocation);
  }
}
