// What calls cost beside time: launches, scratch memory, and what they leave behind.
import { range, sum } from "@upsweep/collective";
import { f32, u32, u64, u8, type Device, type DType } from "@upsweep/core";
import { argMin, argsort, reduce, scan, sort, sortByKey } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectEqual, expectItems, expectThat, generate, type Case } from "../harness/index.ts";

/** The scratch of a planned sort, over the size of its keys and values. */
function sortScratch(device: Device, length: number, keyType: DType, valueType?: DType, inPlace = false): number {
  return device.scope(() => {
    const pairs = () => ({ keys: device.empty(keyType, length), values: valueType && device.empty(valueType, length) });
    const { keys, values } = pairs();
    const out = inPlace ? { keys, values } : pairs();
    const call = () => (values === undefined ? sort(keys, { out: out.keys }) : sortByKey(keys, values, { out }));
    const bytes = check.scratchBytesOf(device, () => check.plannedLaunches(device, call));
    return bytes / (length * (keyType.bytes + (valueType?.bytes ?? 0)));
  });
}

async function checkFlatMemory(device: Device, calls: number): Promise<void> {
  const x = generate(u32, 40).upload(device);
  const round = (): void =>
    device.scope(() => {
      reduce(scan(check.counted(x, 7)));
      check.expectError("argument", /bits/, () => sortByKey(x, x, { bits: [0, 33] }));
      check.expectError("argument", /overlap/, () => sortByKey(x, x, { out: { keys: x, values: x } }));
    });
  const totalAfter = async (rounds: number): Promise<number> => {
    for (const index of range(rounds)) {
      round();
      if (index % 10 === 9) await device.idle();
    }
    const { liveBytes, pooledBytes } = device.memory();
    return liveBytes + pooledBytes;
  };
  const settled = await totalAfter(20);
  expectEqual(await totalAfter(calls / 4), settled, `The memory after ${calls} calls`);
}

/** The cases of launches and memory. */
export function resourceCases(): Case[] {
  return [
    {
      name: "up to 2,048 items take one dispatch on a GPU",
      run(device) {
        const most = device.capabilities.processor === "gpu" ? 1 : Infinity;
        for (const dtype of [u32, f32, u8]) {
          const x = device.empty(dtype, 2048);
          const calls = {
            reduce: () => reduce(x),
            scan: () => scan(x),
            argMin: () => argMin(x),
            sort: () => sort(x),
            argsort: () => argsort(x),
            sortByKey: () => sortByKey(x, x),
          };
          for (const [name, call] of Object.entries(calls)) {
            const { length } = check.plannedLaunches(device, call);
            expectThat(length >= 1 && length <= most, `${name} of ${dtype.name} takes ${length} dispatches.`);
          }
        }
      },
    },
    {
      name: "a sort's scratch is one copy of the items plus 15%",
      run(device) {
        const length = 2 ** 21 + 1;
        const ratios = {
          keys: sortScratch(device, length, u32),
          pairs: sortScratch(device, length, f32, u32),
          "pairs in place": sortScratch(device, length, f32, u32, true),
          "wide keys": sortScratch(device, length, u64),
        };
        for (const [name, ratio] of Object.entries(ratios)) expectThat(ratio <= 1.15, `${name} need ${ratio} copies.`);
        device.trim();
      },
    },
    {
      name: "results do not depend on what pooled memory holds",
      tiers: ["core"],
      async run(device) {
        const items = generate(u32, check.useTinyTiles(device).manySortTiles);
        const x = items.upload(device);
        const order = check.sortedIndices(items);
        const calls = [
          [() => scan(x), check.stockScan(items, sum)],
          [() => reduce(x), check.stockReduce(items, sum)],
          [() => sortByKey(x, x).values, items.gather(order)],
          [() => scan(check.counted(x, 2000)), check.stockScan(items.slice(0, 2000), sum)],
        ] as const;
        for (const [index, [call, expected]] of calls.entries()) {
          check.dirtyPool(device, call);
          await expectItems(call(), expected, `Call ${index}`);
        }
      },
    },
    {
      name: "memory is flat over 10,000 calls, half of which throw",
      run: async (device) => checkFlatMemory(device, 10_000),
    },
  ];
}
