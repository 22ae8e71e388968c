// Settles operations on constants while tracing, so that generic code specialises without leaving clutter.
import { itemAt } from "@upsweep/core";
import { isConstant, signatureOf, type Constant, type Operand, type Operation } from "@upsweep/ir";

const evaluators: Partial<Record<Operation, (a: number, b: number) => number | boolean>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: Math.imul,
  div: (a, b) => a / b,
  rem: (a, b) => a % b,
  min: Math.min,
  max: Math.max,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shl: (a, b) => a << b,
  shr: (a, b) => a >>> b,
  shrSigned: (a, b) => a >> b,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  ltSigned: (a, b) => (a | 0) < (b | 0),
  leSigned: (a, b) => (a | 0) <= (b | 0),
  not: (a) => a === 0,
};

/** The constant that leaves the other operand as it is, and the one that makes it irrelevant. */
const identities: Partial<Record<Operation, { neutral: number; absorbing?: number; symmetric: boolean }>> = {
  add: { neutral: 0, symmetric: true },
  sub: { neutral: 0, symmetric: false },
  mul: { neutral: 1, absorbing: 0, symmetric: true },
  div: { neutral: 1, symmetric: false },
  and: { neutral: 0xffffffff, absorbing: 0, symmetric: true },
  or: { neutral: 0, absorbing: 0xffffffff, symmetric: true },
  xor: { neutral: 0, symmetric: true },
  shl: { neutral: 0, symmetric: false },
  shr: { neutral: 0, symmetric: false },
  shrSigned: { neutral: 0, symmetric: false },
  both: { neutral: 1, absorbing: 0, symmetric: true },
  either: { neutral: 0, absorbing: 1, symmetric: true },
};

export function constantOperand(value: number | boolean, type: Constant["type"] = "u32"): Constant {
  return { type, value: Number(value) >>> 0 };
}

/** The result where it is known, else the operands to record. */
export function fold(operation: Operation, operands: Operand[]): Operand | Operand[] {
  const [first, given] = operands;
  if (first === undefined) return operands;
  if (operation === "select") return isConstant(first) ? itemAt(operands, first.value === 0 ? 2 : 1) : operands;

  const isShift = operation === "shl" || operation === "shr" || operation === "shrSigned";
  const second = isShift && given !== undefined && isConstant(given) ? constantOperand(given.value % 32) : given;
  const evaluate = evaluators[operation];
  if (evaluate !== undefined && isConstant(first) && (second === undefined || isConstant(second))) {
    return constantOperand(
      evaluate(first.value, second?.value ?? 0),
      signatureOf(operation).result === "bool" ? "bool" : "u32",
    );
  }
  const identity = identities[operation];
  if (identity === undefined || second === undefined) return operands;
  const [other, known] = identity.symmetric && isConstant(first) ? [second, first] : [first, second];
  if (isConstant(known) && known.value === identity.neutral) return other;
  if (isConstant(known) && known.value === identity.absorbing) return known;
  return [first, second];
}
