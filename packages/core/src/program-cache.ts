import type { Kernel } from "@upsweep/ir";
import type { Backend } from "./backend.ts";
import { asUpsweepError } from "./errors.ts";

const CAPACITY = 512;

/** A device's compiled kernels. Past its capacity, the one unused for longest is released. */
export class ProgramCache {
  /** How many kernels have been compiled so far. */
  compilations = 0;
  readonly #backend: Backend;
  readonly #entries = new Map<string, { readonly program: unknown; lastUse: number }>();
  #clock = 0;

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** The program for `key`, which must determine the kernel that `trace` gives. */
  get(key: string, trace: () => Kernel): unknown {
    let entry = this.#entries.get(key);
    if (entry === undefined) {
      entry = { program: this.#compile(trace()), lastUse: 0 };
      if (this.#entries.size === CAPACITY) this.#evict();
      this.#entries.set(key, entry);
    }
    entry.lastUse = this.#clock++;
    return entry.program;
  }

  #compile(kernel: Kernel): unknown {
    this.compilations++;
    try {
      return this.#backend.compile(kernel);
    } catch (error) {
      throw asUpsweepError(error, "compile");
    }
  }

  #evict(): void {
    const [key, { program }] = [...this.#entries].reduce((a, b) => (b[1].lastUse < a[1].lastUse ? b : a));
    this.#entries.delete(key);
    this.#backend.release(program);
  }
}
