// Writers: a kernel's way to change an array's items, whatever its offset, packing and columns.
import { itemAt, type DeviceArray, type DType } from "@upsweep/core";
import { parameter, type Flow, type Parameter, type Site, type U32 } from "@upsweep/kernel";
import { bindPlacement, range, type Placement } from "./placement.ts";
import { fieldOf, type Raw } from "./record-values.ts";

/** Stores items by index. The caller keeps indices in range. Other threads may store neighbouring items. */
export interface Writer {
  readonly dtype: DType;
  /**
   * Stores consecutive items from an index that is a multiple of their number, in as few accesses as possible.
   * With `end`, stores only those whose index is below it; no other thread may store the rest of the run.
   */
  writeRun(index: U32, items: readonly Raw[], end?: U32): void;
}

/** Stores the raw words of one item at an index. */
export function writeOne(writer: Writer, index: U32, item: Raw): void {
  writer.writeRun(index, [item]);
}

/** Passes an array to a kernel for writing. */
export function writer(array: DeviceArray): Parameter<Writer> {
  return parameter((site, name) => bindWriter(site, name, array));
}

function bindWriter(site: Site, name: string, array: DeviceArray): (k: Flow) => Writer {
  const { source, dtype } = array;
  if (source.kind === "lazy") array.checkWritable(site.call.name, "an array to be written");
  if (source.kind === "buffer" || dtype.kind !== "record") {
    const place = bindPlacement(site, name, array, true);
    return (k) => bufferWriter(k, dtype, place());
  }
  site.vary(dtype.name);
  const bound = source.columns.map((column) => bindWriter(site, name, column));
  return (k) => {
    const columns = bound.map((column) => column(k));
    return {
      dtype,
      writeRun(index, items, end) {
        dtype.members.forEach((member, column) => {
          itemAt(columns, column).writeRun(
            index,
            items.map((item) => fieldOf(item, member)),
            end,
          );
        });
      },
    };
  };
}

function bufferWriter(k: Flow, dtype: DType, place: Placement): Writer {
  const { words, bytes } = place;
  const store = (index: U32, items: readonly Raw[], ownsQuad: boolean): void => {
    const width = place.width(items.length);
    if (width < 1) {
      return items.forEach((item, at) =>
        words.storeNarrow(place.absolute(index.add(at)), itemAt(item, 0), bytes === 1 ? 8 : 16),
      );
    }
    const bits = bytes >= 4 ? items.flat() : packNarrow(items.flat(), bytes);
    const run = words.from(place.firstWord(index));
    for (const access of range(bits.length / width)) {
      run.storeWide(access * width, bits.slice(access * width, (access + 1) * width), ownsQuad);
    }
  };
  return {
    dtype,
    writeRun(index, items, end) {
      if (end === undefined) return store(index, items, false);
      const ownsQuad = place.width(items.length) === 4;
      items.forEach((item, at) => k.if(index.add(at).lt(end), () => store(index.add(at), [item], ownsQuad)));
    },
  };
}

function packNarrow(items: readonly U32[], bytes: number): U32[] {
  const perWord = 4 / bytes;
  return range(items.length / perWord).map((at) =>
    items
      .slice(at * perWord, (at + 1) * perWord)
      .reduce((packed, bits, place) => packed.or(bits.shl(8 * bytes * place))),
  );
}

/** A writer that stores the item for each index at another one. */
export function redirectedWriter(k: Flow, target: Writer, destination: (index: U32) => U32): Writer {
  return {
    dtype: target.dtype,
    writeRun(index, items, end) {
      items.forEach((item, at) => {
        const store = (): void => writeOne(target, destination(index.add(at)), item);
        if (end === undefined) store();
        else k.if(index.add(at).lt(end), store);
      });
    },
  };
}
