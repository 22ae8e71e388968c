// Functions that generated code calls. WGSL never evaluates a call to one at compile time, where NaN, infinity
// and overflow are errors.
import type { Operation } from "@upsweep/ir";

/**
 * A zero that the compiler cannot see, which hides each float result from the next operation. Otherwise it may fuse or
 * regroup them differently in each kernel, and the passes of a sort would disagree about a computed key.
 */
export const HIDDEN_ZERO = "hiddenZero";

const floatA = "bitcast<f32>(a)";
const floatB = "bitcast<f32>(b)";

function unary(expression: string): string {
  return `(a: u32) -> u32 { return ${expression}; }`;
}

function binaryFloat(symbol: string): string {
  return `(a: u32, b: u32) -> u32 { return bitcast<u32>(${floatA} ${symbol} ${floatB}) ^ ${HIDDEN_ZERO}; }`;
}

function unaryFloat(name: string): string {
  return unary(`bitcast<u32>(${name}(${floatA})) ^ ${HIDDEN_ZERO}`);
}

function definitions() {
  return {
    atRunTime: unary("a"),
    addF32: binaryFloat("+"),
    addLoosely: `(a: u32, b: u32) -> u32 { return bitcast<u32>(${floatA} + ${floatB}); }`,
    subF32: binaryFloat("-"),
    mulF32: binaryFloat("*"),
    divF32: binaryFloat("/"),
    sqrtF32: unaryFloat("sqrt"),
    expF32: unaryFloat("exp"),
    logF32: unaryFloat("log"),
    floorF32: unaryFloat("floor"),
    f32FromU32: unary("bitcast<u32>(f32(a))"),
    f32FromI32: unary("bitcast<u32>(f32(bitcast<i32>(a)))"),
    u32FromF32: unary(`u32(${floatA})`),
    mulHigh: `(a: u32, b: u32) -> u32 {
  let low = (a & 0xffffu) * (b & 0xffffu);
  let middle = (a >> 16u) * (b & 0xffffu) + (low >> 16u);
  let crossed = (a & 0xffffu) * (b >> 16u) + (middle & 0xffffu);
  return (a >> 16u) * (b >> 16u) + (middle >> 16u) + (crossed >> 16u);
}`,
  } satisfies Partial<Record<Operation | "atRunTime" | "addLoosely", string>>;
}

/** An operation that is a function of the same name, a loose `addF32`, or `atRunTime`, which gives back its argument. */
export type HelperName = keyof ReturnType<typeof definitions>;

/** The helper functions that one kernel has called so far. */
export class Helpers {
  readonly #definitions = definitions();
  readonly #used = new Set<HelperName>();

  has(operation: string): operation is HelperName {
    return Object.hasOwn(this.#definitions, operation);
  }

  call(name: HelperName, ...args: string[]): string {
    this.#used.add(name);
    return `${name}(${args.join(", ")})`;
  }

  get needHiddenZero(): boolean {
    return [...this.#used].some((name) => this.#definitions[name].includes(HIDDEN_ZERO));
  }

  declarations(): string[] {
    const functions = [...this.#used].map((name) => `fn ${name}${this.#definitions[name]}`);
    return this.needHiddenZero ? [`var<private> ${HIDDEN_ZERO}: u32;`, ...functions] : functions;
  }
}
