import { UpsweepError } from "../errors.ts";
import { checkSlot, SLOT_WORDS, type Explain, type FaultSlot } from "../fault-log.ts";
import type { Allocator } from "../memory/pool.ts";
import { Storage } from "../memory/storage.ts";

const MAX_SLOTS = 2 ** 14;

/** A recording's fault slots. They are cleared before each replay and read after it. */
export class RecordedFaults {
  readonly storage: Storage;
  readonly #explanations: Explain[] = [];

  constructor(pool: Allocator) {
    this.storage = new Storage(pool, 4 * SLOT_WORDS * MAX_SLOTS);
  }

  /** How much of the storage is in use. */
  get bytes(): number {
    return 4 * SLOT_WORDS * this.#explanations.length;
  }

  reserve(explain: Explain): FaultSlot {
    if (this.#explanations.length < MAX_SLOTS)
      return { storage: this.storage, wordOffset: SLOT_WORDS * (this.#explanations.push(explain) - 1) };
    throw new UpsweepError(
      "limit",
      `record: the calls check more than ${MAX_SLOTS} counts and indices on the device. Split them among recordings.`,
    );
  }

  /** Throws the first fault in a copy of the slots. */
  check(words: Uint32Array): void {
    this.#explanations.forEach((explain, slot) => checkSlot(words, SLOT_WORDS * slot, explain));
  }
}
