// Questions about statements that checks, printers and the builder all ask.
import type { Block, Operand, Register, Statement } from "./kernel.ts";

/** Visits every statement, each before those nested in it. */
export function walk(block: Block, visit: (statement: Statement) => void): void {
  for (const statement of block) {
    visit(statement);
    if (statement.kind === "if" || statement.kind === "loop") walk(statement.body, visit);
    if (statement.kind === "if") walk(statement.otherwise, visit);
  }
}

/** The operands and variables that a statement itself refers to. */
export function operandsOf(statement: Statement): readonly Operand[] {
  switch (statement.kind) {
    case "compute":
      return statement.args;
    case "declare":
      return [statement.value];
    case "get":
      return [statement.variable];
    case "set":
      return [statement.variable, statement.value];
    case "load":
    case "uniformLoad":
      return [statement.index];
    case "store":
      return [statement.index, ...statement.values];
    case "narrowStore":
    case "atomic":
      return statement.value === undefined ? [statement.index] : [statement.index, statement.value];
    case "if":
      return [statement.condition];
    case "argument":
    case "barrier":
    case "loop":
    case "break":
      return [];
  }
}

/** The registers and variables that a statement defines. */
export function resultsOf(statement: Statement): readonly Register[] {
  if (statement.kind === "load") return statement.results;
  if (statement.kind === "declare") return [statement.variable];
  return "result" in statement && statement.result !== undefined ? [statement.result] : [];
}
