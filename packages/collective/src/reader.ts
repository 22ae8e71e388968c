// Readers: a kernel's way to an array's items, whatever its offset, packing and columns, and lazy or not.
import { itemAt, u32, type Call, type DeviceArray, type DType, type Source } from "@upsweep/core";
import { parameter, readArgument, type Flow, type Parameter, type Site, type U32 } from "@upsweep/kernel";
import { bindPlacement, range, type Placement } from "./placement.ts";
import { joinFields, type Raw } from "./record-values.ts";

/** Gives items by index. The caller keeps indices in range. */
export interface Reader {
  readonly dtype: DType;
  /** `count` consecutive items from an index that is a multiple of `count`, in as few accesses as possible. */
  readRun(index: U32, count: number): Raw[];
  readonly prefetcher?: Prefetcher;
}

/** Brings items that lie in a buffer into the cache, `stride` of them at a time. */
export interface Prefetcher {
  readonly stride: number;
  prefetch(index: U32): void;
}

const CACHE_LINE_BYTES = 128;

/** Computes consecutive items of a lazy array from those of its column, which are empty if it has none. */
export type Formula = (column: readonly Raw[], firstIndex: U32) => Raw[];

declare module "@upsweep/core" {
  interface Recipe {
    readonly formula: Parameter<Formula>;
    /** About how many statements one item takes. */
    readonly cost: number;
    /** The same recipe on packed copies of what it captured, which take fewer bindings. */
    readonly packed?: (call: Call) => Recipe;
  }
}

/** The raw words of the item at an index. */
export function readOne(reader: Reader, index: U32): Raw {
  return itemAt(reader.readRun(index, 1), 0);
}

/** Passes an array to a kernel for reading. */
export function reader(array: DeviceArray): Parameter<Reader> {
  return parameter((site, name) => bindReader(site, name, array));
}

function bindReader(site: Site, name: string, array: DeviceArray): (k: Flow) => Reader {
  const { source, dtype } = array;
  if (source.kind === "lazy") return bindLazy(site, name, dtype, source);
  if (source.kind === "buffer" || dtype.kind !== "record") {
    const place = bindPlacement(site, name, array, false);
    return () => bufferReader(dtype, place());
  }
  site.vary(dtype.name);
  const bound = source.columns.map((column) => bindReader(site, name, column));
  return (k) => {
    const columns = bound.map((column) => column(k));
    return {
      dtype,
      readRun(index, count) {
        const runs = columns.map((column) => column.readRun(index, count));
        return range(count).map((item) => joinFields(dtype, (_, column) => itemAt(itemAt(runs, column), item)));
      },
    };
  };
}

function bindLazy(site: Site, name: string, dtype: DType, source: Source & { kind: "lazy" }): (k: Flow) => Reader {
  site.vary(`lazy ${dtype.name} of ${source.columns.length}`);
  const [boundColumn] = source.columns.map((column) => bindReader(site, name, column));
  const boundFormula = source.recipe.formula.bind(site, name);
  const offsetArgument = site.argument(source.offset);
  return (k) => {
    const [column, formula, offset] = [boundColumn?.(k), boundFormula(k), readArgument(offsetArgument)];
    return {
      dtype,
      readRun: (index, count) =>
        formula(column?.readRun(index, count) ?? range(count).map(() => []), index.add(offset)),
    };
  };
}

function bufferReader(dtype: DType, place: Placement): Reader {
  const { words, bytes } = place;
  const narrow = (bits: U32, byte: U32 | number): Raw => [
    bits.shr(typeof byte === "number" ? 8 * byte : byte.mul(8)).and(2 ** (8 * bytes) - 1),
  ];
  return {
    dtype,
    prefetcher: {
      stride: Math.ceil(CACHE_LINE_BYTES / bytes),
      prefetch: (index) => words.prefetch(place.firstWord(index)),
    },
    readRun(index, count) {
      const width = place.width(count);
      if (width < 1) {
        const indices = range(count).map((item) => index.add(item));
        return indices.map((at) => narrow(words.load(place.firstWord(at)), place.absolute(at).mul(bytes).and(3)));
      }
      const run = words.from(place.firstWord(index));
      const loaded = range((count * bytes) / 4 / width).flatMap((access) => run.loadWide(access * width, width));
      return range(count).map((item) => {
        const byte = item * bytes;
        return bytes >= 4 ? loaded.slice(byte / 4, (byte + bytes) / 4) : narrow(itemAt(loaded, byte >> 2), byte % 4);
      });
    },
  };
}

/** A reader whose item at an index is computed. */
export function computedReader(dtype: DType, itemAtIndex: (index: U32) => Raw): Reader {
  return { dtype, readRun: (index, count) => range(count).map((item) => itemAtIndex(index.add(item))) };
}

/** Passes a reader whose items are their own indices. */
export function indexReader(): Parameter<Reader> {
  return parameter((site) => {
    site.vary("indices");
    return () => computedReader(u32, (index) => [index]);
  });
}
