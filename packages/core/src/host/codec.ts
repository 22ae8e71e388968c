// Converts one host item to bytes and back. A value that does not fit its type is refused, never wrapped.
import { wordCount, type DType, type RecordType } from "../dtype/dtype.ts";
import { integerRange, type ScalarType } from "../dtype/scalar.ts";
import { describeValue, UpsweepError } from "../errors.ts";
import { halfBits, halfValue } from "./half.ts";

/** What is wrong with a value, and the fields that lead to it. */
interface Misfit {
  readonly code: "dtype" | "argument";
  readonly path: string;
  readonly problem: string;
}

export interface Codec {
  write(view: DataView, at: number, value: unknown): Misfit | undefined;
  read(view: DataView, at: number): unknown;
}

const codecs = new WeakMap<DType, Codec>();

export function codecOf(dtype: DType): Codec {
  let codec = codecs.get(dtype);
  if (codec === undefined) codecs.set(dtype, (codec = createCodec(dtype)));
  return codec;
}

export function misfitError(role: string, { code, path, problem }: Misfit): UpsweepError {
  return new UpsweepError(code, `${role}${path} ${problem}.`);
}

/** The little-endian words of one item. `role` names the value in errors. */
export function encodeWords(dtype: DType, value: unknown, role: string): number[] {
  const view = wordCount(dtype) <= 2 ? scalarView : new DataView(new ArrayBuffer(dtype.bytes));
  scalarView.setFloat64(0, 0);
  const problem = codecOf(dtype).write(view, 0, value);
  if (problem !== undefined) throw misfitError(role, problem);
  const words: number[] = [];
  for (let at = 0; at < dtype.bytes; at += 4) words.push(view.getUint32(at, true));
  return words;
}

// Every constant in a traced callback passes through here, so small items share one buffer.
const scalarView = new DataView(new ArrayBuffer(8));

function createCodec(dtype: DType): Codec {
  if (dtype.kind === "record") return recordCodec(dtype);
  if (dtype.kind === "bool") return boolCodec;
  if (dtype.kind === "float") return floatCodec(dtype);
  return dtype.bytes === 8 ? wideIntegerCodec(dtype) : integerCodec(dtype);
}

function misfit(value: unknown, expected: string): Misfit {
  const isNumeric = typeof value === "number" || typeof value === "bigint";
  const found = value === undefined ? "missing" : describeValue(value);
  return {
    code: isNumeric || value === undefined ? "argument" : "dtype",
    path: "",
    problem: `is ${found}, but must be ${expected}`,
  };
}

const boolCodec: Codec = {
  write(view, at, value) {
    if (typeof value !== "boolean" && value !== 0 && value !== 1) return misfit(value, "true or false");
    view.setUint8(at, Number(value));
    return undefined;
  },
  read: (view, at) => view.getUint8(at) !== 0,
};

function floatCodec({ name, bytes, fractionBits }: ScalarType): Codec {
  const read = (view: DataView, at: number): number => {
    if (bytes === 2) return halfValue(view.getUint16(at, true), fractionBits);
    return bytes === 4 ? view.getFloat32(at, true) : view.getFloat64(at, true);
  };
  return {
    read,
    write(view, at, value) {
      if (typeof value !== "number") return misfit(value, `a number for ${name}`);
      if (bytes === 2) view.setUint16(at, halfBits(value, fractionBits), true);
      else if (bytes === 4) view.setFloat32(at, value, true);
      else view.setFloat64(at, value, true);
      const overflowed = Math.abs(value) > 65504 && Number.isFinite(value) && !Number.isFinite(read(view, at));
      return overflowed ? misfit(value, `within the range of ${name}`) : undefined;
    },
  };
}

function integerCodec(dtype: ScalarType): Codec {
  const { name, bytes } = dtype;
  const [least = 0, greatest = 0] = integerRange(dtype).map(Number);
  return {
    write(view, at, given) {
      const value = typeof given === "bigint" ? Number(given) : given;
      if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > greatest) {
        return misfit(given, `a whole number from ${least} to ${greatest} for ${name}`);
      }
      if (bytes === 4) view.setUint32(at, value, true);
      else if (bytes === 2) view.setUint16(at, value, true);
      else view.setUint8(at, value);
      return undefined;
    },
    read(view, at) {
      const bits = bytes === 4 ? view.getUint32(at, true) : bytes === 2 ? view.getUint16(at, true) : view.getUint8(at);
      return bits > greatest ? bits + 2 * least : bits;
    },
  };
}

function wideIntegerCodec(dtype: ScalarType): Codec {
  const [least, greatest] = integerRange(dtype);
  return {
    write(view, at, given) {
      const value = typeof given === "number" && Number.isSafeInteger(given) ? BigInt(given) : given;
      if (typeof value !== "bigint" || value < least || value > greatest) {
        return misfit(given, `a bigint or safe integer from ${least} to ${greatest} for ${dtype.name}`);
      }
      view.setBigUint64(at, value, true);
      return undefined;
    },
    read: (view, at) => (dtype.kind === "signed" ? view.getBigInt64(at, true) : view.getBigUint64(at, true)),
  };
}

function recordCodec({ members }: RecordType): Codec {
  const fields = members.map(({ name, offset, dtype }) => ({ name, offset, codec: codecOf(dtype) }));
  // Own properties from the start, so that assigning a field called __proto__ sets no prototype.
  const blank: Record<string, unknown> = Object.fromEntries(members.map(({ name }) => [name, undefined]));
  return {
    write(view, at, value) {
      if (typeof value !== "object" || value === null) {
        return misfit(value, `an object with the fields ${members.map(({ name }) => describeValue(name)).join(", ")}`);
      }
      for (const { name, offset, codec } of fields) {
        const problem = codec.write(view, at + offset, Reflect.get(value, name));
        if (problem !== undefined) return { ...problem, path: `[${describeValue(name)}]${problem.path}` };
      }
      return undefined;
    },
    read(view, at) {
      const item = { ...blank };
      for (const { name, offset, codec } of fields) item[name] = codec.read(view, at + offset);
      return item;
    },
  };
}
