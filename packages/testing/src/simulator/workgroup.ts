// The registers and memory of a workgroup in flight. Once it ends, another of the same launch may reuse them.
import { itemAt, type UpsweepError } from "@upsweep/core";
import { workgroupWords, type Memory } from "@upsweep/ir";
import { History, type Phase } from "./history.ts";
import { kernelError } from "./limits.ts";
import { WRITTEN, type Launch, type Program, type Threads } from "./program.ts";
import { Taints } from "./unwritten.ts";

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
  /** Which workgroups used each word of a writable buffer. */
  readonly launchHistory: History | undefined;
  /** For each word: `written`, or minus the origin of a tainted value. Anything else means unwritten. */
  readonly states: Int32Array;
  /** Differs among workgroup arrays, so that what one leaves in reused words is unwritten to the next. */
  readonly written: number;
}

/** What the workgroups of one launch share. */
export class Grid {
  readonly program: Program;
  readonly launch: Launch;
  readonly histories: readonly (History | undefined)[];
  readonly launchHistories: readonly (History | undefined)[];
  #phases = 0;

  constructor(program: Program, launch: Launch) {
    this.program = program;
    this.launch = launch;
    const histories = (): (History | undefined)[] =>
      program.kernel.bindings.map(({ writable }, index) =>
        writable ? new History(itemAt(launch.buffers, index).words.length) : undefined,
      );
    this.histories = histories();
    this.launchHistories = launch.groups > 1 ? histories() : [];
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
  readonly taints: Taints;
  /** The one phase in which the workgroups of a launch meet. */
  readonly launchPhase: Phase;
  readonly #grid: Grid;
  readonly #arena: Int32Array;
  readonly #arenaStates: Int32Array;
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
    this.#arenaStates = new Int32Array(this.#arena.length);
    this.taints = new Taints(registerCount);
    this.launchPhase = { size: launch.groups, start: 1, writeStart: 1 };
    const shared = { words: this.#arena, history: new History(this.#arena.length) };
    const area = (name: string, length: number, parts: Partial<Area>): Area => ({
      name,
      length,
      words: shared.words,
      history: shared.history,
      offset: 0,
      stride: 0,
      phase: this.#phase,
      launchHistory: undefined,
      states: this.#arenaStates,
      written: WRITTEN,
      ...parts,
    });
    this.#areas = {
      storage: kernel.bindings.map(({ name }, index) => {
        const [{ words }, states] = [itemAt(launch.buffers, index), itemAt(launch.states, index)];
        const [history, launchHistory] = [grid.histories[index], grid.launchHistories[index]];
        return area(name, words.length, { words, states, history, launchHistory, phase: this.#storagePhase });
      }),
      workgroup: kernel.workgroupArrays.map(({ name, offset, length }, index) =>
        area(name, length, { offset, written: WRITTEN + index }),
      ),
      private: kernel.privateArrays.map(({ name, length }) => {
        const [words, states] = [new Int32Array(length * this.size), new Int32Array(length * this.size)];
        return area(name, length, { words, states, history: undefined, stride: length });
      }),
    };
  }

  /** Becomes the workgroup with this index, with garbage in its memory. */
  begin(index: number): void {
    this.index = index;
    this.program.chance.soil(this.#arena);
    this.#arenaStates.fill(0);
    for (const { words, states } of this.#areas.private) {
      this.program.chance.soil(words);
      states.fill(0);
    }
    this.taints.clear();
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
