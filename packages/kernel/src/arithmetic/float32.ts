import { f32, u32 } from "@upsweep/core";
import type { Arithmetic } from "./arithmetic.ts";
import { apply } from "./bits.ts";

export const float32: Arithmetic = {
  add: (a, b) => apply(f32, "addF32", a, b),
  sub: (a, b) => apply(f32, "subF32", a, b),
  mul: (a, b) => apply(f32, "mulF32", a, b),
  div: (a, b) => apply(f32, "divF32", a, b),
  neg: (a) => a.bitcast(u32).xor(0x80000000).bitcast(f32),
  abs: (a) => a.bitcast(u32).and(0x7fffffff).bitcast(f32),
  exp: (a) => apply(f32, "expF32", a),
  log: (a) => apply(f32, "logF32", a),
  sqrt: (a) => apply(f32, "sqrtF32", a),
  floor: (a) => apply(f32, "floorF32", a),
};
