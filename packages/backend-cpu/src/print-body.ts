// Prints a kernel's statements. The IR's shared printer does not fit, as a value here may have several names.
import { itemAt, UpsweepError } from "@upsweep/core";
import type { Block, Operand, Statement } from "@upsweep/ir";
import { offer, type Line } from "./lines.ts";
import { pairName, printAtomic, printLoad, printNarrowStore, printStore } from "./print-memory.ts";
import { isThreadOperation, spellings, takesFloats } from "./semantics.ts";
import { asFloat, definePlain, kindMadeBy, plain, QUIET_NAN, Twins } from "./twins.ts";

const ROUNDS_PER_ENTRY = 4096;

/** The lines of a body that has no f64 variables. `barrier` is what a barrier becomes. */
export function printBody(body: Block, barrier: readonly Line[]): Line[] {
  const twins = new Twins(body);
  const loadedPairs = new Set<string>();
  let depth = 0;

  const spellDouble = (low: Operand, high: Operand): string => {
    const pair = pairName(low, high);
    if (pair !== undefined && loadedPairs.has(pair)) return pair;
    const fromBits = spellings.f64FromBits(twins.bits(low), twins.bits(high));
    const double = twins.joined(low, high);
    return double === undefined ? fromBits : `${double.test} ? ${double.number} : ${fromBits}`;
  };

  const printCompute = (statement: Extract<Statement, { kind: "compute" }>): Line[] => {
    const { operation, args, result } = statement;
    if (!isThreadOperation(operation)) {
      const message = `The CPU backend has no subgroups, which ${operation} needs. Check capabilities.subgroups first.`;
      throw new UpsweepError("unsupported", message);
    }
    if (operation === "f64FromBits") return [offer(plain(result), spellDouble(itemAt(args, 0), itemAt(args, 1)))];
    const expression =
      statement.loose === true
        ? args.map(asFloat).join(" + ")
        : spellings[operation](...args.map(takesFloats(operation) ? (arg) => twins.rounded(arg) : plain));
    const kind = twins.kindOf(result);
    if (kind === undefined) return definePlain(result, expression);
    const first = plain(itemAt(args, 0));
    if (kindMadeBy(statement) !== undefined) {
      return twins.define(result, kind, { number: kind === "float" ? expression : first, nanBits: QUIET_NAN[kind] });
    }
    const [chosen, other] = [twins.spell(itemAt(args, 1), kind), twins.spell(itemAt(args, 2), kind)];
    return twins.define(result, kind, {
      number: `${first} ? ${chosen.number} : ${other.number}`,
      nanBits: `${first} ? ${chosen.nanBits} : ${other.nanBits}`,
    });
  };

  // When V8 optimises a loop that is already running, it does not know the types of the loop's variables, and
  // boxes floats in every round. Entering the loop afresh now and then, with the types spelled out, cures that.
  const printLoop = (inner: Block): Line[] => {
    const opening = `loop${++depth}: for (;;) {`;
    const lines = inner.flatMap(print);
    depth--;
    const retyped = twins.carriedBy(inner).map((number) => offer(number, `+${number}`, ""));
    if (retyped.length === 0) return [opening, ...lines, "}"];
    return [opening, ...retyped, `for (let round = 0; round < ${ROUNDS_PER_ENTRY}; round++) {`, ...lines, "}", "}"];
  };

  const print = (statement: Statement): readonly Line[] => {
    switch (statement.kind) {
      case "compute":
        return printCompute(statement);
      case "argument":
        return definePlain(statement.result, `args[${statement.index}] | 0`);
      case "declare":
      case "set": {
        const { variable, value } = statement;
        const keyword = statement.kind === "declare" ? "let " : "";
        const kind = twins.kindOf(variable);
        if (kind === undefined) return [`${keyword}${plain(variable)} = ${plain(value)};`];
        const [target, source] = [twins.spell(variable, kind), twins.spell(value, kind)];
        return [offer(target.number, source.number, keyword), offer(target.nanBits, source.nanBits, keyword)];
      }
      case "get": {
        const { result, variable } = statement;
        const kind = twins.kindOf(variable);
        // The `| 0` tells V8 the type, for the same reason that `printLoop` has.
        if (kind === undefined) return definePlain(result, `${plain(variable)} | 0`);
        return twins.define(result, kind, twins.spell(variable, kind));
      }
      case "load":
        return printLoad(statement, loadedPairs);
      case "uniformLoad":
        return [...barrier, ...printLoad({ ...statement, results: [statement.result] }, loadedPairs), ...barrier];
      case "store":
        return printStore(statement, twins);
      case "narrowStore":
        return printNarrowStore(statement);
      case "atomic":
        return printAtomic(statement);
      case "barrier":
        return barrier;
      case "if": {
        const opening = [`if (${plain(statement.condition)}) {`, ...statement.body.flatMap(print)];
        const otherwise = statement.otherwise.flatMap(print);
        return [...opening, ...(otherwise.length > 0 ? ["} else {", ...otherwise] : []), "}"];
      }
      case "loop":
        return printLoop(statement.body);
      case "break":
        return [`break loop${depth};`];
    }
  };
  return body.flatMap(print);
}
