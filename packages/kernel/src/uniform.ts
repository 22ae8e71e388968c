// Numbers that a callback reads as launch arguments, so that changing them compiles nothing.
import { describeValue, encodeWords, itemAt, UpsweepError, type ScalarName, type ScalarType } from "@upsweep/core";
import { fromBits } from "./arithmetic/bits.ts";
import { readArgument } from "./site.ts";
import { currentTrace } from "./trace.ts";
import type { Value } from "./value.ts";

/** What a uniform holds. */
export type UniformScalar = number | bigint | boolean;

const MAX_ITEMS = 64;

/** A value that a callback uses as it would a JavaScript number. Each call or replay takes its current value. */
export class Uniform {
  #value: UniformScalar;

  constructor(value: UniformScalar) {
    this.#value = checkScalar(value);
  }

  /** What the next call or replay takes. */
  get value(): UniformScalar {
    return this.#value;
  }

  /** Changes the value for later calls and replays. Work that is queued keeps the old one. */
  set(value: UniformScalar): void {
    this.#value = checkScalar(value);
  }

  /** The uniform as a device value, for where no other operand gives it a type. */
  as<Name extends ScalarName>(dtype: ScalarType<Name>): Value<Name> {
    const { site } = currentTrace();
    if (site === undefined) {
      throw new UpsweepError(
        "argument",
        "A kernel's body cannot capture a uniform. Pass the value as one of the kernel's parameters.",
      );
    }
    const words = (): number[] => encodeWords(dtype, this.#value, "The uniform");
    const indices = site.capture((taker) =>
      words().map((bits, at) => {
        const index = taker.argument(bits);
        taker.follow(index, () => itemAt(words(), at));
        return index;
      }),
    );
    return fromBits(dtype, indices.map(readArgument));
  }

  [Symbol.toPrimitive](): never {
    throw new UpsweepError(
      "argument",
      "A uniform was used with a JavaScript operator. Pass it to a method, as in x.mul(scale), or read its .value.",
    );
  }
}

/** A short list of uniforms that are set together. */
export class UniformArray {
  readonly #items: readonly Uniform[];

  constructor(values: ArrayLike<UniformScalar>) {
    if (values.length > MAX_ITEMS) {
      throw new UpsweepError(
        "limit",
        `uniform: ${values.length} items are past the limit of ${MAX_ITEMS}. Upload them and read them with at().`,
      );
    }
    this.#items = Array.from(values, (value) => new Uniform(value));
  }

  /** The number of items, which is fixed. */
  get length(): number {
    return this.#items.length;
  }

  /** The item at an index that is known while tracing. */
  at(index: number): Uniform {
    const item = Number.isInteger(index) ? this.#items.at(index) : undefined;
    if (item !== undefined) return item;
    throw new UpsweepError(
      "argument",
      `uniform: the index must be a JavaScript integer below ${this.length}, not ${describeValue(index)}.`,
    );
  }

  /** Changes every item for later calls and replays. */
  set(values: ArrayLike<UniformScalar>): void {
    if (values.length !== this.length) {
      throw new UpsweepError("shape", `uniform: set needs ${this.length} items, not ${describeValue(values.length)}.`);
    }
    Array.from(values, checkScalar).forEach((value, index) => this.at(index).set(value));
  }
}

/** A number, or up to 64 of them, that a callback can use and that can change without compiling again. */
export function uniform(value: UniformScalar): Uniform;
export function uniform(values: ArrayLike<UniformScalar>): UniformArray;
export function uniform(value: UniformScalar | ArrayLike<UniformScalar>): Uniform | UniformArray {
  return isList(value) ? new UniformArray(value) : new Uniform(value);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function checkScalar(value: unknown): UniformScalar {
  if (typeof value === "number" || typeof value === "bigint" || typeof value === "boolean") return value;
  throw new UpsweepError(
    "argument",
    `uniform: pass a number, bigint or boolean, or an array of them, not ${describeValue(value)}.`,
  );
}
