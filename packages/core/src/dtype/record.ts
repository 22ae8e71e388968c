// Lays out a record's fields in bytes.
import { describeValue, UpsweepError } from "../errors.ts";
import { checkOptions } from "../options.ts";
import { checkDType, type DType, type Fields, type Member, type RecordType } from "./dtype.ts";

/** An explicit layout, to describe a buffer that other code writes. */
export interface RecordLayout<F extends Fields> {
  /** Byte offsets. A field without one follows the field before it. */
  readonly offsets?: { readonly [Name in keyof F]?: number };
  /** Bytes from one record to the next, a multiple of 4. */
  readonly stride?: number;
}

/**
 * A record type. Fields lie in the order of their keys, each at a multiple of its size. A record's own
 * alignment is that of its widest scalar and at least 4, and its stride is rounded up to that.
 */
export function record<F extends Fields>(fields: F, layout: RecordLayout<F> = {}): RecordType<F> {
  checkOptions("record", layout, { offsets: "object", stride: "any" });
  const members = placeMembers(fields, new Map(Object.entries(layout.offsets ?? {})));
  const end = checkDisjoint(members);
  const bytes = layout.stride ?? roundUp(end, recordAlignment(members));
  if (!Number.isSafeInteger(bytes) || bytes % 4 !== 0 || bytes < end) {
    throw new UpsweepError(
      "argument",
      `record: the stride must be a multiple of 4 and at least ${end}, where the fields end, not ${describeValue(bytes)}.`,
    );
  }
  const parts = members.map(({ name, dtype, offset }) => `${JSON.stringify(name)}: ${dtype.name} at ${offset}`);
  const name = `record(${parts.join(", ")}; stride ${bytes})`;
  return Object.freeze({ kind: "record", name, bytes, fields: Object.freeze({ ...fields }), members });
}

function placeMembers(fields: Fields, offsets: ReadonlyMap<string, number | undefined>): Member[] {
  const entries = typeof fields === "object" ? Object.entries({ ...fields }) : [];
  if (entries.length === 0) {
    throw new UpsweepError("argument", "record: pass an object with at least one field, such as { id: u32 }.");
  }
  for (const name of offsets.keys()) {
    if (Object.hasOwn(fields, name)) continue;
    throw new UpsweepError("argument", `record: offsets names ${describeValue(name)}, which is not a field.`);
  }
  let next = 0;
  return entries.map(([name, dtype]) => {
    checkDType(dtype, `record: the field ${describeValue(name)}`);
    const offset = offsets.get(name) ?? roundUp(next, alignmentOf(dtype));
    // Devices address words, so a 64-bit field needs no more than word alignment.
    const required = Math.min(dtype.bytes, 4);
    if (!Number.isSafeInteger(offset) || offset < 0 || offset % required !== 0) {
      throw new UpsweepError(
        "argument",
        `record: the offset of ${describeValue(name)} must be a multiple of ${required} from 0 up, not ${describeValue(offset)}.`,
      );
    }
    next = offset + dtype.bytes;
    return { name, dtype, offset };
  });
}

/** Gives the byte at which the last field ends. */
function checkDisjoint(members: readonly Member[]): number {
  let end = 0;
  for (const { name, dtype, offset } of members.toSorted((a, b) => a.offset - b.offset)) {
    if (offset < end) {
      throw new UpsweepError(
        "argument",
        `record: the field ${describeValue(name)} at byte ${offset} overlaps one that ends at byte ${end}. Move either.`,
      );
    }
    end = offset + dtype.bytes;
  }
  return end;
}

function alignmentOf(dtype: DType): number {
  return dtype.kind === "record" ? recordAlignment(dtype.members) : dtype.bytes;
}

function recordAlignment(members: readonly Member[]): number {
  return Math.max(4, ...members.map((member) => alignmentOf(member.dtype)));
}

/** The least multiple of `step` that is not below `value`. */
export function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}
