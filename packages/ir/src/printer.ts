// Prints the statements of a kernel for any language with C's braces. A dialect spells out the rest.
import { isConstant, type Block, type Operand, type Register, type Statement } from "./kernel.ts";
import type { Operation } from "./operations.ts";

/** The statements whose spelling differs in every language. */
export type TargetStatement = Extract<
  Statement,
  { kind: "load" | "store" | "narrowStore" | "atomic" | "uniformLoad" | "barrier" }
>;

/** Gives the expression for an operation from its printed operands, which are names or literals. */
export type Spelling = (...args: string[]) => string;

/** How one language spells what `printBlock` prints. */
export interface Dialect {
  /** The text before the brace of an endless loop. */
  readonly loop: string;
  operand(operand: Operand): string;
  /** A whole statement that defines an immutable register. */
  define(result: Register, expression: string): string;
  /** A whole statement that defines a variable. */
  declare(variable: Register, expression: string): string;
  argument(index: number): string;
  operation(operation: Operation, args: readonly Operand[], loose?: boolean): string;
  /** Whole statements, one a line. */
  statement(statement: TargetStatement): readonly string[];
}

/** How WGSL and C both print a register or a constant. */
export function printOperand(operand: Operand): string {
  if (!isConstant(operand)) return `v${operand.id}`;
  if (operand.type === "bool") return String(operand.value !== 0);
  return operand.value < 4096 ? `${operand.value}u` : `0x${operand.value.toString(16)}u`;
}

/** Spells an operator between two operands. */
export function infix(symbol: string): Spelling {
  return (a, b) => `${a} ${symbol} ${b}`;
}

/** Spells a function call. */
export function call(name: string): Spelling {
  return (...args) => `${name}(${args.join(", ")})`;
}

/** The operations that WGSL and C spell alike. */
export function commonSpellings() {
  return {
    add: infix("+"),
    sub: infix("-"),
    mul: infix("*"),
    div: infix("/"),
    rem: infix("%"),
    min: call("min"),
    max: call("max"),
    and: infix("&"),
    or: infix("|"),
    xor: infix("^"),
    shl: infix("<<"),
    shr: infix(">>"),
    eq: infix("=="),
    ne: infix("!="),
    lt: infix("<"),
    le: infix("<="),
    both: infix("&"),
    either: infix("|"),
    not: (a: string) => `!${a}`,
  } satisfies Partial<Record<Operation, Spelling>>;
}

/** A safe identifier made from free text. A distinct `prefix` keeps it apart from others and from keywords. */
export function identifier(prefix: string, name: string): string {
  return [prefix, ...(name.slice(0, 40).match(/[A-Za-z0-9]+/g) ?? [])].join("_");
}

/** The lines of a block, each indented by `indent`. */
export function printBlock(block: Block, dialect: Dialect, indent = "  "): string[] {
  const nested = (inner: Block): string[] => printBlock(inner, dialect);
  const print = (statement: Statement): readonly string[] => {
    switch (statement.kind) {
      case "compute":
        return [
          dialect.define(statement.result, dialect.operation(statement.operation, statement.args, statement.loose)),
        ];
      case "argument":
        return [dialect.define(statement.result, dialect.argument(statement.index))];
      case "declare":
        return [dialect.declare(statement.variable, dialect.operand(statement.value))];
      case "get":
        return [dialect.define(statement.result, dialect.operand(statement.variable))];
      case "set":
        return [`${dialect.operand(statement.variable)} = ${dialect.operand(statement.value)};`];
      case "if": {
        const otherwise = statement.otherwise.length > 0 ? ["} else {", ...nested(statement.otherwise)] : [];
        return [`if (${dialect.operand(statement.condition)}) {`, ...nested(statement.body), ...otherwise, "}"];
      }
      case "loop":
        return [`${dialect.loop} {`, ...nested(statement.body), "}"];
      case "break":
        return ["break;"];
      case "load":
      case "store":
      case "narrowStore":
      case "atomic":
      case "uniformLoad":
      case "barrier":
        return dialect.statement(statement);
    }
  };
  return block.flatMap(print).map((line) => indent + line);
}
