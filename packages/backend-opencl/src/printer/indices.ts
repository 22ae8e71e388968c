// Prints indices with their constant part outside the wrapping arithmetic. A compiler may not move it there itself,
// and once it is there a thread's accesses share one address, with the constants in the instructions.
import { isConstant, printOperand, walk, type Kernel, type Memory, type Operand, type Statement } from "@upsweep/ir";
import type { UseHelper } from "./helpers.ts";
import type { OpenClTarget } from "./target.ts";

/** A word as an expression, which may be empty, plus a constant. The expression may be below zero by that much. */
interface Sum {
  readonly rest: string;
  readonly constant: number;
}

/** No array's words come this near to 2^32, so adding it to an index does not wrap. */
const BIAS = 2 ** 20;
const MOST_DEPTH = 6;

/** Gives the function that prints the word at an index of one of a kernel's arrays. */
export function wordPrinter(
  kernel: Kernel,
  target: OpenClTarget,
  use: UseHelper,
): (array: string, memory: Memory, index: Operand) => string {
  const definitions = new Map<number, Extract<Statement, { kind: "compute" }>>();
  const split = (operand: Operand, depth = 0): Sum => {
    if (isConstant(operand)) return { rest: "", constant: operand.value };
    const whole = { rest: printOperand(operand), constant: 0 };
    const { operation, args: [first, second] = [] } = definitions.get(operand.id) ?? {};
    if (first === undefined || second === undefined || depth === MOST_DEPTH) return whole;
    let sum = whole;
    if (operation === "add") {
      const [a, b] = [split(first, depth + 1), split(second, depth + 1)];
      sum = { rest: [a.rest, b.rest].filter((term) => term !== "").join(" + "), constant: a.constant + b.constant };
    } else if (operation === "mul" && isConstant(second)) {
      const { rest, constant } = split(first, depth + 1);
      if (rest !== "") sum = { rest: `(${rest}) * ${printOperand(second)}`, constant: constant * second.value };
    }
    return sum.constant > 0 && sum.constant < BIAS && sum.rest !== "" ? sum : whole;
  };

  const constantsByRest = new Map<string, Set<number>>();
  walk(kernel.body, (statement) => {
    if (statement.kind === "compute") definitions.set(statement.result.id, statement);
    if (!("memory" in statement)) return;
    const { rest, constant } = split(statement.index);
    constantsByRest.set(rest, (constantsByRest.get(rest) ?? new Set<number>()).add(constant));
  });

  return (array, { space }, index) => {
    const { rest, constant } = split(index);
    const isSplit = rest !== "" && constant !== 0;
    if (isSplit && space === "workgroup") return `${array}[as_int(${rest}) + ${constant}]`;
    if (isSplit && space === "storage" && target.ptx === true && constantsByRest.get(rest)?.size !== 1) {
      const address = `(__global char *)${array} + ${use("opaque_bytes")}(${rest} + ${BIAS}u)`;
      return `((__global uint *)(${address}))[${constant - BIAS}]`;
    }
    return `${array}[${printOperand(index)}]`;
  };
}
