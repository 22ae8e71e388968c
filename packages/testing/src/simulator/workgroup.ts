// The registers and memory of a workgroup in flight. Once it ends, another of the same launch may reuse them.
import { itemAt, type UpsweepError } from "@upsweep/core";
import { workgroupWords, type Memory } from "@upsweep/ir";
import { History, type Phase } from "./history.ts";
import { kernelError } from "./limits.ts";
import type { Launch, Program, Threads } from "./program.ts";

/** One array of a kernel. Thread `t` finds its item `i` at `words[offset + stride * t + i]`. */
export interface Area {
  readonly name: string;
  readonly words: Int32Array;
  readonly offset: number;
  readonly stride: number;
  readonly length: number;
  /** Absent where no race is possible. */
  readonly history: History | undefined;
  readonly phase: Phase;
}

/** What the workgroups of one launch share. */
export class Grid {
  readonly program: Program;
  readonly launch: Launch;
  readonly histories: readonly (History | undefined)[];
  #phases = 0;

  constructor(program: Program, launch: Launch) {
    this.program = program;
    this.launch = launch;
    this.histories = program.kernel.bindings.map(({ writable }, index) =>
      writable ? new History(itemAt(launch.buffers, index).words.length) : undefined,
    );
  }

  /** The start of a phase whose marks no other phase uses. */
  newPhase(): number {
    return ++this.#phases * (this.program.kernel.threads + 1);
  }
}

export class Workgroup {
  index = 0;
  readonly program: Program;
  readonly launch: Launch;
  /** The number of threads. */
  readonly size: number;
  readonly subgroupWidth: number;
  /** The registers. `floats` views the same words; an f64 has the same place in `doubles`. */
  readonly words: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
  readonly #grid: Grid;
  readonly #arena: Int32Array;
  readonly #areas: Readonly<Record<Memory["space"], readonly Area[]>>;
  readonly #phase = { size: 0, start: 0, writeStart: 0 };
  readonly #storagePhase = { size: 0, start: 0, writeStart: 0 };

  constructor(grid: Grid) {
    const { program, launch } = grid;
    const { kernel, settings, registerCount } = program;
    this.#grid = grid;
    this.program = program;
    this.launch = launch;
    this.size = this.#phase.size = this.#storagePhase.size = kernel.threads;
    this.subgroupWidth = settings.subgroupWidth ?? 1;
    this.words = new Int32Array(registerCount);
    this.floats = new Float32Array(this.words.buffer);
    this.doubles = new Float64Array(settings.capabilities.float64 ? registerCount : 0);
    for (const [value, column] of program.constants) this.words.fill(value, column, column + this.size);

    this.#arena = new Int32Array(workgroupWords(kernel));
    const shared = { words: this.#arena, history: new History(this.#arena.length) };
    const area = (name: string, length: number, parts: Partial<Area>): Area => ({
      name,
      length,
      words: shared.words,
      history: shared.history,
      offset: 0,
      stride: 0,
      phase: this.#phase,
      ...parts,
    });
    this.#areas = {
      storage: kernel.bindings.map(({ name }, index) => {
        const { words } = itemAt(launch.buffers, index);
        return area(name, words.length, { words, history: grid.histories[index], phase: this.#storagePhase });
      }),
      workgroup: kernel.workgroupArrays.map(({ name, offset, length }) => area(name, length, { offset })),
      private: kernel.privateArrays.map(({ name, length }) =>
        area(name, length, { words: new Int32Array(length * this.size), history: undefined, stride: length }),
      ),
    };
  }

  /** Becomes the workgroup with this index, with garbage in its memory. */
  begin(index: number): void {
    this.index = index;
    this.program.chance.soil(this.#arena);
    for (const { words } of this.#areas.private) this.program.chance.soil(words);
    this.#startPhase(true);
  }

  area({ space, index }: Memory): Area {
    return itemAt(this.#areas[space], index);
  }

  passBarrier(threads: Threads, storage: boolean): void {
    if (threads.length < this.size) {
      throw this.fault(`reaches a barrier with only ${threads.length} of its ${this.size} threads`, itemAt(threads, 0));
    }
    this.#startPhase(storage);
  }

  /** The error for something that a thread did. `complaint` continues a sentence about the kernel. */
  fault(complaint: string, thread: number): UpsweepError {
    const place = `workgroup ${this.index}, thread ${this.program.localIndices[thread]}`;
    return kernelError("device-lost", this.program.kernel, `${complaint} (${place})`);
  }

  #startPhase(storage: boolean): void {
    const start = this.#grid.newPhase();
    this.#phase.start = this.#phase.writeStart = this.#storagePhase.start = start;
    if (storage) this.#storagePhase.writeStart = start;
  }
}
