// Lines of a graph file, and the numbers in them.

/** A line that is not blank. The first of a file has the number 1. */
export interface Line {
  readonly number: number;
  readonly text: string;
  /** A tab at the start may follow an empty field. */
  readonly untrimmed: string;
}

/** Stops reading, with a message that shows the line. */
export function fail({ number, text }: Line, problem: string): never {
  throw new Error(`Line ${number}, ${JSON.stringify(text.slice(0, 60))}: ${problem}`);
}

/** Whether a line holds only a remark. */
export const isComment = ({ text }: Line): boolean => /^"?(#|%|\/\/)/.test(text);

/** A vertex or a size. */
export function wholeNumber(line: Line, role: string, field = ""): number {
  // Not 1.000, which may mean a thousand.
  if (/^\+?\d+(\.00?)?$/.test(field) && Number.isSafeInteger(Number(field))) return Number(field);
  return fail(line, `${role} must be a whole number from 0 to 2^53 - 1, in plain digits, not "${field}".`);
}

/** The weight of an edge. */
export function weightOf(line: Line, field = "", point: "." | "," = "."): number {
  const text = point === "," && field.includes(".") ? "" : field.replace(point, ".");
  const weight = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  if (weight >= 0 && weight < Infinity) return weight;
  const rule = weight < 0 ? "0 or more" : `a finite number written like 1234${point}5`;
  return fail(line, `the weight must be ${rule}, not "${field}". To ignore weights, pass --unweighted.`);
}
