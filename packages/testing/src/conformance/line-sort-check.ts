// Checks sorts along an axis or in segments against a serial stable sort of each line.
import { range } from "@upsweep/collective";
import { itemAt, shapeLength, type Device, type DeviceArray, type DType, type Shape } from "@upsweep/core";
import { argsort, sort, sortByKey, type GroupedSortOptions, type Order as SortOrder } from "@upsweep/device-primitives";
import { comparerOf, expectItems, Items, useTinyTiles, type Order } from "../harness/index.ts";
import { optionsOf } from "./merge-inputs.ts";
import type { SortForm } from "./sort-check.ts";

/** An array split into lines. */
export interface Split {
  readonly label: string;
  readonly shape: Shape;
  /** The indices of each line's items. */
  readonly lines: readonly (readonly number[])[];
  options(device: Device): Pick<GroupedSortOptions<DType, never>, "axis" | "segments">;
}

/** Without an axis, the option is left out. */
export function alongAxis(shape: Shape, axis?: number): Split {
  const at = ((axis ?? -1) + shape.length) % shape.length;
  const [outer, inner] = [shapeLength(shape.slice(0, at)), shapeLength(shape.slice(at + 1))];
  const length = itemAt(shape, at);
  const lines = range(outer * inner).map((line) =>
    range(length).map((item) => (Math.floor(line / inner) * length + item) * inner + (line % inner)),
  );
  return { label: `[${shape.join()}] along ${axis}`, shape, lines, options: () => ({ axis }) };
}

/** Segments of these lengths, with `gap` items at either end. As `ranges` they are also `gap` apart, and reversed. */
export function inSegments(lengths: readonly number[], form: "offsets" | "ranges", gap = 0): Split {
  let end = gap;
  const bounds = lengths.map((length, index) => {
    const begin = end + (form === "ranges" && index > 0 ? gap : 0);
    end = begin + length;
    return { begin, end };
  });
  return {
    label: `${form} of ${lengths.slice(0, 12).join()} with gaps of ${gap}`,
    shape: [end + gap],
    lines: bounds.map((segment) => range(segment.end - segment.begin).map((item) => segment.begin + item)),
    options(device) {
      const column = (name: "begin" | "end") => bounds.map((segment) => segment[name]);
      const upload = (indices: number[]) => Items.indices(indices).upload(device);
      if (form === "offsets") return { segments: upload([gap, ...column("end")]) };
      return { segments: { begins: upload(column("begin").reverse()), ends: upload(column("end").reverse()) } };
    },
  };
}

/** Where each item of the result comes from: in the whole array, and within its line. */
export function sortedLines(keys: Items, { lines }: Pick<Split, "lines">, order: Order = {}) {
  const compare = comparerOf(keys, order);
  const [origins, relative] = [range(keys.length), range(keys.length).fill(0)];
  for (const line of lines) {
    const sorted = range(line.length).sort((a, b) => compare(itemAt(line, a), itemAt(line, b)));
    line.forEach((index, rank) => {
      relative[index] = itemAt(sorted, rank);
      origins[index] = itemAt(line, itemAt(sorted, rank));
    });
  }
  return { origins, relative };
}

/** An order for the reference, and the options that mean the same if they are not the obvious ones. */
export interface Ordering {
  readonly order?: Order;
  readonly options?: SortOrder<DType>;
}

/** Checks sorts of one input. */
export async function checkLineSorts(
  device: Device,
  split: Split,
  keys: Items,
  forms: readonly SortForm[],
  { order = {}, options = optionsOf(order) }: Ordering = {},
  upload: (items: Items) => DeviceArray = (items) => items.upload(device).reshape(split.shape),
): Promise<void> {
  const { origins, relative } = sortedLines(keys, split, order);
  const [x, all] = [upload(keys), { ...options, ...split.options(device) }];
  for (const form of forms) {
    if (form === "sort") await expectItems(sort(x, all), keys.gather(origins), `sort of ${split.label}`);
    else if (form === "argsort")
      await expectItems(argsort(x, all), Items.indices(relative), `argsort of ${split.label}`);
    else {
      const sorted = sortByKey(x, upload(form), all);
      await expectItems(sorted.keys, keys.gather(origins), `The keys of ${split.label}`);
      await expectItems(sorted.values, form.gather(origins), `The values of ${split.label}`);
    }
  }
  await expectItems(x, keys, `The input of ${split.label}`);
}

/** Shrinks the tiles until the case ends, and gives the longest line that one workgroup then sorts. */
export function useTinyLines(device: Device): number {
  const { processor, subgroups, maxThreads } = device.capabilities;
  const threads = processor === "cpu" ? 1 : Math.min(Math.max(32, 2 * (subgroups?.maxWidth ?? 0)), maxThreads);
  const items = threads === 1 ? 64 : 2;
  useTinyTiles(device, {
    merge: {
      threads,
      sortThreads: threads === 1 ? 1 : Math.min(2 * threads, maxThreads),
      items: threads === 1 ? 64 : 1,
    },
    lineSort: { shapes: [{ threads, items, longest: threads * items, method: "network" }] },
  });
  return threads * items;
}
