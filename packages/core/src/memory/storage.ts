import type { Doubt, Status } from "../status.ts";
import type { Allocation, Allocator } from "./pool.ts";

/** A span of a storage, in bytes. */
export interface Region {
  readonly storage: Storage;
  readonly begin: number;
  readonly end: number;
}

/** Whether two regions share a byte. */
export function regionsOverlap(a: Region, b: Region): boolean {
  return a.storage === b.storage && Math.max(a.begin, b.begin) < Math.min(a.end, b.end);
}

export function regionCovers(outer: Region, inner: Region): boolean {
  return outer.storage === inner.storage && outer.begin <= inner.begin && inner.end <= outer.end;
}

/** One buffer, shared by the arrays that own it and their views. It knows which bytes may come from failed work. */
export class Storage {
  /** Reads that still wait for their count. Each is called before work that changes this storage is queued. */
  pendingReads: Set<() => void> | undefined;
  /** Whether the buffer's size is not a multiple of four words, as only a borrowed one's can be. */
  ragged = false;
  /** Set once it is given out as an array's count. Kernels trust that to be within the capacity. */
  sealed = false;
  readonly #pool: Allocator;
  readonly #allocation: Allocation;
  #collector: FinalizationRegistry<Allocation> | undefined;
  #owners = 1;
  #pins = 0;
  #doubts: { readonly region: Region; readonly status: Doubt }[] = [];

  constructor(pool: Allocator, bytes: number) {
    this.#pool = pool;
    this.#allocation = pool.acquire(bytes);
  }

  /** The backend's buffer. */
  get buffer(): unknown {
    return this.#allocation.buffer;
  }

  /** Whether every owner has released it. */
  get freed(): boolean {
    return this.#owners === 0;
  }

  /** Whether the next release frees it. */
  get hasOneOwner(): boolean {
    return this.#owners === 1;
  }

  /** Whether the application holds the buffer too, and so may change it unseen. */
  get shared(): boolean {
    return this.#allocation.unshare !== undefined;
  }

  /** Whether some bytes may come from work that is not known to be good. */
  get doubtful(): boolean {
    return this.#doubts.length > 0;
  }

  /** Marks the buffer as the application's too. It is never pooled, and `unshare` runs when it is released. */
  share(unshare: () => void): void {
    this.#allocation.unshare = unshare;
  }

  /** Has `collector` free the buffer if this storage is forgotten. */
  watch(collector: FinalizationRegistry<Allocation>): void {
    this.#collector = collector;
    collector.register(this, this.#allocation, this);
  }

  /** Adds an owner. */
  retain(): this {
    this.#owners++;
    return this;
  }

  /** Removes an owner. With no owner and no pin, the buffer is given back. */
  release(): void {
    this.#owners--;
    this.#freeIfUnused();
  }

  /** Keeps the buffer from reuse, even after its arrays are disposed. */
  pin(): this {
    this.#pins++;
    return this;
  }

  /** Undoes one `pin`. */
  unpin(): void {
    this.#pins--;
    this.#freeIfUnused();
  }

  /** Call it before queueing work that changes the buffer. */
  beforeWrite(): void {
    if (this.pendingReads !== undefined) for (const start of this.pendingReads) start();
  }

  /** The statuses, failed or not yet known, of the work that wrote a region. */
  statusesOf(region: Region): Status[] {
    return this.doubtsOf(region).map((doubt) => doubt.now());
  }

  /** The reasons not to trust a region yet. */
  doubtsOf(region: Region): Doubt[] {
    if (this.#doubts.length === 0) return [];
    this.#doubts = this.#doubts.filter(({ status }) => !status.succeeded);
    return this.#doubts.filter((doubt) => regionsOverlap(doubt.region, region)).map(({ status }) => status);
  }

  /** Records that work of this status wrote a region, which settles older doubts about it. */
  written(region: Region, status: Status | undefined): void {
    if (this.#doubts.length > 0) {
      this.#doubts = this.#doubts.flatMap((doubt) => {
        if (doubt.status.succeeded) return [];
        if (!regionsOverlap(region, doubt.region)) return doubt;
        const [before, after] = [
          { ...doubt.region, end: region.begin },
          { ...doubt.region, begin: region.end },
        ];
        return [before, after].filter(({ begin, end }) => begin < end).map((rest) => ({ ...doubt, region: rest }));
      });
    }
    if (status !== undefined) this.doubt(region, status);
  }

  /** Adds a reason not to trust a region, and keeps the older ones. */
  doubt(region: Region, status: Doubt): void {
    if (region.begin < region.end) this.#doubts.push({ region, status });
  }

  /** Forgets these doubts. */
  pardon(doubts: readonly Doubt[]): void {
    if (this.#doubts.length > 0) this.#doubts = this.#doubts.filter(({ status }) => !doubts.includes(status));
  }

  #freeIfUnused(): void {
    if (this.#owners > 0 || this.#pins > 0) return;
    this.#collector?.unregister(this);
    this.#pool.release(this.#allocation);
  }
}
