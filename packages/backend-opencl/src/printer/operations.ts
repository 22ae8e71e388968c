// How OpenCL C spells each operation of the IR.
import { call, commonSpellings, infix, type Operation, type Spelling, type SubgroupOperation } from "@upsweep/ir";
import type { UseHelper } from "./helpers.ts";
import type { OpenClTarget } from "./target.ts";

const onF32 =
  (spell: Spelling): Spelling =>
  (...args) =>
    `as_uint(${spell(...args.map((bits) => `as_float(${bits})`))})`;

/** The spelling of every operation for a target. */
export function spellingsFor(target: OpenClTarget, use: UseHelper): Record<Operation, Spelling> {
  const multiply = (helper: "multiply_f32" | "multiply_f64"): Spelling =>
    target.ptx === true ? (a, b) => `${use(helper)}(${a}, ${b})` : infix("*");
  return {
    ...commonSpellings(),
    ...(target.ptx === true ? warpSpellings(use) : khronosSpellings(use)),
    localIndex: () => "(uint)get_local_id(0)",
    groupIndex: () => "(uint)get_group_id(0)",
    groupCount: () => "(uint)get_num_groups(0)",

    mulHigh: call("mul_hi"),
    shrSigned: (a, b) => `as_uint(as_int(${a}) >> ${b})`,
    popcount: call("popcount"),
    leadingZeros: call("clz"),
    ltSigned: (a, b) => `as_int(${a}) < as_int(${b})`,
    leSigned: (a, b) => `as_int(${a}) <= as_int(${b})`,
    select: (condition, then, otherwise) =>
      target.ptx === true
        ? `${use("opaque_select")}(${condition}, ${then}, ${otherwise})`
        : `${condition} ? ${then} : ${otherwise}`,

    addF32: onF32(infix("+")),
    subF32: onF32(infix("-")),
    mulF32: onF32(multiply("multiply_f32")),
    divF32: onF32(infix("/")),
    sqrtF32: onF32(call("sqrt")),
    expF32: onF32(call("exp")),
    logF32: onF32(call("log")),
    floorF32: onF32(call("floor")),
    f32FromU32: (a) => `as_uint(convert_float(${a}))`,
    f32FromI32: (a) => `as_uint(convert_float(as_int(${a})))`,
    // Out of range, a plain conversion is undefined, and the compiler may drop the code that depends on it.
    u32FromF32: (a) => `convert_uint_sat(as_float(${a}))`,

    f64FromBits: (low, high) => `as_double(upsample(${high}, ${low}))`,
    lowBits: (a) => `(uint)as_ulong(${a})`,
    highBits: (a) => `(uint)(as_ulong(${a}) >> 32)`,
    addF64: infix("+"),
    subF64: infix("-"),
    mulF64: multiply("multiply_f64"),
    divF64: infix("/"),
    sqrtF64: call("sqrt"),
    expF64: call("exp"),
    logF64: call("log"),
    f64FromF32: (a) => `convert_double(as_float(${a}))`,
    f32FromF64: (a) => `as_uint(convert_float(${a}))`,
  };
}

function warpSpellings(use: UseHelper): Record<SubgroupOperation, Spelling> {
  return {
    subgroupIndex: () => "(uint)get_local_id(0) >> 5",
    subgroupWidth: () => "32u",
    lane: () => "(uint)get_local_id(0) & 31u",
    shuffle: (value, lane) => `${use("warp_shuffle")}(${value}, ${lane})`,
    ballot: (vote) => `${use("warp_ballot")}(${vote})`,
  };
}

function khronosSpellings(use: UseHelper): Record<SubgroupOperation, Spelling> {
  return {
    subgroupIndex: call("get_sub_group_id"),
    subgroupWidth: call("get_max_sub_group_size"),
    lane: call("get_sub_group_local_id"),
    shuffle: call("sub_group_shuffle"),
    ballot: (vote) => `${use("span_ballot")}(${vote})`,
  };
}
