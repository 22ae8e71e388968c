// Arrays and host values as a user's kernel sees them: typed items, where readers and writers give raw words.
import type { DeviceArray, DType, HostInput } from "@upsweep/core";
import { parameter, word, type Index, type Item, type Parameter, type U32 } from "@upsweep/kernel";
import { itemParameter, lengthOf } from "./parameters.ts";
import { reader, readOne } from "./reader.ts";
import { pack, toItem, unpack, type DeviceItem, type DeviceItemLike, type Raw } from "./record-values.ts";
import { writeOne, writer } from "./writer.ts";

/** An array that a kernel reads. The kernel keeps indices below `length`. */
export interface Readable<D extends DType> {
  /** The number of valid items, also where it lives on the device. It may guard barriers. */
  readonly length: U32;
  load(index: Index): DeviceItem<D>;
  /** `count` consecutive items from an index that is a multiple of `count`, in as few accesses as possible. */
  readRun(index: U32, count: number): DeviceItem<D>[];
}

/** An array that a kernel writes. The kernel keeps indices below `length`. */
export interface Writable<D extends DType> {
  readonly length: U32;
  store(index: Index, item: DeviceItemLike<D>): void;
  /** Stores consecutive items from an index that is a multiple of their number; with `end`, only those below it. */
  writeRun(index: U32, items: readonly DeviceItem<D>[], end?: U32): void;
}

/** Passes an array, a view or a zip to a kernel for reading. */
export function readable<D extends DType>(array: DeviceArray<D>): Parameter<Readable<D>> {
  return parameter((site, name) => {
    site.call.check(name, array);
    const { dtype } = array;
    const [items, length] = [reader(array).bind(site, name), lengthOf(array).bind(site, name)];
    return (k) => {
      const source = items(k);
      return {
        length: length(k),
        load: (index) => unpack(dtype, readOne(source, word(index))),
        readRun: (index, count) => source.readRun(index, count).map((raw) => unpack(dtype, raw)),
      };
    };
  });
}

/** Passes an array, a view or a zip to a kernel for writing. A record's padding is written as zeros. */
export function writable<D extends DType>(array: DeviceArray<D>): Parameter<Writable<D>> {
  return parameter((site, name) => {
    site.call.check(name, array);
    const { dtype } = array;
    const [items, length] = [writer(array).bind(site, name), lengthOf(array).bind(site, name)];
    const toRaw = (item: unknown): Raw => pack(dtype, toItem(dtype, item, `The item stored in ${name}`));
    return (k) => {
      const target = items(k);
      return {
        length: length(k),
        store: (index, item) => writeOne(target, word(index), toRaw(item)),
        writeRun: (index, run, end) => target.writeRun(index, run.map(toRaw), end),
      };
    };
  });
}

/** Passes one host item, or a one-item device array, which can change from launch to launch without compiling. */
export function itemArgument<D extends DType>(
  dtype: D,
  item: HostInput<NoInfer<D>> | DeviceArray<NoInfer<D>>,
): Parameter<DeviceItem<D>>;
export function itemArgument(dtype: DType, item: unknown): Parameter<Item> {
  return parameter((site, name) => itemParameter(site.call, name, dtype, item).bind(site, name));
}
