// Items on the host, kept as bytes so that NaN payloads and a record's undeclared bytes are compared too.
import { range } from "@upsweep/collective";
import { decodeItems, encodeWords, u32, type Device, type DeviceArray, type DType } from "@upsweep/core";
import type { HostArray, HostInput, ScalarType } from "@upsweep/core";
import { scalarOf, type Scalar } from "./scalar-formats.ts";

/** A scalar inside an item. The path of a scalar item is empty. */
export interface Leaf {
  readonly path: readonly string[];
  readonly dtype: ScalarType;
  readonly offset: number;
}

/** The scalars of a dtype, first to last. */
export function leavesOf(dtype: DType): Leaf[] {
  if (dtype.kind !== "record") return [{ path: [], dtype, offset: 0 }];
  return dtype.members.flatMap(({ name, offset, dtype: inner }) =>
    leavesOf(inner).map((leaf) => ({ ...leaf, path: [name, ...leaf.path], offset: offset + leaf.offset })),
  );
}

/** An array on the host, in the layout that it has on a device. */
export class Items<D extends DType = DType> {
  readonly dtype: D;
  readonly length: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly #view: DataView<ArrayBuffer>;

  /** Items over the given bytes, or that many items of zeros. */
  constructor(dtype: D, bytesOrLength: Uint8Array<ArrayBuffer> | number) {
    this.dtype = dtype;
    this.bytes = typeof bytesOrLength === "number" ? new Uint8Array(bytesOrLength * dtype.bytes) : bytesOrLength;
    this.length = this.bytes.length / dtype.bytes;
    this.#view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
  }

  /** Encodes host values. Undeclared bytes are zero. */
  static of<D extends DType>(dtype: D, values: Iterable<HostInput<NoInfer<D>>>): Items<D> {
    const list = [...values];
    const items = new Items(dtype, list.length);
    list.forEach((value, index) => {
      const words = Uint32Array.from(encodeWords(dtype, value, `Item ${index}`));
      items.bytes.set(new Uint8Array(words.buffer, 0, dtype.bytes), index * dtype.bytes);
    });
    return items;
  }

  /** Indices, offsets or counts. */
  static indices(values: Iterable<number>): Items<ScalarType<"u32">> {
    return new Items(u32, new Uint8Array(Uint32Array.from(values).buffer));
  }

  /** The valid items of a device array. */
  static async read<D extends DType>(array: DeviceArray<D>): Promise<Items<D>> {
    return new Items(array.dtype, await array.readBytes());
  }

  upload(device: Device): DeviceArray<D> {
    return device.array(this.#view, { dtype: this.dtype });
  }

  /** What `read()` would give. */
  values(): HostArray<D> {
    return decodeItems(this.dtype, this.bytes.slice().buffer);
  }

  /** The bits of one scalar of one item. */
  bits(index: number, { dtype, offset }: Leaf): bigint {
    const at = index * this.dtype.bytes + offset;
    if (dtype.bytes === 8) return this.#view.getBigUint64(at, true);
    if (dtype.bytes === 4) return BigInt(this.#view.getUint32(at, true));
    return BigInt(dtype.bytes === 2 ? this.#view.getUint16(at, true) : this.#view.getUint8(at));
  }

  /** Sets one scalar of one item to the low bits of `bits`. */
  setBits(index: number, { dtype, offset }: Leaf, bits: bigint): void {
    const at = index * this.dtype.bytes + offset;
    const low = Number(BigInt.asUintN(32, bits));
    if (dtype.bytes === 8) this.#view.setBigUint64(at, bits, true);
    else if (dtype.bytes === 4) this.#view.setUint32(at, low, true);
    else if (dtype.bytes === 2) this.#view.setUint16(at, low, true);
    else this.#view.setUint8(at, low);
  }

  /** One scalar of every item. */
  column(leaf: Leaf): Scalar[] {
    return range(this.length).map((index) => scalarOf(leaf.dtype, this.bits(index, leaf)));
  }

  /** A view, whose bounds must be from 0 up. */
  slice(begin: number, end = this.length): Items<D> {
    return new Items(this.dtype, this.bytes.subarray(begin * this.dtype.bytes, end * this.dtype.bytes));
  }

  /** A copy of the items at these indices. */
  gather(indices: readonly number[]): Items<D> {
    const size = this.dtype.bytes;
    const picked = new Items(this.dtype, indices.length);
    indices.forEach((from, to) => picked.bytes.set(this.bytes.subarray(from * size, (from + 1) * size), to * size));
    return picked;
  }

  /** A copy in which `part` replaces the items from `index` on. */
  with(index: number, part: Items<D>): Items<D> {
    const copy = new Items(this.dtype, this.bytes.slice());
    copy.bytes.set(part.bytes, index * this.dtype.bytes);
    return copy;
  }
}
