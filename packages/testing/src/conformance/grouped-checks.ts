// Checks of scans and reductions that hold for any grouping.
import { range, type StockOperator } from "@upsweep/collective";
import { itemAt, type Device, type DeviceArray, type DType, type Shape } from "@upsweep/core";
import { argMax, argMin, reduce, scan, type GroupingOptions } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectItems, expectValues, Items, type StockOptions } from "../harness/index.ts";
import { groupsAlong, overGroups, perGroup, type Group } from "../reference/groups.ts";
import { Affine, affineMaps, compose, composeOnHost } from "./reduction-inputs.ts";

/** A way to group an array, for the device and for the host. */
export interface Grouped {
  readonly label: string;
  readonly shape: Shape;
  readonly options: GroupingOptions;
  readonly groups: readonly Group[];
}

/** The lines of a shape along an axis. */
export function along(shape: Shape, axis: number): Grouped {
  return { label: `axis ${axis} of [${shape.join()}]`, shape, options: { axis }, groups: groupsAlong(shape, axis) };
}

/** The fewest threads that still form teams and strips, with wide runs. */
export function useSmallTeams(device: Device): void {
  const { tile } = check.useTinyTiles(device);
  if (device.capabilities.processor === "cpu") return;
  check.useTinyTiles(device, {
    lines: { threads: tile, words: 4 },
    byKey: { threads: tile, words: 8 },
    segments: { threads: tile, words: 8 },
  });
}

const onDevice = <D extends DType>(device: Device, items: Items<D>, { shape }: Grouped): DeviceArray<D> =>
  items.upload(device).reshape(shape);

export async function checkStockReduce(
  device: Device,
  grouped: Grouped,
  items: Items,
  operator: StockOperator,
  options: StockOptions = {},
): Promise<void> {
  const dtype = options.dtype ?? check.resultType(items.dtype, operator);
  const given = { ...options, ...grouped.options, initial: options.initial?.upload(device) };
  await expectValues(
    reduce(onDevice(device, items, grouped), operator, given),
    perGroup(items, grouped.groups, dtype, (group) => check.stockReduce(group, operator, options)),
    `The totals over ${grouped.label}`,
  );
}

/** Where the result's type is not the items', there may be no gaps. */
export async function checkStockScan(
  device: Device,
  grouped: Grouped,
  items: Items,
  operator: StockOperator,
  options: StockOptions = {},
): Promise<void> {
  const dtype = options.dtype ?? check.resultType(items.dtype, operator);
  const given = { ...options, ...grouped.options, initial: options.initial?.upload(device) };
  const background = dtype === items.dtype ? items : new Items(dtype, items.length);
  await expectValues(
    scan(onDevice(device, items, grouped), operator, given),
    overGroups(items, grouped.groups, background, (group) => check.stockScan(group, operator, options)),
    `The scan over ${grouped.label} with [${Object.keys(options).join()}]`,
  );
}

/** Comes first under the operator that does not commute. */
export const FIRST_MAP = { scale: 3, shift: 5 };

type MapOptions = check.SerialScanOptions<typeof FIRST_MAP>;

/** The serial scan of affine maps. */
export const scanMaps = (maps: Items<typeof Affine>, options: MapOptions): Items<typeof Affine> =>
  Items.of(Affine, check.serialScan(maps.values(), composeOnHost, options));

/** Under an operator that neither commutes nor has an identity. */
export async function checkOrderedReduce(device: Device, grouped: Grouped, length: number): Promise<void> {
  const maps = affineMaps(length);
  const total = (group: typeof maps): Items => Items.of(Affine, [group.values().reduce(composeOnHost, FIRST_MAP)]);
  await expectValues(
    reduce(onDevice(device, maps, grouped), compose, { ...grouped.options, initial: FIRST_MAP }),
    perGroup(maps, grouped.groups, Affine, total),
    `The composed maps over ${grouped.label}`,
  );
}

/** See {@link checkOrderedReduce}. */
export async function checkOrderedScan(
  device: Device,
  grouped: Grouped,
  length: number,
  options: MapOptions = {},
): Promise<void> {
  const maps = affineMaps(length);
  await expectValues(
    scan(onDevice(device, maps, grouped), compose, { ...grouped.options, ...options }),
    overGroups(maps, grouped.groups, maps, (group) => scanMaps(group, options)),
    `The scanned maps over ${grouped.label} with [${Object.keys(options).join()}]`,
  );
}

/** For scalars, in groups that are not empty. */
export async function checkGroupExtremes(device: Device, grouped: Grouped, items: Items): Promise<void> {
  const leaf = itemAt(check.leavesOf(items.dtype), 0);
  for (const [name, find] of Object.entries({ argMin, argMax })) {
    const best = grouped.groups.map((group) => {
      const own = items.gather(group);
      const firstNaN = own.column(leaf).findIndex(Number.isNaN);
      return firstNaN >= 0 ? firstNaN : itemAt(check.sortedIndices(own, { descending: find === argMax }), 0);
    });
    const { values, indices } = find(onDevice(device, items, grouped), grouped.options);
    const origins = range(best.length).map((group) => itemAt(itemAt(grouped.groups, group), itemAt(best, group)));
    await expectValues(indices, best, `${name} over ${grouped.label}: the indices`);
    await expectItems(values, items.gather(origins), `${name} over ${grouped.label}`);
  }
}
