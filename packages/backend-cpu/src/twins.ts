// The IR carries floats as bits, and JavaScript converts between the two only through memory. So a word that
// may come from float arithmetic lives as a twin: a number, and a word that holds the bits whenever the number
// is NaN. Every other number converts exactly, so moved bits never change.
import { isConstant, walk, type Block, type Operand, type Register, type Statement } from "@upsweep/ir";
import { offer, type Line } from "./lines.ts";
import { bitsFromFloat, floatFromBits, givesFloat, spellings, takesFloats } from "./semantics.ts";

/** What part of its number a word is: all of an f32, or half of an f64. */
export type TwinKind = "float" | "low" | "high";

/** Expressions for the two parts of a twin. */
export interface Twin {
  readonly number: string;
  readonly nanBits: string;
}

/** The bits of the NaN that arithmetic gives. */
export const QUIET_NAN: Readonly<Record<TwinKind, string>> = { float: "0x7fc00000", low: "0", high: "0x7ff80000" };

const extractors = { float: bitsFromFloat, low: spellings.lowBits, high: spellings.highBits };

/** Spells an operand in the form that the IR gives it: bits, a bool or an f64. */
export function plain(operand: Operand): string {
  return isConstant(operand) ? literal(operand.value | 0) : `v${operand.id}`;
}

/** Spells a word as the number that its f32 bits stand for. */
export function asFloat(operand: Operand): string {
  if (!isConstant(operand)) return `f${operand.id}`;
  return literal(new DataView(Uint32Array.of(operand.value).buffer).getFloat32(0, true));
}

function literal(value: number): string {
  return value < 0 || Object.is(value, -0) ? `(-${-value})` : String(value);
}

/** Defines a register from its plain form. */
export function definePlain(result: Register, expression: string): Line[] {
  return [offer(plain(result), expression), offer(asFloat(result), floatFromBits(plain(result)))];
}

/** The kind of twin that a statement's own arithmetic makes. */
export function kindMadeBy({ operation }: Extract<Statement, { kind: "compute" }>): TwinKind | undefined {
  if (givesFloat(operation)) return "float";
  return operation === "lowBits" ? "low" : operation === "highBits" ? "high" : undefined;
}

/** The registers and variables of a kernel that live as twins. */
export class Twins {
  readonly #kinds = new Map<number, TwinKind>();
  #hasLooseSums = false;

  constructor(body: Block) {
    const spread = (target: Register, sources: readonly Operand[]): void => {
      const kind = this.kindOf(target) ?? sources.map((source) => this.kindOf(source)).find(Boolean);
      if (kind !== undefined) this.#kinds.set(target.id, kind);
    };
    const visit = (statement: Statement): void => {
      if (statement.kind === "get") spread(statement.result, [statement.variable]);
      if (statement.kind === "set" || statement.kind === "declare") spread(statement.variable, [statement.value]);
      if (statement.kind !== "compute") return;
      if (statement.operation === "select") spread(statement.result, statement.args);
      this.#hasLooseSums ||= statement.loose === true;
      const made = kindMadeBy(statement);
      if (made !== undefined) this.#kinds.set(statement.result.id, made);
    };
    // A variable that is read as a float takes its number straight from the load that sets it.
    const variables = new Map<number, Register>();
    walk(body, (statement) => {
      if (statement.kind === "get") variables.set(statement.result.id, statement.variable);
      if (statement.kind !== "compute" || !takesFloats(statement.operation)) return;
      for (const operand of statement.args) {
        const variable = isConstant(operand) ? undefined : variables.get(operand.id);
        if (variable !== undefined) this.#kinds.set(variable.id, "float");
      }
    });
    for (let known = -1; known < this.#kinds.size; walk(body, visit)) known = this.#kinds.size;
  }

  kindOf(operand: Operand): TwinKind | undefined {
    return isConstant(operand) ? undefined : this.#kinds.get(operand.id);
  }

  /** Spells a word as an f32. The number of a loose sum is a double until it is stored, or used in some other way. */
  rounded(operand: Operand): string {
    return this.#hasLooseSums && this.kindOf(operand) === "float"
      ? `Math.fround(${asFloat(operand)})`
      : asFloat(operand);
  }

  /** Spells any word as a twin of the given kind. Half of an f64 has no number by itself. */
  spell(operand: Operand, kind: TwinKind): Twin {
    const isTwin = !isConstant(operand) && this.kindOf(operand) === kind;
    return {
      number: kind === "float" ? asFloat(operand) : isTwin ? `d${operand.id}` : "NaN",
      nanBits: isTwin ? `n${operand.id}` : plain(operand),
    };
  }

  /** Spells a word's bits without its plain form, so that only the branch which needs them converts. */
  bits(operand: Operand): string {
    const kind = this.kindOf(operand);
    if (kind === undefined) return plain(operand);
    const { number, nanBits } = this.spell(operand, kind);
    return `(${number} === ${number} ? ${extractors[kind](number)} : ${nanBits})`;
  }

  /** Defines a register from a twin. */
  define(result: Register, kind: TwinKind, value: Twin): Line[] {
    const { number, nanBits } = this.spell(result, kind);
    const [bits, float] = [offer(plain(result), this.bits(result)), floatFromBits(plain(result))];
    const parts = [offer(number, value.number), offer(nanBits, value.nanBits), bits];
    return kind === "float" ? parts : [...parts, offer(asFloat(result), float)];
  }

  /** The numbers of the twins that a loop carries from one round to the next. */
  carriedBy(body: Block): string[] {
    const declared = new Set<number>();
    const numbers = new Set<string>();
    walk(body, (statement) => {
      if (statement.kind === "declare") declared.add(statement.variable.id);
      if (statement.kind !== "set" || declared.has(statement.variable.id)) return;
      const kind = this.kindOf(statement.variable);
      if (kind !== undefined) numbers.add(this.spell(statement.variable, kind).number);
    });
    return [...numbers];
  }

  /** If two words may be the halves of one number: that number, and the test that they are. */
  joined(low: Operand, high: Operand): { readonly number: string; readonly test: string } | undefined {
    if (this.kindOf(low) !== "low" || this.kindOf(high) !== "high") return undefined;
    const { number } = this.spell(high, "high");
    // The two zeros pass as equal, rightly: their low words are the same.
    return { number, test: `${this.spell(low, "low").number} === ${number}` };
  }
}
