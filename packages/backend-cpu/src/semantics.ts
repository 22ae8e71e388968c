// What the IR's operations mean in JavaScript. A u32 is held as an int32, which engines keep unboxed.
import { call, infix, type AtomicOperation, type Operation, type Spelling, type SubgroupOperation } from "@upsweep/ir";

/** The operations that one thread can do alone. */
export type ThreadOperation = Exclude<Operation, SubgroupOperation>;

/** Declarations that spellings rely on. Each conversion has its own scratch words, so that they can nest. */
export const PRELUDE = `const scratch = new Int32Array(32);
const scratchFloats = new Float32Array(scratch.buffer);
const scratchDoubles = new Float64Array(scratch.buffer);
const popcount = (bits) => {
  const pairs = (bits - ((bits >> 1) & 0x55555555)) | 0;
  const nibbles = ((pairs & 0x33333333) + ((pairs >> 2) & 0x33333333)) | 0;
  return Math.imul((nibbles + (nibbles >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
};`;

/** Spells the number that f32 bits stand for. */
export const floatFromBits: Spelling = (bits) => `(scratch[4] = ${bits}, scratchFloats[4])`;

/** Spells the f32 bits of a number. */
export const bitsFromFloat: Spelling = (float) => `(scratchFloats[5] = ${float}, scratch[5])`;

const unsigned = (word: string): string => `(${word} >>> 0)`;
const onUnsigned =
  (symbol: string): Spelling =>
  (a, b) =>
    `${unsigned(a)} ${symbol} ${unsigned(b)}`;
const wrapped =
  (spelling: Spelling): Spelling =>
  (...args) =>
    `(${spelling(...args)}) | 0`;
const rounded =
  (spelling: Spelling): Spelling =>
  (...args) =>
    `Math.fround(${spelling(...args)})`;
const itself: Spelling = (value) => value;

/** A double has over twice the digits of an f32, so rounding twice gives the correctly rounded f32. */
const floatArithmetic = {
  addF32: rounded(infix("+")),
  subF32: rounded(infix("-")),
  mulF32: rounded(infix("*")),
  divF32: rounded(infix("/")),
  sqrtF32: rounded(call("Math.sqrt")),
  expF32: rounded(call("Math.exp")),
  logF32: rounded(call("Math.log")),
  floorF32: call("Math.floor"),
};
const toFloat = { f32FromU32: rounded(unsigned), f32FromI32: rounded(itself), f32FromF64: rounded(itself) };
const fromFloat = { u32FromF32: wrapped(itself), f64FromF32: itself };

/**
 * The expression for each operation. Operands are names, elements or bracketed. A bool is 0 or 1.
 * Built-in values are the variables of the same name.
 */
export const spellings: Readonly<Record<ThreadOperation, Spelling>> = {
  localIndex: () => "localIndex",
  groupIndex: () => "groupIndex",
  groupCount: () => "groupCount",

  add: wrapped(infix("+")),
  sub: wrapped(infix("-")),
  mul: call("Math.imul"),
  // Without its low word the product is a multiple of 2^32, and rounding errs by far less than half of that.
  mulHigh: wrapped((a, b) => `(${onUnsigned("*")(a, b)} - ${unsigned(`Math.imul(${a}, ${b})`)}) / 4294967296 + 0.5`),
  div: wrapped(onUnsigned("/")),
  rem: wrapped(onUnsigned("%")),
  min: (a, b) => `${onUnsigned("<")(a, b)} ? ${a} : ${b}`,
  max: (a, b) => `${onUnsigned("<")(a, b)} ? ${b} : ${a}`,
  and: infix("&"),
  or: infix("|"),
  xor: infix("^"),
  shl: infix("<<"),
  shr: wrapped(infix(">>>")),
  shrSigned: infix(">>"),
  popcount: call("popcount"),
  leadingZeros: call("Math.clz32"),

  eq: wrapped(infix("===")),
  ne: wrapped(infix("!==")),
  lt: wrapped(onUnsigned("<")),
  le: wrapped(onUnsigned("<=")),
  ltSigned: wrapped(infix("<")),
  leSigned: wrapped(infix("<=")),

  both: infix("&"),
  either: infix("|"),
  not: (a) => `${a} ^ 1`,
  // V8 compiles `?:` to a branch, which random data makes four times as slow as a mask.
  select: (condition, a, b) => `${b} ^ ((${a} ^ ${b}) & (0 - ${condition}))`,

  ...floatArithmetic,
  ...toFloat,
  ...fromFloat,

  f64FromBits: (low, high) => `(scratch[0] = ${low}, scratch[1] = ${high}, scratchDoubles[0])`,
  lowBits: (double) => `(scratchDoubles[1] = ${double}, scratch[2])`,
  highBits: (double) => `(scratchDoubles[1] = ${double}, scratch[3])`,
  addF64: infix("+"),
  subF64: infix("-"),
  mulF64: infix("*"),
  divF64: infix("/"),
  sqrtF64: call("Math.sqrt"),
  expF64: call("Math.exp"),
  logF64: call("Math.log"),
};

/** Whether an operation has a spelling. */
export function isThreadOperation(operation: Operation): operation is ThreadOperation {
  return operation in spellings;
}

/** Whether the spelling takes its f32 operands as numbers rather than bits. */
export function takesFloats(operation: Operation): boolean {
  return operation in floatArithmetic || operation in fromFloat;
}

/** Whether the spelling gives its f32 result as a number rather than bits. */
export function givesFloat(operation: Operation): boolean {
  return operation in floatArithmetic || operation in toFloat;
}

/** Spells the word that an atomic leaves behind. */
export function spellAtomic(operation: AtomicOperation, previous: string, value: string): string {
  if (operation === "load") return previous;
  return operation === "store" || operation === "exchange" ? value : spellings[operation](previous, value);
}
