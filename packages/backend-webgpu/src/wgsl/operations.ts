// Spells the IR's operations in WGSL.
import { UpsweepError } from "@upsweep/core";
import {
  call,
  commonSpellings,
  isConstant,
  printOperand,
  type Float64Operation,
  type Operand,
  type Operation,
  type Spelling,
} from "@upsweep/ir";
import type { HelperName, Helpers } from "./helpers.ts";
import type { WgslTarget } from "./target.ts";

/** The error for IR that needs a capability which no WebGPU device reports. */
export function lacking(feature: string, capability: string): UpsweepError {
  return new UpsweepError("unsupported", `WebGPU has no ${feature}. Check the device's ${capability} capability.`);
}

/** Gives the function that prints an operation as an expression. */
export function operationPrinter(
  target: WgslTarget,
  helpers: Helpers,
): (operation: Operation, args: readonly Operand[], loose?: boolean) => string {
  const spellings: Partial<Record<Operation, Spelling>> = inlineSpellings(target);
  return (operation, args, loose = false) => {
    if (loose) return helpers.call("addLoosely", ...args.map(printOperand));
    if (helpers.has(operation)) return helpers.call(operation, ...args.map(printOperand));
    const spelling = spellings[operation];
    if (spelling === undefined) throw lacking("f64 arithmetic", "float64");
    const printed = args.map(printOperand);
    if (failsAtCompileTime(operation, args)) printed.push(helpers.call("atRunTime", ...printed.splice(-1)));
    return spelling(...printed);
  };
}

function inlineSpellings(target: WgslTarget): Record<Exclude<Operation, Float64Operation | HelperName>, Spelling> {
  const signed = (word: string): string => `bitcast<i32>(${word})`;
  return {
    ...commonSpellings(),
    localIndex: () => "localIndex",
    groupIndex: () => "groupIndex.x",
    groupCount: () => "groupCount.x",
    shrSigned: (a, b) => `bitcast<u32>(${signed(a)} >> ${b})`,
    popcount: call("countOneBits"),
    leadingZeros: call("countLeadingZeros"),
    ltSigned: (a, b) => `${signed(a)} < ${signed(b)}`,
    leSigned: (a, b) => `${signed(a)} <= ${signed(b)}`,
    select: (condition, then, otherwise) => `select(${otherwise}, ${then}, ${condition})`,
    subgroupIndex: () => "subgroupIndex",
    subgroupWidth: () => "subgroupWidth",
    lane: () => "lane",
    shuffle: call("subgroupShuffle"),
    ballot: (vote) => `subgroupBallot(${vote})${target.maxSubgroupWidth <= 32 ? ".x" : "[lane >> 5u]"}`,
  };
}

/** WGSL rejects these constants even in a branch that never runs. Hiding the last operand avoids that. */
function failsAtCompileTime(operation: Operation, args: readonly Operand[]): boolean {
  const last = args.at(-1);
  if (last === undefined || !isConstant(last)) return false;
  if (operation === "div" || operation === "rem") return last.value === 0;
  if (operation === "shuffle") return last.value >= 128;
  const mayOverflow = operation === "add" || operation === "sub" || operation === "mul" || operation === "shl";
  return mayOverflow && args.every(isConstant);
}
