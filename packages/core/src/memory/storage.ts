import type { Status } from "../status.ts";
import type { Allocation, BufferPool } from "./pool.ts";

/** A span of a storage, in bytes. */
export interface Region {
  readonly storage: Storage;
  readonly begin: number;
  readonly end: number;
}

export function regionsOverlap(a: Region, b: Region): boolean {
  return a.storage === b.storage && Math.max(a.begin, b.begin) < Math.min(a.end, b.end);
}

/** One buffer, shared by the arrays that own it and their views. It knows which bytes may come from failed work. */
export class Storage {
  /** Reads that still wait for their count. Each is called before work that changes this storage is queued. */
  readonly pendingReads = new Set<() => void>();
  readonly #pool: BufferPool;
  readonly #allocation: Allocation;
  #collector: FinalizationRegistry<Allocation> | undefined;
  #owners = 1;
  #doubts: { readonly region: Region; readonly status: Status }[] = [];

  constructor(pool: BufferPool, bytes: number) {
    this.#pool = pool;
    this.#allocation = pool.acquire(bytes);
  }

  /** The backend's buffer. */
  get buffer(): unknown {
    return this.#allocation.buffer;
  }

  get freed(): boolean {
    return this.#owners === 0;
  }

  /** Has `collector` free the buffer if this storage is forgotten. */
  watch(collector: FinalizationRegistry<Allocation>): void {
    this.#collector = collector;
    collector.register(this, this.#allocation, this);
  }

  retain(): this {
    this.#owners++;
    return this;
  }

  release(): void {
    if (--this.#owners > 0) return;
    this.#collector?.unregister(this);
    this.#pool.release(this.#allocation);
  }

  /** The statuses, failed or not yet known, of the work that wrote a region. */
  statusesOf(region: Region): Status[] {
    if (this.#doubts.length === 0) return [];
    this.#doubts = this.#doubts.filter(({ status }) => !status.succeeded);
    return this.#doubts.filter((doubt) => regionsOverlap(doubt.region, region)).map(({ status }) => status);
  }

  /** Records that work of this status wrote a region, which settles older doubts about it. */
  written(region: Region, status: Status | undefined): void {
    if (this.#doubts.length > 0) {
      this.#doubts = this.#doubts.filter(
        (doubt) => !doubt.status.succeeded && (doubt.region.begin < region.begin || doubt.region.end > region.end),
      );
    }
    if (status !== undefined) this.#doubts.push({ region, status });
  }
}
