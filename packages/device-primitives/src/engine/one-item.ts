// Passes one item of the caller's to a kernel that has arrays of its own to bind.
import { itemParameter } from "@upsweep/collective";
import { DeviceArray, type Call, type DType } from "@upsweep/core";
import type { Item, Parameter } from "@upsweep/kernel";
import { packColumns } from "./columns.ts";

/** A host value or a one-item array as a parameter, with the number of buffers that it binds: at most one. */
export function oneItem(
  call: Call,
  role: string,
  dtype: DType,
  given: unknown,
): { item: Parameter<Item>; bufferCount: number } {
  const item = itemParameter(call, role, dtype, given);
  const bufferCount = given instanceof DeviceArray ? given.bufferCount : 0;
  if (!(given instanceof DeviceArray) || bufferCount <= 1) return { item, bufferCount };
  return oneItem(call, role, dtype, packColumns(call, given, given));
}
