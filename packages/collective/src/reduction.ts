// Turns an operator, an accumulator type and their options into what a scanning or reducing kernel needs.
import {
  checkDType,
  checkOptions,
  describeValue,
  encodeWords,
  UpsweepError,
  wordCount,
  type Call,
  type DType,
} from "@upsweep/core";
import { addLoosely, parameter, select, word, type Item, type Parameter, type U32 } from "@upsweep/kernel";
import { traceCallback } from "./callback.ts";
import { accumulatorOf, isStock, stockIdentity, type StockOperator } from "./operator.ts";
import { canCast, castItem, mapScalars, registerCount, scalarsOf, toItem, unpack, type Raw } from "./record-values.ts";

/** An associative operation on device items. */
export interface Semigroup<T extends Item> {
  combine(earlier: T, later: T): T;
  /** Whether operands may be reordered, which changes at most the rounding. */
  readonly commutative: boolean;
}

/** An operator inside a kernel. Its items have the accumulator's type. */
export interface Reducer extends Semigroup<Item> {
  /** Makes an accumulator of the input item at an index. */
  lift(input: Raw, index: U32): Item;
}

/** An operator as a call has resolved it. */
export interface Reduction {
  /** The accumulator's and the result's type. */
  readonly dtype: DType;
  /** The registers that an accumulator takes. */
  readonly stateWords: number;
  /** A host item, where the operator has an identity. */
  readonly identity: unknown;
  /** How many buffers the operator reads by itself. */
  readonly bufferCount: number;
  /** About how many statements one use of the operator takes. */
  readonly cost: number;
  readonly reducer: Parameter<Reducer>;
}

/** The options that decide what an operator is given: the accumulator's type, and whether NaN counts. */
export interface ReductionOptions {
  readonly dtype?: DType | undefined;
  readonly skipNaN?: boolean | undefined;
}

const MAX_ACCUMULATOR_BYTES = 256;

/** Resolves an operator for items of type `input`. A user's function is traced here. */
export function resolveReduction(call: Call, operator: unknown, input: DType, options: ReductionOptions): Reduction {
  if (options.dtype !== undefined) checkDType(options.dtype, `${call.name}: the option dtype`);
  const dtype = options.dtype ?? (isStock(operator) ? accumulatorOf(input, operator.accumulation) : input);
  if (!canCast(input, dtype)) {
    throw new UpsweepError(
      "dtype",
      `${call.name}: ${input.name} cannot accumulate in ${dtype.name}. Pass a dtype with the same fields.`,
    );
  }
  if (dtype.bytes > MAX_ACCUMULATOR_BYTES) {
    throw new UpsweepError(
      "limit",
      `${call.name}: an operator's items take at most ${MAX_ACCUMULATOR_BYTES} bytes, and these take ${dtype.bytes}. Use a record of fewer fields.`,
    );
  }
  const skipNaN = options.skipNaN === true;
  return isStock(operator)
    ? stockReduction(call, operator, input, dtype, skipNaN)
    : customReduction(call, operator, input, dtype, skipNaN);
}

function stockReduction(call: Call, operator: StockOperator, input: DType, dtype: DType, skipNaN: boolean): Reduction {
  const identity = stockIdentity(call.name, operator, dtype);
  const { method, accumulation } = operator;
  const hasScalar = (type: DType, test: (scalar: DType) => boolean): boolean =>
    type.kind === "record" ? type.members.some((member) => hasScalar(member.dtype, test)) : test(type);
  const picksFloat = (method === "min" || method === "max") && hasScalar(dtype, ({ kind }) => kind === "float");
  const emulated =
    (method === "add" || method === "mul") &&
    !call.capabilities.float64 &&
    hasScalar(dtype, ({ name }) => name === "f64");
  const reducer = parameter((site): (() => Reducer) => {
    for (const choice of [operator.name, input.name, dtype.name, skipNaN]) site.vary(choice);
    return () => ({
      // Which zero or NaN comes out of min and max depends on the order.
      commutative: !picksFloat,
      combine: (earlier, later) =>
        mapScalars(dtype, [earlier, later], (_, a, b) => (method === "add" ? addLoosely(a, b) : a[method](b))),
      lift: (raw) =>
        mapScalars(
          dtype,
          [unpack(input, raw), unpack(dtype, encodeWords(dtype, identity, "The identity").map(word))],
          (scalar, value, neutral) => {
            const lifted = (accumulation === "logical" ? value.ne(0) : value).cast(scalar);
            return skipNaN ? select(value.isNaN(), neutral, lifted) : lifted;
          },
        ),
    });
  });
  return {
    dtype,
    stateWords: registerCount(dtype),
    identity,
    bufferCount: 0,
    cost: wordCount(dtype) * (emulated ? 100 : picksFloat ? 16 : 2),
    reducer,
  };
}

function customReduction(call: Call, operator: unknown, input: DType, dtype: DType, skipNaN: boolean): Reduction {
  const { combine, identity, commutative } = customParts(call, operator);
  if (skipNaN && identity === undefined) {
    throw new UpsweepError(
      "argument",
      `${call.name}: skipNaN needs an operator with an identity. Pass { combine, identity } as the operator.`,
    );
  }
  const traced = traceCallback(call, "the operator", combine, [dtype, dtype], (returned) =>
    toItem(dtype, returned, `${call.name}: the operator's result`),
  );
  const skipped = skipNaN ? encodeWords(dtype, identity, `${call.name}: the identity`) : undefined;
  const reducer = parameter((site): (() => Reducer) => {
    for (const choice of [input.name, commutative === true, skipped?.join()]) site.vary(choice);
    const bound = traced.bind(site);
    return () => ({
      commutative: commutative === true,
      combine: bound(),
      lift(raw) {
        const item = unpack(input, raw);
        const lifted = castItem(item, dtype);
        if (skipped === undefined) return lifted;
        const hasNaN = scalarsOf(item)
          .map((value) => value.isNaN())
          .reduce((a, b) => a.or(b));
        return select(hasNaN, unpack(dtype, skipped.map(word)), lifted);
      },
    });
  });
  return {
    dtype,
    stateWords: registerCount(dtype),
    identity,
    bufferCount: traced.bufferCount,
    cost: traced.size,
    reducer,
  };
}

function customParts(call: Call, operator: unknown): { combine?: unknown; identity?: unknown; commutative?: unknown } {
  if (typeof operator === "function") return { combine: operator };
  if (typeof operator !== "object" || operator === null || !("combine" in operator)) {
    throw new UpsweepError(
      "argument",
      `${call.name}: the operator must be a stock one such as sum, a function (a, b) => ..., or { combine, identity }, not ${describeValue(operator)}.`,
    );
  }
  checkOptions<object>(`${call.name}: the operator`, operator, {
    combine: "function",
    identity: "any",
    commutative: "boolean",
  });
  return operator;
}
