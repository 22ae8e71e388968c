// Finds barriers that only some threads of a workgroup might reach. It refuses at least what WGSL's analysis does.
import { isConstant, type Block, type Kernel, type Statement } from "./kernel.ts";
import type { Operation } from "./operations.ts";
import { operandsOf, resultsOf } from "./walk.ts";

const PER_THREAD: ReadonlySet<Operation> = new Set(["localIndex", "lane", "subgroupIndex", "shuffle", "ballot"]);

/**
 * The first barrier or uniform load that is under a condition, or in a loop with an exit, that may differ among
 * threads. A variable or private array that has once been given such a value counts as differing from then on.
 */
export function findDivergentBarrier({ body, bindings }: Pick<Kernel, "body" | "bindings">): Statement | undefined {
  /** Registers and variables by id, and private arrays by the complement of their index. */
  const varying = new Set<number>();
  let found: Statement | undefined;

  const isSource = (statement: Statement): boolean => {
    if (statement.kind === "compute") return PER_THREAD.has(statement.operation);
    if (statement.kind !== "load") return statement.kind === "atomic";
    const { space, index } = statement.memory;
    return space === "private" ? varying.has(~index) : space === "workgroup" || bindings[index]?.writable === true;
  };

  /** Gives whether some threads may have left the enclosing loop while others have not. */
  const visit = (block: Block, enteredApart: boolean): boolean => {
    let parted = false;
    for (const statement of block) {
      const varies =
        enteredApart ||
        parted ||
        isSource(statement) ||
        operandsOf(statement).some((operand) => !isConstant(operand) && varying.has(operand.id));
      if (statement.kind === "if") {
        const branches: boolean[] = [visit(statement.body, varies), visit(statement.otherwise, varies)];
        parted ||= branches.includes(true);
      } else if (statement.kind === "loop") visitLoop(statement.body, varies);
      else if (!varies) continue;
      else if (statement.kind === "break") parted = true;
      else if (statement.kind === "barrier" || statement.kind === "uniformLoad") found ??= statement;
      else if (statement.kind === "set") varying.add(statement.variable.id);
      else if (statement.kind === "store" && statement.memory.space === "private") varying.add(~statement.memory.index);
      else for (const { id } of resultsOf(statement)) varying.add(id);
    }
    return parted;
  };

  const visitLoop = (block: Block, enteredApart: boolean): void => {
    const known = varying.size;
    const parted = visit(block, enteredApart);
    if (!enteredApart && (parted || varying.size > known)) visitLoop(block, parted);
  };

  visit(body, false);
  return found;
}
