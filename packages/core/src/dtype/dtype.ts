import { describeValue, UpsweepError } from "../errors.ts";
import { scalarTypes, type ScalarType } from "./scalar.ts";

/** The types of a record's fields, by name. */
export interface Fields {
  readonly [name: string]: DType;
}

/** A field and its place, in bytes from the start of the record. */
export interface Member {
  readonly name: string;
  readonly dtype: DType;
  readonly offset: number;
}

/** A struct of named fields with a fixed byte layout. Made by `record()`. */
export interface RecordType<F extends Fields = Fields> {
  readonly kind: "record";
  /** Spells out the whole layout, so two types are the same exactly when their names are. */
  readonly name: string;
  /** The stride, a multiple of 4. */
  readonly bytes: number;
  readonly fields: F;
  readonly members: readonly Member[];
}

/** The type of an array's items. */
export type DType = ScalarType | RecordType;

/** Whether two dtypes have the same fields and layout. */
export function sameDType(a: DType, b: DType): boolean {
  return a.name === b.name;
}

/** The 32-bit words that one item takes in registers. */
export function wordCount(dtype: DType): number {
  return Math.ceil(dtype.bytes / 4);
}

/** Refuses anything but a dtype. `role` says where the caller gave it. */
export function checkDType(dtype: unknown, role: string): asserts dtype is DType {
  const isRecord = typeof dtype === "object" && dtype !== null && "members" in dtype;
  if (isRecord || Object.values(scalarTypes).some((scalar) => scalar === dtype)) return;
  throw new UpsweepError(
    "dtype",
    `${role} must be a dtype, not ${describeValue(dtype)}. Import one, such as f32 or u32, or make one with record().`,
  );
}
