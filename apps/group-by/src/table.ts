// Where the columns come from: a generated table or an Arrow IPC file.
import { Dictionary, Float64, Int32, makeData, Table, tableFromIPC, Utf8, Vector, vectorFromArray } from "apache-arrow";
import { compressionRegistry, CompressionType, type DataType } from "apache-arrow";
import { decompress as decompressZstd } from "fzstd";
import { decompress as decompressLz4 } from "lz4js";

// Arrow brings no codecs, and pandas writes Feather files with LZ4 unless told otherwise.
compressionRegistry.set(CompressionType.LZ4_FRAME, { decode: (bytes) => decompressLz4(bytes) });
// The copy starts at a multiple of 8 bytes, which 64-bit columns need.
compressionRegistry.set(CompressionType.ZSTD, { decode: (bytes) => decompressZstd(bytes).slice() });

const CHUNK_ROWS = 2 ** 16;

/** Seeded sales in chunks, with a dictionary of shops. About one shop in 16, and one amount in 16, is null. */
export function generateSales(rows: number, shops: number): Table {
  let state = 1;
  const random = (): number => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const bitmap = (length: number): Uint8Array =>
    new Uint8Array(Math.ceil(length / 8)).map(() => (random() < 0.5 ? 255 : ~(1 << (random() * 8))));
  const dictionary = vectorFromArray(
    Array.from({ length: shops }, (_, shop) => `shop ${shop}`),
    new Utf8(),
  );
  const type = new Dictionary(new Utf8(), new Int32());
  const lengths = Array.from({ length: Math.ceil(rows / CHUNK_ROWS) }, (_, chunk) =>
    Math.min(CHUNK_ROWS, rows - chunk * CHUNK_ROWS),
  );
  const shop = lengths.map((length) => {
    const data = new Int32Array(length).map(() => random() ** 2 * shops);
    return makeData({ type, dictionary, length, data, nullBitmap: bitmap(length) });
  });
  const amount = lengths.map((length) => {
    const data = new Float64Array(length).map(() => Math.floor(random() * 10_000) / 100);
    return makeData({ type: new Float64(), length, data, nullBitmap: bitmap(length) });
  });
  return new Table({ shop: new Vector(shop), amount: new Vector(amount) });
}

/** Reads Arrow's IPC file format, also known as Feather, or its stream format. */
export function readTable(bytes: Uint8Array): Table {
  const remedy = "Convert CSV or Parquet first, for example with pyarrow.feather.write_feather.";
  let table: Table;
  try {
    table = tableFromIPC(bytes);
  } catch (cause) {
    throw new Error(`The file is not Arrow IPC, or is cut short. ${remedy}\n${String(cause)}`, { cause });
  }
  if (table.numCols === 0) throw new Error(`The file holds no Arrow columns. ${remedy}`);
  return table;
}

/** The named column, or else the first whose type `fits`. `option` names the choice in errors. */
export function pickColumn(
  table: Table,
  option: string,
  name: string | undefined,
  fits: (type: DataType) => boolean,
  taken?: string,
): { name: string; vector: Vector } {
  const { fields } = table.schema;
  const field = fields.find((field) =>
    name === undefined ? fits(field.type) && field.name !== taken : field.name === name,
  );
  const vector = field && fits(field.type) ? table.getChild(field.name) : null;
  if (field !== undefined && vector !== null) return { name: field.name, vector };
  const problem =
    name === undefined
      ? "no column has a type that fits"
      : field === undefined
        ? `there is no column "${name}"`
        : `the type of "${name}" does not fit`;
  throw new Error(
    `${option}: ${problem}. Keys are text, integers or booleans; values are integers, Float32 or Float64.\nThe columns are ${fields.join(", ")}.`,
  );
}
