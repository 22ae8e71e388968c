// Brings Arrow columns to the device: chunks end to end, bitmaps as flags, and keys as numbers.
import { DataType, Precision, type Data, type Vector } from "apache-arrow";
import { bool, f32, f64, fill, i16, i32, i64, i8, lazy, map, select, u16, u32, u64, u8, uniform, zip } from "upsweep";
import type { Device, DeviceArray, IndexArray, ScalarType } from "upsweep";

/** A column on the device. Where `valid` is false, the value may be anything. */
export interface Column {
  readonly values: DeviceArray<ScalarType>;
  readonly valid: DeviceArray<typeof bool>;
}

/** What a group is known by. */
export type Label = string | null;

/** A column to group by, and the label of each of its values. */
export interface KeyColumn extends Column {
  readonly labelOf: (value: number | bigint | boolean) => Label;
}

/** A key as `Vector.get` gives it, as text. */
export const toLabel = (key: string | number | bigint | boolean | null): Label => (key === null ? null : String(key));

function dtypeOf(type: DataType): ScalarType | undefined {
  if (DataType.isInt(type))
    return (type.isSigned ? [i8, i16, i32, i64] : [u8, u16, u32, u64])[Math.log2(type.bitWidth / 8)];
  if (!DataType.isFloat(type) || type.precision === Precision.HALF) return undefined;
  return type.precision === Precision.SINGLE ? f32 : f64;
}

/** Whether {@link uploadNumbers} takes a type. */
export const isNumeric = (type: DataType): boolean => dtypeOf(type) !== undefined;

/** Whether {@link uploadKeys} takes a type. */
export function isKey(type: DataType): boolean {
  if (DataType.isDictionary(type)) return isKey(type.dictionary);
  return [DataType.isInt, DataType.isUtf8, DataType.isLargeUtf8, DataType.isUtf8View, DataType.isBool].some((test) =>
    test(type),
  );
}

/** Makes a column, and has `write` fill each chunk's part of it. That part's `valid` is already set. */
function joinChunks(
  device: Device,
  vector: Vector,
  dtype: ScalarType,
  write: (chunk: Data, part: Column) => void,
): Column {
  return device.scope(() => {
    const [values, valid] = [device.empty(dtype, vector.length), fill(device.empty(bool, vector.length), true)];
    let end = 0;
    for (const chunk of vector.data.filter(({ length }) => length > 0)) {
      const begin = end;
      end += chunk.length;
      const part = { values: values.slice(begin, end), valid: valid.slice(begin, end) };
      if (chunk.nullCount > 0) unpackBitmap(chunk, part.valid);
      write(chunk, part);
    }
    return { values, valid };
  });
}

/** Slicing moves the start of a chunk's values, but not that of its bitmap, whose first bit is at `offset`. */
function unpackBitmap({ nullBitmap, offset, length }: Data, out: Column["valid"]): void {
  const bytes = out.device.array(nullBitmap.subarray(offset >>> 3, (offset + length + 7) >>> 3));
  const skipped = uniform(offset % 8);
  map(out, (_, row) => bytes.at(row.add(skipped).shr(3)).shr(row.add(skipped).and(7)).and(1).eq(1), { out });
}

/** Uploads integers or floats straight from Arrow's buffers. The caller owns the arrays. */
export function uploadNumbers(device: Device, vector: Vector): Column {
  const dtype = dtypeOf(vector.type);
  if (dtype === undefined) throw new TypeError(`A column of ${vector.type} cannot be summed. Cast it to Float64.`);
  return joinChunks(device, vector, dtype, (chunk, part) => part.values.write(chunk.values.subarray(0, chunk.length)));
}

/** Uploads integers as they are, and gives other keys a code for each label. The caller owns the arrays. */
export function uploadKeys(device: Device, vector: Vector): KeyColumn {
  if (!isKey(vector.type))
    throw new TypeError(`A column of ${vector.type} cannot be a key. Cast it to text or integers.`);
  if (isNumeric(vector.type)) return { ...uploadNumbers(device, vector), labelOf: toLabel };

  // Chunks may have dictionaries of their own, and a dictionary may hold null, or one label twice.
  const codes = new Map<Label, number>([[null, 0]]);
  const encode = (keys: Vector): Uint32Array =>
    Uint32Array.from(keys, (key: Label) => {
      const label = toLabel(key);
      if (!codes.has(label)) codes.set(label, codes.size);
      return codes.get(label) ?? 0;
    });
  const tables = new Map<Vector, IndexArray>();
  const lookUp = ({ dictionary, values, length }: Data, part: Column): void => {
    if (dictionary === undefined || dictionary.length === 0) return void fill(part.values, 0);
    const table = tables.get(dictionary) ?? device.array(encode(dictionary));
    tables.set(dictionary, table);
    const indices: DeviceArray<ScalarType> = device.array(values.subarray(0, length));
    // The index under a null may be out of range.
    const entries = lazy.map(zip({ index: indices, valid: part.valid }), ({ index, valid }) =>
      select(valid, index.cast(u32), 0),
    );
    map(zip({ code: lazy.gather(table, entries), valid: part.valid }), ({ code, valid }) => select(valid, code, 0), {
      out: part.values,
    });
  };
  const column = device.scope(() => {
    const values: Column["values"] = DataType.isDictionary(vector.type)
      ? joinChunks(device, vector, u32, lookUp).values
      : device.array(encode(vector));
    return { values, valid: map(values, (code) => code.ne(0)) };
  });
  const labels = [...codes.keys()];
  return { ...column, labelOf: (code) => labels[Number(code)] ?? null };
}
