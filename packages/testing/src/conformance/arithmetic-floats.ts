// What a float operation must give: the exact bits where the library computes them, else WGSL's accuracy.
import { f32, f64, type Capabilities, type ScalarType } from "@upsweep/core";
import { nearest, spacing } from "../reference/scalar-formats.ts";
import { floatOperations } from "../reference/scalar-operations.ts";
import type { Expected } from "./arithmetic-run.ts";

type Name = keyof typeof floatOperations;

/** Whether a device can do an operation at all. */
export function isSupported(name: Name, dtype: ScalarType, { float64 }: Capabilities): boolean {
  return dtype !== f64 || float64 || (name !== "exp" && name !== "log");
}

/** The results that are right. An operation of one operand is given it twice. */
export function allowedResults(name: Name, dtype: ScalarType, a: number, b: number): Expected {
  const exact = floatOperations[name](a, b);
  if (dtype === f64 && (name === "exp" || name === "log") && Number.isFinite(exact)) {
    // OpenCL allows 3 units in the last place, and JavaScript's own result may be 1 off.
    return within(dtype, exact, 4 * spacing(f64, exact));
  }
  if (dtype === f64 || name === "rem" || (name === "floor" && dtype !== f32)) return nearest(dtype, exact);
  if (![a, b, exact].every(isOrdinary) || (name === "div" && Math.abs(b) > 2 ** 126)) return undefined;
  return within(dtype, exact, errorOfF32(name, a, exact));
}

function within(dtype: ScalarType, exact: number, error: number): Expected {
  return [nearest(dtype, exact - error), nearest(dtype, exact + error)];
}

/** Not NaN, infinite or subnormal as an f32, about which a compiler may assume anything. */
function isOrdinary(value: number): boolean {
  return value === 0 || (Math.abs(value) >= 2 ** -126 && Math.abs(value) <= 2 ** 128 - 2 ** 104);
}

function errorOfF32(name: Name, operand: number, exact: number): number {
  const unit = spacing(f32, exact);
  if (name === "div") return 2.5 * unit;
  // The accuracy of 1 / inverseSqrt(x), where the 2 units of the inverse can be 4 of the root.
  if (name === "sqrt") return 6.5 * unit;
  if (name === "exp") return (3 + 2 * Math.abs(operand)) * unit;
  if (name === "log") return operand >= 0.5 && operand <= 2 ? 2 ** -21 : 3 * unit;
  // Either neighbour of an inexact result will do.
  return Math.fround(exact) === exact ? 0 : unit / 2;
}
