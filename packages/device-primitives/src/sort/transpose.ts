// Swaps an array's last two axes, through workgroup memory so that both reads and writes are of neighbouring items.
import { blockScatter, striped } from "@upsweep/block-primitives";
import { range, readOne, writeOne, writer, type Reader, type Writer } from "@upsweep/collective";
import { itemAt, wordCount, type Call, type DeviceArray } from "@upsweep/core";
import { argument, defineKernel, word, type Parameter, type U32 } from "@upsweep/kernel";
import { forEachSpan, itemGrid } from "../engine/tile-loop.ts";

interface TransposeParameters {
  source: Reader;
  target: Writer;
  matrices: U32;
  rows: U32;
  columns: U32;
  /** A tile has 2^columnBits columns, and as many rows as fill it. */
  columnBits: U32;
  items: number;
}

const lowBits = (value: U32, bits: U32): U32 => value.and(word(1).shl(bits).sub(1));
const tilesAlong = (length: U32, bits: U32): U32 => length.sub(1).shr(bits).add(1);

const transposeKernel = defineKernel("transpose", (k, parameters: TransposeParameters) => {
  const { source, target, matrices, rows, columns, columnBits, items } = parameters;
  const layout = striped(k, items, 1);
  const rowBits = word(Math.log2(layout.size)).sub(columnBits);
  const [down, across] = [tilesAlong(rows, rowBits), tilesAlong(columns, columnBits)];
  forEachSpan(k, matrices.mul(down).mul(across), true, (tile) => {
    const band = tile.div(across);
    const start = band.div(down).mul(rows).mul(columns);
    const [top, left] = [band.rem(down).shl(rowBits), tile.rem(across).shl(columnBits)];
    const cells = range(items).map((slot) => ({
      row: layout.position(slot).shr(columnBits),
      column: lowBits(layout.position(slot), columnBits),
    }));
    const loaded = cells.map(({ row, column }) => {
      const rowStart = top.add(row).min(rows.sub(1)).mul(columns);
      return readOne(source, start.add(rowStart).add(left.add(column).min(columns.sub(1))));
    });
    const places = cells.map(({ row, column }) => column.shl(rowBits).add(row));
    const turned = blockScatter(k, { layout, items: loaded }, places, layout, true);
    range(items).forEach((slot) => {
      const position = layout.position(slot);
      const [row, column] = [top.add(lowBits(position, rowBits)), left.add(position.shr(rowBits))];
      k.if(row.lt(rows).and(column.lt(columns)), () =>
        writeOne(target, start.add(column.mul(rows)).add(row), itemAt(turned.items, slot)),
      );
    });
  });
});

/** Writes `matrices` matrices of `rows` by `columns` items column by column. The target must not overlap the source. */
export function transpose(
  call: Call,
  source: Parameter<Reader>,
  target: DeviceArray,
  [matrices, rows, columns]: readonly [number, number, number],
): void {
  const bitsFor = (count: number): number => Math.ceil(Math.log2(count));
  const threads = 2 ** Math.floor(Math.log2(itemGrid(call, 1).threads));
  const items = wordCount(target.dtype) <= 4 ? 8 : 1;
  const tileBits = Math.log2(threads * items);
  // About square, unless one side is too short to fill that.
  const columnBits = Math.min(bitsFor(columns), Math.max(Math.ceil(tileBits / 2), tileBits - bitsFor(rows)));
  const tiles = matrices * Math.ceil(rows / 2 ** (tileBits - columnBits)) * Math.ceil(columns / 2 ** columnBits);
  transposeKernel(
    call,
    { groups: itemGrid(call, tiles * threads).groups, threads },
    {
      source,
      target: writer(target),
      matrices: argument(matrices),
      rows: argument(rows),
      columns: argument(columns),
      columnBits: argument(columnBits),
      items,
    },
  );
}
