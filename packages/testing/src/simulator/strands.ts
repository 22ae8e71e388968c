// Decides which threads of a workgroup run next. The strand at the earliest instruction always goes first, so
// threads that a branch or a loop parts are together again after it.
import type { Threads } from "./program.ts";

/** Threads that are at the same instruction. */
export interface Strand {
  readonly position: number;
  readonly threads: Threads;
}

export class Strands {
  /** Whether threads run on by themselves until they meet, as they do from a scatter to the next barrier. */
  scattered = false;
  /** The next to run is last. */
  readonly #waiting: Strand[] = [];
  /** Scattered threads that have reached a meeting, by the position after it. */
  readonly #met = new Map<number, { readonly isBarrier: boolean; readonly threads: number[] }>();

  /** The position at which the running strand must give way. */
  get limit(): number {
    return this.scattered ? Infinity : (this.#waiting.at(-1)?.position ?? Infinity);
  }

  add(position: number, threads: Threads): void {
    const waiting = this.#waiting;
    if (this.scattered) return void waiting.push({ position, threads });
    const place = waiting.findLastIndex((strand) => strand.position >= position);
    const there = waiting[place];
    if (there?.position === position) waiting[place] = { position, threads: merge(there.threads, threads) };
    else waiting.splice(place + 1, 0, { position, threads });
  }

  /** Holds scattered threads until no other can run. */
  meet(position: number, threads: Threads, isBarrier: boolean): void {
    const meeting = this.#met.get(position) ?? { isBarrier, threads: [] };
    meeting.threads.push(...threads);
    this.#met.set(position, meeting);
  }

  take(): Strand | undefined {
    if (this.#waiting.length > 0) return this.#waiting.pop();
    // Subgroups that are held up elsewhere may still be on their way to a barrier.
    const meetings = [...this.#met];
    const next = meetings.find(([, { isBarrier }]) => !isBarrier) ?? meetings[0];
    if (next === undefined) return undefined;
    const [position, { isBarrier, threads }] = next;
    this.#met.delete(position);
    this.scattered = !isBarrier;
    return { position, threads: threads.sort((a, b) => a - b) };
  }
}

function merge(first: Threads, second: Threads): Threads {
  const merged: number[] = [];
  let taken = 0;
  for (const thread of first) {
    for (let other = second[taken]; other !== undefined && other < thread; other = second[++taken]) merged.push(other);
    merged.push(thread);
  }
  return merged.concat(second.slice(taken));
}
