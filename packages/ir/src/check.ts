// Checks that a kernel is well formed, so that a backend can trust what it compiles.
import { isConstant, type Block, type Kernel, type Operand, type Statement } from "./kernel.ts";
import { signatureOf, type Type } from "./operations.ts";
import { operandsOf, resultsOf } from "./walk.ts";

/** Describes the first fault in a kernel, if it has one. */
export function findFault(kernel: Kernel): string | undefined {
  const visible = new Set<number>();
  const checkBlock = (block: Block, inLoop: boolean): string | undefined => {
    for (const statement of block) {
      const hidden = operandsOf(statement).find((operand) => !isConstant(operand) && !visible.has(operand.id));
      if (hidden !== undefined) return `a ${statement.kind} uses a register outside the block that defines it`;
      if (statement.kind === "break" && !inLoop) return "a break is outside any loop";
      const fault =
        statement.kind === "if"
          ? (checkBlock(statement.body, inLoop) ?? checkBlock(statement.otherwise, inLoop))
          : statement.kind === "loop"
            ? checkBlock(statement.body, true)
            : accessFault(kernel, statement);
      if (fault !== undefined) return fault;
      if (!hasRightTypes(statement)) return `a ${statement.kind} has an operand of the wrong type`;
      for (const { id } of resultsOf(statement)) visible.add(id);
    }
    for (const { id } of block.flatMap(resultsOf)) visible.delete(id);
    return undefined;
  };
  return checkBlock(kernel.body, false);
}

function hasRightTypes(statement: Statement): boolean {
  const all = (operands: readonly Operand[], type: Type): boolean => operands.every((operand) => operand.type === type);
  const operands = operandsOf(statement);
  if (statement.kind === "compute") {
    const { args, result } = signatureOf(statement.operation);
    return (
      statement.result.type === result &&
      args.length === operands.length &&
      operands.every(({ type }, index) => type === args[index])
    );
  }
  if (statement.kind === "if") return all(operands, "bool");
  return all([...operands, ...resultsOf(statement)], "variable" in statement ? statement.variable.type : "u32");
}

function accessFault(kernel: Kernel, statement: Statement): string | undefined {
  if (statement.kind === "argument" && statement.index >= kernel.argumentCount)
    return "a launch argument is not declared";
  if (!("memory" in statement)) return undefined;
  const { space, index } = statement.memory;
  const declared = { storage: kernel.bindings, workgroup: kernel.workgroupArrays, private: kernel.privateArrays }[
    space
  ][index];
  if (declared === undefined) return `a ${space} array is not declared`;
  const { kind } = statement;
  if ("writable" in declared && !declared.writable && kind !== "load")
    return `a ${kind} reaches the read-only ${declared.name}`;
  const width = kind === "load" ? statement.results.length : kind === "store" ? statement.values.length : 1;
  if (width !== 1 && (space !== "storage" || (width !== 2 && width !== 4)))
    return `a ${kind} of ${declared.name} is ${width} words wide`;
  const allowed =
    kind === "narrowStore"
      ? space === "storage"
      : kind === "uniformLoad"
        ? space === "workgroup"
        : kind !== "atomic" || space !== "private";
  return allowed ? undefined : `a ${kind} cannot reach ${space} memory`;
}
