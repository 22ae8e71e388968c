// Records statements while a kernel or a callback runs, and knows which registers are in scope.
import { UpsweepError, type Capabilities } from "@upsweep/core";
import {
  isConstant,
  operandsOf,
  resultsOf,
  signatureOf,
  type Operand,
  type Operation,
  type Register,
  type Statement,
  type Type,
} from "@upsweep/ir";
import { fold } from "./fold.ts";
import { withOrigins } from "./origin.ts";
import type { CallbackSite } from "./site.ts";

let active: Trace | undefined;

export class Trace {
  readonly capabilities: Capabilities;
  /** Where a callback puts what it captures. A kernel's body has none, since a warm launch does not run it. */
  readonly site: CallbackSite | undefined;
  /** Conditions that the user's code made and nothing has used yet. */
  readonly unusedConditions = new Set<Operand>();
  /** Above zero while a method of a value runs, whose inner conditions are not the user's. */
  methodDepth = 0;
  /** The block that is being recorded. */
  block: Statement[] = [];
  /** Where barriers and workgroup arrays were made, for the faults that show only in the whole kernel. */
  readonly origins = new Map<object | undefined, Error>();
  readonly #visible = new Set<Operand>();
  #nextId = 0;

  constructor(capabilities: Capabilities, site?: CallbackSite) {
    this.capabilities = capabilities;
    this.site = site;
  }

  /** Makes this the trace that values record into while `body` runs. */
  run<Result>(body: () => Result): Result {
    const outer = active;
    active = this;
    try {
      return withOrigins(body);
    } finally {
      active = outer;
    }
  }

  /** A new register, in scope until the current block ends. */
  register(type: Type): Register {
    const register = { id: this.#nextId++, type };
    this.#visible.add(register);
    return register;
  }

  emit(statement: Statement): void {
    for (const operand of operandsOf(statement)) this.use(operand);
    if (statement.kind === "barrier" || statement.kind === "uniformLoad") this.origins.set(statement, new Error());
    this.block.push(statement);
  }

  use(operand: Operand): void {
    if (operand.type === "bool") this.unusedConditions.delete(operand);
    if (isConstant(operand) || this.#visible.has(operand)) return;
    throw new UpsweepError(
      "argument",
      "A device value is used outside the branch, loop or callback that made it. Carry it out in a k.variable, or compute it again.",
    );
  }

  /** Records `body` as a block of its own. */
  nested(body: () => void): Statement[] {
    const outer = this.block;
    const block: Statement[] = (this.block = []);
    try {
      body();
    } finally {
      this.block = outer;
    }
    for (const statement of block) for (const register of resultsOf(statement)) this.#visible.delete(register);
    return block;
  }
}

export function currentTrace(): Trace {
  if (active !== undefined) return active;
  throw new UpsweepError(
    "argument",
    "Device values exist only while a kernel or callback is traced. Use them inside it, and do not await there.",
  );
}

/** Records one operation, unless its result is already known. */
export function compute(operation: Operation, ...operands: Operand[]): Operand {
  const trace = currentTrace();
  for (const operand of operands) trace.use(operand);
  const folded = fold(operation, operands);
  if (!Array.isArray(folded)) return folded;
  const result = trace.register(signatureOf(operation).result);
  trace.block.push({ kind: "compute", result, operation, args: folded });
  return result;
}
