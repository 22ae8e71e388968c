import type { Kernel } from "@upsweep/ir";
import type { Backend } from "./backend.ts";
import { asUpsweepError } from "./errors.ts";

const CAPACITY = 512;

/** A device's compiled kernels. Past its capacity, the one unused for longest is released, unless it is pinned. */
export class ProgramCache {
  /** How many kernels have been compiled so far. */
  compilations = 0;
  readonly #backend: Backend;
  readonly #entries = new Map<string, { readonly program: unknown; lastUse: number }>();
  readonly #pins = new Map<unknown, number>();
  readonly #compiling = new Map<string, Promise<void>>();
  /** Set while missing kernels are gathered and not compiled. */
  #wanted: Map<string, Kernel> | undefined;
  #clock = 0;
  #closed = false;

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** The entry for `key`, if its kernel has been compiled. */
  find(key: string): { readonly program: unknown } | undefined {
    const entry = this.#entries.get(key);
    if (entry !== undefined) entry.lastUse = this.#clock++;
    return entry;
  }

  /** Compiles one call's missing kernels, and gives their programs by key. */
  add(kernels: ReadonlyMap<string, Kernel>): Map<string, unknown> {
    if (this.#wanted !== undefined) {
      for (const [key, kernel] of kernels) this.#wanted.set(key, kernel);
      return new Map();
    }
    // A call inside a callback may have needed one meanwhile.
    this.#compile([...kernels].filter(([key]) => this.find(key) === undefined));
    return new Map(Array.from(kernels.keys(), (key) => [key, this.find(key)?.program]));
  }

  /** Compiles the kernels that `dryRun` asks for. It gets no program for them, so it must launch nothing. */
  async compileAhead(dryRun: () => void): Promise<void> {
    const [outer, wanted] = [this.#wanted, new Map<string, Kernel>()];
    this.#wanted = wanted;
    try {
      dryRun();
    } finally {
      this.#wanted = outer;
    }
    await Promise.all(
      Array.from(wanted, ([key, kernel]) => {
        const compiling =
          this.#compiling.get(key) ?? this.#addLater(key, kernel).finally(() => this.#compiling.delete(key));
        this.#compiling.set(key, compiling);
        return compiling;
      }),
    );
  }

  /** Keeps a program until it is unpinned as many times. */
  pin(program: unknown): void {
    this.#pins.set(program, (this.#pins.get(program) ?? 0) + 1);
  }

  unpin(program: unknown): void {
    const left = (this.#pins.get(program) ?? 0) - 1;
    if (left > 0) this.#pins.set(program, left);
    else this.#pins.delete(program);
  }

  /** Releases programs, unless they are pinned, so that their kernels are compiled anew. */
  drop(programs: readonly unknown[]): void {
    for (const [key, { program }] of this.#entries) {
      if (!programs.includes(program) || this.#pins.has(program)) continue;
      this.#entries.delete(key);
      this.#backend.release(program);
    }
  }

  /** The backend frees the programs as it is disposed. */
  close(): void {
    this.#closed = true;
  }

  #compile(missing: readonly [key: string, kernel: Kernel][]): void {
    const backend = this.#backend;
    try {
      const together = backend.compileTogether?.(missing.map(([, kernel]) => kernel));
      missing.forEach(([key, kernel], index) => {
        this.compilations++;
        this.#add(key, together === undefined ? backend.compile(kernel) : together[index]);
      });
    } catch (error) {
      throw asUpsweepError(error, "compile");
    }
  }

  async #addLater(key: string, kernel: Kernel): Promise<void> {
    if (this.#backend.compileAsync === undefined) return this.#compile([[key, kernel]]);
    this.compilations++;
    const program = await this.#backend.compileAsync(kernel).catch((error: unknown) => {
      if (!this.#closed) throw asUpsweepError(error, "compile");
    });
    if (this.#closed) return;
    // A call may have needed the kernel meanwhile.
    if (this.#entries.has(key)) this.#backend.release(program);
    else this.#add(key, program);
  }

  #add(key: string, program: unknown): void {
    if (this.#entries.size - this.#pins.size >= CAPACITY) this.#evict();
    this.#entries.set(key, { program, lastUse: this.#clock++ });
  }

  #evict(): void {
    const unpinned = [...this.#entries].filter(([, { program }]) => !this.#pins.has(program));
    const [key, { program }] = unpinned.reduce((a, b) => (b[1].lastUse < a[1].lastUse ? b : a));
    this.#entries.delete(key);
    this.#backend.release(program);
  }
}
