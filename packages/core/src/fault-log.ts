// Lets kernels report bad input that only the device can see. Each report has a slot in a small buffer,
// and the buffer is read back, without anyone waiting, once the current run of JavaScript ends.
import { itemAt, type UpsweepError } from "./errors.ts";
import { Storage } from "./memory/storage.ts";
import type { Runtime } from "./runtime.ts";
import { Status } from "./status.ts";

/** Makes the error from the two numbers that the kernel reported. */
export type Explain = (first: number, second: number) => UpsweepError;

/** Three words: one that the first reporter sets to 1, and its two numbers. */
export interface FaultSlot {
  readonly storage: Storage;
  readonly wordOffset: number;
  /** Absent in a recording, where each replay has its own. */
  readonly status?: Status;
}

interface Page {
  readonly storage: Storage;
  readonly words: Promise<Uint32Array>;
  used: number;
}

export const SLOT_WORDS = 3;
const PAGE_WORDS = 128 * SLOT_WORDS;

/** Throws if a kernel reported to the slot at `wordOffset` of a copy of the log. */
export function checkSlot(log: Uint32Array, wordOffset: number, explain: Explain): void {
  if (log[wordOffset] !== 0) throw explain(itemAt(log, wordOffset + 1), itemAt(log, wordOffset + 2));
}

export class FaultLog {
  readonly #runtime: Runtime;
  #page: Page | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** A call starts on a page that is half empty, so that its slots take one binding. */
  reserve(explain: Explain, startsCall: boolean): FaultSlot {
    const full = startsCall ? PAGE_WORDS / 2 : PAGE_WORDS;
    if (this.#page === undefined || this.#page.used >= full) this.#page = this.#openPage();
    const { storage, words, used: wordOffset } = this.#page;
    this.#page.used += SLOT_WORDS;
    return { storage, wordOffset, status: new Status(words.then((log) => checkSlot(log, wordOffset, explain))) };
  }

  #openPage(): Page {
    const { backend, pool } = this.#runtime;
    const storage = new Storage(pool, 4 * PAGE_WORDS);
    const cleared = backend.write(storage.buffer, 0, new Uint8Array(4 * PAGE_WORDS));
    const words = Promise.resolve().then(async () => {
      this.#page = undefined;
      const reading = this.#runtime.read({ storage, begin: 0, end: 4 * PAGE_WORDS });
      storage.release();
      const [bytes] = await Promise.all([reading, cleared]);
      return new Uint32Array(bytes);
    });
    return { storage, words, used: 0 };
  }
}
