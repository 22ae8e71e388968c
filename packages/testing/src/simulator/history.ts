// Finds races between the threads of a workgroup. Each access leaves a mark: the thread's number plus the start
// of the current phase. A barrier starts a phase past all earlier marks, so nothing needs clearing.

/** No thread. */
export const NOBODY = -1;

/** The marks that a workgroup's threads leave until their next barrier. */
export interface Phase {
  /** The number of threads. As a thread's number, it stands for several threads. */
  readonly size: number;
  readonly start: number;
  /** The start of the phase for plain writes, which in storage only a storage barrier ends. */
  readonly writeStart: number;
}

/** Who last used each word of a memory. */
export class History {
  readonly #writers: Float64Array;
  readonly #visitors: Float64Array;

  constructor(words: number) {
    this.#writers = new Float64Array(words);
    this.#visitors = new Float64Array(words);
  }

  /** Notes a read or an atomic, and gives the thread that it races with. */
  visit(word: number, thread: number, phase: Phase): number {
    const isShared = rival(this.#visitors, word, thread, phase.start, phase.size) !== NOBODY;
    this.#visitors[word] = phase.start + (isShared ? phase.size : thread);
    return rival(this.#writers, word, thread, phase.writeStart, phase.size);
  }

  /** Notes a plain write, and gives the thread that it races with. */
  write(word: number, thread: number, phase: Phase): number {
    const writer = rival(this.#writers, word, thread, phase.writeStart, phase.size);
    this.#writers[word] = phase.writeStart + thread;
    return writer === NOBODY ? rival(this.#visitors, word, thread, phase.start, phase.size) : writer;
  }
}

function rival(marks: Float64Array, word: number, thread: number, start: number, size: number): number {
  const other = (marks[word] ?? 0) - start;
  return other >= 0 && other <= size && other !== thread ? other | 0 : NOBODY;
}
