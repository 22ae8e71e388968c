// Gives each value a column of the registers. Columns are reused, which keeps a long kernel in the cache.
import { isConstant, operandsOf, resultsOf, type Block, type Operand, type Statement } from "@upsweep/ir";
import type { Column } from "./program.ts";

export class Columns {
  /** The length of all columns together. */
  length = 0;
  readonly constants = new Map<number, Column>();
  readonly #threads: number;
  readonly #registers = new Map<number, Column>();
  readonly #lastUses: ReadonlyMap<number, Statement>;
  readonly #dying = new Map<Statement, Column[]>();
  readonly #free: Column[] = [];

  constructor(body: Block, threads: number) {
    this.#threads = threads;
    this.#lastUses = findLastUses(body);
  }

  /** An operand's column. Ask in the order of the statements. */
  readonly of = (operand: Operand): Column => {
    if (isConstant(operand)) {
      const column = this.constants.get(operand.value) ?? this.#grow();
      this.constants.set(operand.value, column);
      return column;
    }
    const known = this.#registers.get(operand.id);
    if (known !== undefined) return known;
    const column = this.#free.pop() ?? this.#grow();
    this.#registers.set(operand.id, column);
    const lastUse = this.#lastUses.get(operand.id);
    if (lastUse !== undefined) this.#dying.set(lastUse, [...(this.#dying.get(lastUse) ?? []), column]);
    return column;
  };

  /** Frees the columns that nothing after this statement reads. */
  leave(statement: Statement): void {
    this.#free.push(...(this.#dying.get(statement) ?? []));
  }

  #grow(): Column {
    this.length += this.#threads;
    return this.length - this.#threads;
  }
}

/** A value that a loop takes from outside is in use until that loop ends. */
function findLastUses(body: Block): Map<number, Statement> {
  const lastUses = new Map<number, Statement>();
  const depths = new Map<number, number>();
  const visit = (block: Block, loops: readonly Statement[]): void => {
    for (const statement of block) {
      const results = resultsOf(statement);
      for (const { id } of results) depths.set(id, loops.length);
      for (const operand of [...results, ...operandsOf(statement)]) {
        if (!isConstant(operand)) lastUses.set(operand.id, loops[depths.get(operand.id) ?? 0] ?? statement);
      }
      if (statement.kind === "loop") visit(statement.body, [...loops, statement]);
      if (statement.kind === "if") visit([...statement.body, ...statement.otherwise], loops);
    }
  };
  visit(body, []);
  return lastUses;
}
