// What a kernel's body can do beyond control flow: know its place, and share memory within the workgroup.
import { describeValue, u32, UpsweepError } from "@upsweep/core";
import type { PrivateArray, Statement, WorkgroupArray } from "@upsweep/ir";
import { apply } from "./arithmetic/bits.ts";
import { Flow } from "./flow.ts";
import { orderThreads, type Subgroup } from "./subgroup.ts";
import type { Trace } from "./trace.ts";
import type { U32 } from "./value.ts";
import { Words } from "./words.ts";

/** The `k` of a kernel's body. */
export class Builder extends Flow {
  /** The threads in a workgroup. */
  readonly threads: number;
  /** This thread's place in its workgroup. */
  readonly thread: U32;
  /** Absent where the device has no subgroups, or the thread count does not fill them. */
  readonly subgroup: Subgroup | undefined;
  /** This workgroup's place in the launch. */
  readonly group = apply(u32, "groupIndex");
  /** The number of workgroups in the launch. */
  readonly groupCount = apply(u32, "groupCount");
  /** The arrays that `shared` has made so far. */
  readonly workgroupArrays: WorkgroupArray[] = [];
  /** The arrays that `private` has made so far. */
  readonly privateArrays: PrivateArray[] = [];
  #wordsInUse = 0;

  constructor(trace: Trace, threads: number) {
    super(trace);
    this.threads = threads;
    ({ thread: this.thread, subgroup: this.subgroup } = orderThreads(trace.capabilities, threads));
  }

  /** The words of workgroup memory that are not in use at this point. */
  get freeWords(): number {
    return Math.floor(this.capabilities.workgroupBytes / 4) - this.#wordsInUse;
  }

  /** Words that the workgroup shares, with any contents, until the enclosing `phase` ends. */
  shared(name: string, length: number): Words {
    const array = { name, offset: this.#wordsInUse, length: checkLength("shared", length) };
    this.workgroupArrays.push(array);
    this.#wordsInUse += length;
    if (this.freeWords < 0) this.trace.origins.set(array, new Error());
    return new Words({ space: "workgroup", index: this.workgroupArrays.length - 1 });
  }

  /** Words of this thread alone, with any contents, for indices that are known only on the device. */
  private(name: string, length: number): Words {
    this.privateArrays.push({ name, length: checkLength("private", length) });
    return new Words({ space: "private", index: this.privateArrays.length - 1 });
  }

  /** Runs `body`, then frees the shared words that it took, behind a barrier. Every thread must call it. */
  phase<Result>(body: () => Result): Result {
    const before = this.#wordsInUse;
    const result = body();
    if (this.#wordsInUse > before) this.barrier();
    this.#wordsInUse = before;
    return result;
  }

  /** Waits for every thread of the workgroup, and makes their shared words, or with `storage` all words, visible. */
  barrier({ storage = false } = {}): void {
    const last = this.trace.block.findLast(concernsBarriers);
    const redundant = !storage && (last?.kind === "barrier" || last?.kind === "uniformLoad");
    if (this.threads > 1 && !redundant) this.trace.emit({ kind: "barrier", storage });
  }
}

function checkLength(method: string, length: number): number {
  if (Number.isInteger(length) && length >= 0) return length;
  throw new UpsweepError(
    "argument",
    `k.${method}: pass a name, then a whole JavaScript number of words, not ${describeValue(length)}.`,
  );
}

function concernsBarriers(statement: Statement): boolean {
  if (statement.kind === "if")
    return statement.body.some(concernsBarriers) || statement.otherwise.some(concernsBarriers);
  if (statement.kind === "loop") return true;
  return statement.kind === "barrier" || ("memory" in statement && statement.memory.space === "workgroup");
}
