// Prints accesses to memory. Floats go through float views wherever that cannot change their bits.
import { itemAt } from "@upsweep/core";
import { isConstant, type Atomic, type Load, type Memory, type NarrowStore, type Operand } from "@upsweep/ir";
import type { Store } from "@upsweep/ir";
import type { CpuBuffer } from "./buffer.ts";
import { offer, type Line } from "./lines.ts";
import { spellAtomic } from "./semantics.ts";
import { asFloat, definePlain, plain, type Twins } from "./twins.ts";

/** The name of one view of an array. */
export function viewName({ space, index }: Memory, view: keyof CpuBuffer): string {
  return `${space}${index}_${view}`;
}

/** The name under which a wide load offers two neighbouring words as an f64. */
export function pairName(low: Operand, high: Operand): string | undefined {
  return isConstant(low) || isConstant(high) ? undefined : `d${low.id}_${high.id}`;
}

function element({ memory, index }: Pick<Load, "memory" | "index">, view: keyof CpuBuffer, word = 0): string {
  const position = word === 0 ? plain(index) : `(${plain(index)} + ${word}) | 0`;
  return `${viewName(memory, view)}[${view === "doubles" ? `(${position}) >> 1` : position}]`;
}

/** Prints a load, and adds the names of the pairs that it offers to `pairs`. */
export function printLoad(load: Pick<Load, "memory" | "index" | "results">, pairs: Set<string>): Line[] {
  return load.results.flatMap((result, word) => {
    const forms = [
      offer(plain(result), element(load, "words", word)),
      offer(asFloat(result), element(load, "floats", word)),
    ];
    const pair = word % 2 === 1 ? pairName(itemAt(load.results, word - 1), result) : undefined;
    if (pair === undefined) return forms;
    pairs.add(pair);
    return [...forms, offer(pair, element(load, "doubles", word - 1))];
  });
}

/** Prints a store. */
export function printStore(store: Store, twins: Twins): Line[] {
  const storeWord = (word: number, bits: (value: Operand) => string): string => {
    const value = itemAt(store.values, word);
    const target = element(store, "words", word);
    if (twins.kindOf(value) !== "float") return `${target} = ${bits(value)};`;
    const { number, nanBits } = twins.spell(value, "float");
    return `if (${number} === ${number}) ${element(store, "floats", word)} = ${number}; else ${target} = ${nanBits};`;
  };
  if (store.values.length === 1) return [storeWord(0, plain)];
  return store.values.flatMap((low, word) => {
    if (word % 2 === 1) return [];
    const double = twins.joined(low, itemAt(store.values, word + 1));
    if (double === undefined) return [storeWord(word, plain), storeWord(word + 1, plain)];
    const halves = [word, word + 1].map((half) => storeWord(half, (value) => twins.bits(value)));
    return [`if (${double.test}) ${element(store, "doubles", word)} = ${double.number}; else {`, ...halves, "}"];
  });
}

/** Prints an 8- or 16-bit store. Its index, unlike a word's, may pass 2^31. */
export function printNarrowStore({ memory, index, value, bits }: NarrowStore): Line[] {
  return [`${viewName(memory, bits === 8 ? "bytes" : "halves")}[${plain(index)} >>> 0] = ${plain(value)};`];
}

/** Prints an atomic as plain accesses, since no other thread runs meanwhile. */
export function printAtomic(atomic: Atomic): Line[] {
  const { operation, result, value } = atomic;
  const word = element(atomic, "words");
  const previous = result === undefined ? word : plain(result);
  const read = result === undefined ? [] : definePlain(result, word);
  return value === undefined ? read : [...read, `${word} = ${spellAtomic(operation, previous, plain(value))};`];
}
