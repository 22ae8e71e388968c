// Prints loads, stores, atomics and barriers.
import { itemAt } from "@upsweep/core";
import {
  isConstant,
  printOperand,
  type Atomic,
  type Load,
  type Memory,
  type Operand,
  type Register,
  type Store,
  type TargetStatement,
  type UniformLoad,
} from "@upsweep/ir";
import type { Helpers } from "./helpers.ts";
import { lacking } from "./operations.ts";
import { elementType, type Place } from "./place.ts";

/** What the statements of one kernel refer to. */
export interface Surroundings {
  readonly places: Record<Memory["space"], readonly Place[]>;
  readonly relay: string | undefined;
  readonly helpers: Helpers;
}

/** A statement's words in the WGSL array that holds them. `word` counts from the statement's index. */
interface Reach {
  readonly place: Place;
  element(word: number): string;
  word(word: number): string;
}

/** The statement that defines an immutable register. */
export function define(result: Register, expression: string): string {
  return `let ${printOperand(result)} = ${expression};`;
}

/** The lines of one statement. */
export function printStatement(statement: TargetStatement, surroundings: Surroundings): string[] {
  if (statement.kind === "barrier") return [...(statement.storage ? ["storageBarrier();"] : []), "workgroupBarrier();"];
  const reach = reachOf(statement.memory, statement.index, surroundings);
  switch (statement.kind) {
    case "load":
      return printLoad(statement, reach);
    case "store":
      return printStore(statement, reach);
    case "atomic":
      return [printAtomic(statement, reach.word(0))];
    case "uniformLoad":
      return printUniformLoad(statement, reach.word(0), reach.place.atomic ? surroundings.relay : undefined);
    case "narrowStore":
      throw lacking("8- or 16-bit stores", "narrowStores");
  }
}

function reachOf(memory: Memory, index: Operand, { places, helpers }: Surroundings): Reach {
  const place = itemAt(places[memory.space], memory.index);
  const { name, width, offset, length } = place;
  // A constant index past the end is a compile error, even in a branch that never runs.
  const first =
    isConstant(index) && index.value >= length ? helpers.call("atRunTime", printOperand(index)) : printOperand(index);
  const plus = (term: string, amount: number): string => (amount === 0 ? term : `${term} + ${amount}u`);
  const element = (word: number): string =>
    `${name}[${plus(width === 1 ? first : `(${first} >> ${Math.log2(width)}u)`, offset + Math.floor(word / width))}]`;
  return {
    place,
    element,
    word: (word) => (width === 1 ? element(word) : `${element(word)}[${plus(`(${first} & ${width - 1}u)`, word)}]`),
  };
}

function printLoad({ results }: Load, reach: Reach): string[] {
  const { atomic, width } = reach.place;
  if (width === 1 || results.length < width)
    return results.map((result, word) =>
      define(result, atomic ? `atomicLoad(&${reach.word(word)})` : reach.word(word)),
    );
  return vectorsOf(results, width).flatMap((registers, position) => {
    const vector = `vector${itemAt(registers, 0).id}`;
    return [
      `let ${vector} = ${reach.element(position * width)};`,
      ...registers.map((result, component) => define(result, `${vector}.${"xyzw".charAt(component)}`)),
    ];
  });
}

function printStore({ values }: Store, reach: Reach): string[] {
  const { atomic, width } = reach.place;
  const words = values.map(printOperand);
  if (atomic) return words.map((value, word) => `atomicStore(&${reach.word(word)}, ${value});`);
  if (width === 1 || words.length < width) return words.map((value, word) => `${reach.word(word)} = ${value};`);
  return vectorsOf(words, width).map(
    (components, position) =>
      `${reach.element(position * width)} = ${elementType(reach.place)}(${components.join(", ")});`,
  );
}

function vectorsOf<T>(words: readonly T[], width: number): T[][] {
  return Array.from({ length: words.length / width }, (_, index) => words.slice(index * width, (index + 1) * width));
}

function printAtomic({ operation, value, result }: Atomic, word: string): string {
  const name = `atomic${operation.charAt(0).toUpperCase()}${operation.slice(1)}`;
  const expression = `${name}(&${word}${value === undefined ? "" : `, ${printOperand(value)}`})`;
  if (result !== undefined) return define(result, expression);
  return operation === "store" ? `${expression};` : `_ = ${expression};`;
}

function printUniformLoad({ result }: UniformLoad, word: string, relay: string | undefined): string[] {
  const load = define(result, `workgroupUniformLoad(&${relay ?? word})`);
  if (relay === undefined) return [load];
  return ["workgroupBarrier();", `if (localIndex == 0u) { ${relay} = atomicLoad(&${word}); }`, load];
}
