// Arrays of words in any of the three kinds of memory.
import { itemAt, u32 } from "@upsweep/core";
import type { AtomicOperation, Memory } from "@upsweep/ir";
import { currentTrace } from "./trace.ts";
import { Value, word, type Index, type U32 } from "./value.ts";

/** Words of storage, workgroup or private memory. An index out of range is the kernel's bug. */
export class Words {
  readonly #memory: Memory;
  readonly #start: U32;

  constructor(memory: Memory, start: Index = 0) {
    this.#memory = memory;
    this.#start = word(start);
  }

  /** The words from `start` on. */
  from(start: Index): Words {
    return new Words(this.#memory, this.#start.add(start));
  }

  /** The word at an index. */
  load(index: Index): U32 {
    return itemAt(this.loadWide(index, 1), 0);
  }

  /** One access to 1, 2 or 4 words of storage, whose place in the buffer is a multiple of their number. */
  loadWide(index: Index, width: number): U32[] {
    const trace = currentTrace();
    const at = this.#start.add(index).operand;
    const results = Array.from({ length: width }, () => trace.register("u32"));
    trace.emit({ kind: "load", results, memory: this.#memory, index: at });
    return results.map((result) => new Value(u32, [result]));
  }

  /** Says that a word of storage will be loaded soon, perhaps by another workgroup. */
  prefetch(index: Index): void {
    const trace = currentTrace();
    const at = this.#start.add(index).operand;
    trace.emit({ kind: "load", prefetch: true, results: [trace.register("u32")], memory: this.#memory, index: at });
  }

  /** Replaces the word at an index. */
  store(index: Index, value: Index): void {
    this.storeWide(index, [word(value)]);
  }

  /** See {@link loadWide}. `ownsQuad` promises that no other thread touches the aligned four words around these. */
  storeWide(index: Index, words: readonly U32[], ownsQuad = false): void {
    const values = words.map(({ operand }) => operand);
    currentTrace().emit({
      kind: "store",
      memory: this.#memory,
      index: this.#start.add(index).operand,
      values,
      ownsQuad,
    });
  }

  /** Changes one 8- or 16-bit unit of storage, while other threads may change its neighbours. */
  storeNarrow(index: U32, value: U32, bits: 8 | 16): void {
    const trace = currentTrace();
    const perWord = 32 / bits;
    if (trace.capabilities.narrowStores) {
      return trace.emit({
        kind: "narrowStore",
        memory: this.#memory,
        index: this.#start.mul(perWord).add(index).operand,
        value: value.operand,
        bits,
      });
    }
    const shift = index.and(perWord - 1).mul(bits);
    const at = index.shr(Math.log2(perWord));
    this.atomic(
      "and",
      at,
      word(2 ** bits - 1)
        .shl(shift)
        .not(),
    );
    this.atomic("or", at, value.and(2 ** bits - 1).shl(shift));
  }

  /** A relaxed atomic, which orders nothing at other addresses. Gives the word's previous value. */
  atomic(operation: Exclude<AtomicOperation, "load" | "store">, index: Index, value: Index): U32 {
    return this.#atomic(operation, index, word(value));
  }

  /** Reads a word that other threads may be changing. It orders no other access. */
  atomicLoad(index: Index): U32 {
    return this.#atomic("load", index, undefined);
  }

  /** Replaces a word that other threads may be reading. It orders no other access. */
  atomicStore(index: Index, value: Index): void {
    const at = this.#start.add(index).operand;
    currentTrace().emit({
      kind: "atomic",
      operation: "store",
      memory: this.#memory,
      index: at,
      value: word(value).operand,
      result: undefined,
    });
  }

  /** Every thread loads one workgroup word between two barriers. The result may decide whether a barrier runs. */
  loadUniform(index: number): U32 {
    const trace = currentTrace();
    const at = this.#start.add(index).operand;
    const result = trace.register("u32");
    trace.emit({ kind: "uniformLoad", result, memory: this.#memory, index: at });
    return new Value(u32, [result]);
  }

  #atomic(operation: AtomicOperation, index: Index, value: U32 | undefined): U32 {
    const trace = currentTrace();
    const at = this.#start.add(index).operand;
    const result = trace.register("u32");
    trace.emit({ kind: "atomic", operation, memory: this.#memory, index: at, value: value?.operand, result });
    return new Value(u32, [result]);
  }
}
