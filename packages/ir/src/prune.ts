import type { Block, Statement } from "./kernel.ts";
import { isConstant } from "./kernel.ts";
import { operandsOf, resultsOf, walk } from "./walk.ts";

/**
 * Drops what has no effect, such as the fields of a record that nothing reads. Drivers would too, but they
 * take longer over longer source, and the source is meant to be read.
 */
export function prune(body: Block): Block {
  const sources = new Map<number, Statement[]>();
  const pending: Statement[] = [];
  walk(body, (statement) => {
    if (!isPure(statement) || (statement.kind === "load" && statement.prefetch === true)) pending.push(statement);
    for (const { id } of statement.kind === "set" ? [statement.variable] : resultsOf(statement)) {
      sources.set(id, [...(sources.get(id) ?? []), statement]);
    }
  });

  const live = new Set<Statement>();
  const used = new Set<number>();
  for (let statement = pending.pop(); statement !== undefined; statement = pending.pop()) {
    if (live.has(statement)) continue;
    live.add(statement);
    for (const operand of operandsOf(statement)) {
      if (isConstant(operand) || used.has(operand.id)) continue;
      used.add(operand.id);
      pending.push(...(sources.get(operand.id) ?? []));
    }
  }

  const keep = (block: Block): Block =>
    block.flatMap((statement): Statement[] => {
      if (!live.has(statement)) return [];
      if (statement.kind === "if")
        return [{ ...statement, body: keep(statement.body), otherwise: keep(statement.otherwise) }];
      if (statement.kind === "loop") return [{ ...statement, body: keep(statement.body) }];
      const unusedResult =
        statement.kind === "atomic" && statement.operation !== "load" && !used.has(statement.result?.id ?? -1);
      return [unusedResult ? { ...statement, result: undefined } : statement];
    });
  return keep(body);
}

function isPure({ kind }: Statement): boolean {
  return (
    kind === "compute" ||
    kind === "argument" ||
    kind === "load" ||
    kind === "declare" ||
    kind === "get" ||
    kind === "set"
  );
}
