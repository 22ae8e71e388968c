// Control flow and variables on the device.
import { bool, itemAt, type Capabilities } from "@upsweep/core";
import { isConstant, type Register, type Statement } from "@upsweep/ir";
import { constantOperand } from "./fold.ts";
import { conform, mapValues, valuesOf, type Item, type ItemLike } from "./item.ts";
import type { Trace } from "./trace.ts";
import { toCondition, Value, word, type Bool, type Index, type U32 } from "./value.ts";

/** An item that can be assigned, to carry it out of a branch or around a loop. */
export class Variable<T extends Item> {
  readonly #trace: Trace;
  readonly #cells: T;

  constructor(trace: Trace, initial: T) {
    this.#trace = trace;
    this.#cells = mapValues(initial, ({ dtype, operands }) => {
      const cells = operands.map((value) => {
        const variable = trace.register(value.type);
        trace.emit({ kind: "declare", variable, value });
        return variable;
      });
      return new Value(dtype, cells);
    });
  }

  /** The item that it holds at this point. */
  get(): T {
    return mapValues(this.#cells, (cell) => {
      const results = registersOf(cell).map((variable) => {
        const result = this.#trace.register(variable.type);
        this.#trace.emit({ kind: "get", result, variable });
        return result;
      });
      return new Value(cell.dtype, results);
    });
  }

  /** Replaces the item with one of the same type. */
  set(item: T | ItemLike<T>): void {
    const values = valuesOf(conform(this.#cells, item, "The variable's new value")).flatMap(({ operands }) => operands);
    registersOf(this.#cells).forEach((variable, index) =>
      this.#trace.emit({ kind: "set", variable, value: itemAt(values, index) }),
    );
  }
}

function registersOf(item: Item): Register[] {
  return valuesOf(item).flatMap(({ operands }) => operands.filter((operand) => "id" in operand));
}

/** What any traced code can do. JavaScript's own `if` and `for` act while tracing; these act on the device. */
export class Flow {
  /** What the device can do, to specialise on while tracing. */
  readonly capabilities: Capabilities;
  protected readonly trace: Trace;

  constructor(trace: Trace) {
    this.trace = trace;
    this.capabilities = trace.capabilities;
  }

  /** Runs `body` on the device where the condition holds, and else `otherwise`. Both are traced. */
  if(condition: Bool, body: () => void, otherwise: () => void = () => {}): void {
    const { operand } = toCondition(condition, "The condition");
    if (isConstant(operand)) return operand.value === 0 ? otherwise() : body();
    this.trace.emit({
      kind: "if",
      condition: operand,
      body: this.trace.nested(body),
      otherwise: this.trace.nested(otherwise),
    });
  }

  /** Like `select`, but runs only the branch that is taken. */
  choose<T extends Item>(condition: Bool, then: () => T, otherwise: () => T): T {
    if (isConstant(condition.operand)) return condition.operand.value === 0 ? otherwise() : then();
    // The result's form is known only inside the first branch, but its variable is declared before that.
    const before = this.trace.block;
    const declared: Variable<T>[] = [];
    const assign = (item: T): void => {
      if (declared.length === 0) {
        const inner: Statement[] = this.trace.block;
        this.trace.block = before;
        const zeros = mapValues(
          item,
          ({ dtype, operands }) =>
            new Value(
              dtype,
              operands.map(() => constantOperand(0, dtype === bool ? "bool" : "u32")),
            ),
        );
        declared.push(this.variable(zeros));
        this.trace.block = inner;
      }
      itemAt(declared, 0).set(item);
    };
    this.if(
      condition,
      () => assign(then()),
      () => assign(otherwise()),
    );
    return itemAt(declared, 0).get();
  }

  /** Repeats `body` until it breaks. */
  loop(body: () => void): void {
    this.trace.emit({ kind: "loop", body: this.trace.nested(body) });
  }

  /** Leaves the innermost loop. */
  break(): void {
    this.trace.emit({ kind: "break" });
  }

  /** Leaves the innermost loop if the condition holds. */
  breakIf(condition: Bool): void {
    this.if(condition, () => this.break());
  }

  /** Runs `body` for `begin`, `begin + step` and so on, while that is below `end`. */
  for(begin: Index, end: Index, body: (index: U32) => void, step: Index = 1): void {
    const counter = this.variable(word(begin));
    this.loop(() => {
      const index = counter.get();
      this.breakIf(index.ge(end));
      body(index);
      counter.set(index.add(step));
    });
  }

  /** An item that can be assigned, to carry values out of branches and loops. */
  variable<T extends Item>(initial: T): Variable<T> {
    return new Variable(this.trace, initial);
  }
}
