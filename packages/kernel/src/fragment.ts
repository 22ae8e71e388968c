// A user's callback, traced by itself. Its IR is the key of the kernels that use it, and is copied into them,
// so a callback runs once a call and what it closed over is never stale.
import { bool, itemAt, UpsweepError, type Call } from "@upsweep/core";
import { isConstant, type Block, type Memory, type Operand, type Register, type Statement } from "@upsweep/ir";
import { Flow } from "./flow.ts";
import { mapValues, valuesOf, type Item } from "./item.ts";
import { CallbackSite, Parameter, type Site } from "./site.ts";
import { compute, currentTrace, Trace } from "./trace.ts";
import { Value } from "./value.ts";

const operandsIn = (item: Item): Operand[] => valuesOf(item).flatMap(({ operands }) => operands);

/** A traced callback, which a kernel's body receives as a function. */
export class Fragment<Args extends readonly Item[], Result extends Item> extends Parameter<(...args: Args) => Result> {
  /** What the callback returned. Only its form and types mean anything outside the callback. */
  readonly result: Result;
  readonly #site: CallbackSite;
  readonly #inputs: readonly Operand[];
  readonly #body: Block;
  readonly #key: string;

  /** Traces `body` on values with the form and types of `like`. `role` names the callback in errors. */
  constructor(call: Call, role: string, like: () => Args, body: (args: Args, k: Flow, site: CallbackSite) => Result) {
    super();
    this.#site = new CallbackSite(call);
    const trace = new Trace(call.capabilities, this.#site);
    const args = mapValues(trace.run(like), ({ dtype }) => {
      const registers = Array.from({ length: dtype.bytes === 8 ? 2 : 1 }, () =>
        trace.register(dtype === bool ? "bool" : "u32"),
      );
      return new Value(dtype, registers);
    });
    this.#inputs = operandsIn(args);
    this.result = trace.run(() => body(args, new Flow(trace), this.#site));
    const outputs = operandsIn(this.result);
    for (const operand of outputs) trace.use(operand);
    if (trace.unusedConditions.size > 0) {
      throw new UpsweepError(
        "argument",
        `${call.name}: ${role} makes a comparison that it never uses, as happens when &&, !, ?: or if meets a device value. Use .and(), .or(), .not() and select(). Tracing cannot see every such use, a || b among them: the lint rule strict-boolean-expressions can.`,
      );
    }
    this.#body = trace.block;
    this.#key = JSON.stringify([
      this.#inputs.length,
      this.#body,
      outputs,
      valuesOf(this.result).map(({ dtype }) => dtype.name),
    ]);
  }

  /** How many buffers the callback captured. */
  get bufferCount(): number {
    return new Set(this.#site.bindings.map(({ storage }) => storage)).size;
  }

  /** The number of statements in the callback, as a measure of how much code each use of it adds. */
  get size(): number {
    return this.#body.length;
  }

  /** Adds the callback's IR to the launch's key, and its arrays and uniforms to the launch. */
  bind(site: Site): () => (...args: Args) => Result {
    site.vary(this.#key);
    site.vary(this.#site.key);
    const taken = this.#site.takenFor(site.call);
    const buffers = taken.bindings.map(({ name, storage, writable }) => site.buffer(name, storage, writable));
    const args = taken.args.map((bits) => site.argument(bits));
    for (const { index, current } of taken.uniforms ?? []) site.follow(itemAt(args, index), current);
    return () =>
      (...given) => {
        const operands = operandsIn(given);
        const renamed = new Map(this.#inputs.map((input, index) => [input, itemAt(operands, index)]));
        const copier = new Copier(renamed, buffers, args);
        copier.copy(this.#body);
        return mapValues(
          this.result,
          ({ dtype, operands: results }) =>
            new Value(
              dtype,
              results.map((result) => copier.operand(result)),
            ),
        );
      };
  }
}

/** Copies statements into the current trace, with its registers, bindings and arguments. */
class Copier {
  readonly #trace = currentTrace();
  readonly #renamed: Map<Operand, Operand>;
  readonly #buffers: readonly number[];
  readonly #args: readonly number[];

  constructor(renamed: Map<Operand, Operand>, buffers: readonly number[], args: readonly number[]) {
    this.#renamed = renamed;
    this.#buffers = buffers;
    this.#args = args;
  }

  operand(operand: Operand): Operand {
    return this.#renamed.get(operand) ?? operand;
  }

  copy(block: Block): void {
    for (const statement of block) {
      if (statement.kind !== "compute") this.#trace.emit(this.#renameIn(statement));
      else
        this.#renamed.set(
          statement.result,
          compute(statement.operation, ...statement.args.map((arg) => this.operand(arg))),
        );
    }
  }

  #register(register: Register): Register {
    const known = this.#renamed.get(register);
    if (known !== undefined && !isConstant(known)) return known;
    const fresh = this.#trace.register(register.type);
    this.#renamed.set(register, fresh);
    return fresh;
  }

  #place({ memory, index }: { memory: Memory; index: Operand }): { memory: Memory; index: Operand } {
    return { memory: { ...memory, index: itemAt(this.#buffers, memory.index) }, index: this.operand(index) };
  }

  #renameIn(statement: Exclude<Statement, { kind: "compute" }>): Statement {
    const nested = (block: Block): Block => this.#trace.nested(() => this.copy(block));
    switch (statement.kind) {
      case "argument":
        return { ...statement, result: this.#register(statement.result), index: itemAt(this.#args, statement.index) };
      case "declare":
      case "set":
        return { ...statement, variable: this.#register(statement.variable), value: this.operand(statement.value) };
      case "get":
        return { ...statement, variable: this.#register(statement.variable), result: this.#register(statement.result) };
      case "load":
        return {
          ...statement,
          ...this.#place(statement),
          results: statement.results.map((result) => this.#register(result)),
        };
      case "store":
        return {
          ...statement,
          ...this.#place(statement),
          values: statement.values.map((value) => this.operand(value)),
        };
      case "narrowStore":
        return { ...statement, ...this.#place(statement), value: this.operand(statement.value) };
      case "atomic": {
        const { value, result } = statement;
        return {
          ...statement,
          ...this.#place(statement),
          value: value && this.operand(value),
          result: result && this.#register(result),
        };
      }
      case "if":
        return {
          ...statement,
          condition: this.operand(statement.condition),
          body: nested(statement.body),
          otherwise: nested(statement.otherwise),
        };
      case "loop":
        return { ...statement, body: nested(statement.body) };
      // A callback has no builder, so of these it can only record a break.
      case "break":
      case "barrier":
      case "uniformLoad":
        return { ...statement };
    }
  }
}
