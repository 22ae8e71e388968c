// reduce and scan under the stock operators.
import { all, and, any, max, min, or, product, range, sum, xor, type StockOperator } from "@upsweep/collective";
import { bf16, f16, f32, f64, i16, i32, i64, i8, itemAt, record, u16, u32, u64, u8 } from "@upsweep/core";
import type { Device, DType, ScalarType } from "@upsweep/core";
import { reduce, scan } from "@upsweep/device-primitives";
import * as check from "../harness/index.ts";
import { expectItems, expectValues, generate, Items, type Case, type StockOptions } from "../harness/index.ts";
import { operandsFor } from "./reduction-inputs.ts";

/** Checks both primitives on one input. */
export async function checkStock(
  device: Device,
  items: Items,
  operator: StockOperator,
  options: StockOptions = {},
): Promise<void> {
  const x = items.upload(device);
  const { exclusive, reverse, ...shared } = { ...options, initial: options.initial?.upload(device) };
  const label = `${operator.name} of ${items.length} ${items.dtype.name} with [${Object.keys(options).join()}]`;
  const scanned = scan(x, operator, { ...shared, exclusive, reverse });
  await expectValues(scanned, check.stockScan(items, operator, options), `scan: ${label}`);
  if (exclusive === true || reverse === true) return;
  await expectValues(reduce(x, operator, shared), check.stockReduce(items, operator, options), `reduce: ${label}`);
}

function everyOperator(dtype: ScalarType): Case {
  const bitwise = dtype.kind === "float" ? [] : [and, or, xor];
  return {
    name: `reduce and scan ${dtype.name} with every stock operator`,
    async run(device) {
      const { tile } = check.useTinyTiles(device);
      for (const operator of [sum, product, min, max, all, any, ...bitwise]) {
        for (const length of [0, 1, 9 * tile + 3])
          await checkStock(device, operandsFor(operator, dtype, length), operator);
        await checkStock(device, operandsFor(operator, dtype, 7), operator, { exclusive: true });
      }
    },
  };
}

function atEveryEdge(dtype: DType, operator: StockOperator, tiers: Case["tiers"]): Case {
  return {
    name: `reduce and scan ${dtype.name} with ${operator.name} around each change of algorithm`,
    tiers,
    async run(device) {
      const lengths = check.edgeLengths(device, (length) => {
        const x = device.empty(dtype, length);
        return [scan(x, operator), reduce(x, operator)];
      });
      for (const length of lengths) await checkStock(device, operandsFor(operator, dtype, length), operator);
    },
  };
}

function firstExtreme(dtype: ScalarType, tiers: Case["tiers"] = []): Case {
  return {
    name: `min and max of ${dtype.name} keep the bits of the first NaN or zero`,
    tiers,
    async run(device) {
      const pool = generate(dtype, 40 * check.useTinyTiles(device).tile, "few");
      const values = pool.column(itemAt(check.leavesOf(dtype), 0));
      const zeros = pool.gather(range(pool.length).filter((index) => values[index] === 0));
      const firstNaN = values.findIndex((value) => Number.isNaN(value));
      for (const operator of [min, max]) {
        await expectItems(reduce(pool.upload(device), operator), pool.gather([firstNaN]), `${operator.name} of NaNs`);
        const firsts = zeros.gather(range(zeros.length).fill(0));
        await expectItems(scan(zeros.upload(device), operator), firsts, `${operator.name} of zeros`);
      }
    },
  };
}

const ACCUMULATORS: readonly (readonly [DType, DType])[] = [
  [u32, u64],
  [i32, i64],
  [i8, i64],
  [u8, u8],
  [i16, i16],
  [u16, f64],
  [f32, f64],
  [f16, i32],
  [record({ a: u8, b: f32 }), record({ a: u64, b: f64 })],
];

/** The cases of stock operators. */
export function reductionCases(): Case[] {
  return [
    ...check.SCALAR_TYPES.map(everyOperator),
    atEveryEdge(u32, sum, ["core"]),
    atEveryEdge(i8, max, ["core"]),
    atEveryEdge(f64, sum, []),
    atEveryEdge(u16, sum, []),
    atEveryEdge(f32, min, []),
    firstExtreme(f32, ["core"]),
    ...[f16, bf16, f64].map((dtype) => firstExtreme(dtype)),
    {
      name: "reduce and scan past a tile of tiles and two look-back windows",
      tiers: ["core", "paths"],
      async run(device) {
        await checkStock(device, generate(u32, check.useTinyTiles(device).manyTiles), sum);
      },
    },
    {
      name: "reduce and scan 64-bit and 8-bit items over many tiles",
      tiers: ["core", "paths"],
      async run(device) {
        const length = 19 * check.useTinyTiles(device).tile + 1;
        await checkStock(device, generate(i64, length), sum);
        await checkStock(device, generate(u8, length), xor);
      },
    },
    {
      name: "scan with each combination of exclusive, reverse and initial",
      async run(device) {
        const { tile } = check.useTinyTiles(device);
        for (const flags of range(8)) {
          const [exclusive, reverse] = [(flags & 1) !== 0, (flags & 2) !== 0];
          const initial = (flags & 4) === 0 ? undefined : Items.of(i32, [-7]);
          for (const length of [0, 1, tile, 5 * tile + 1]) {
            await checkStock(device, generate(i32, length), sum, { exclusive, reverse, initial });
            await checkStock(device, generate(i8, length), sum, { exclusive, reverse, initial });
          }
        }
      },
    },
    {
      name: "reduce and scan in another accumulator type",
      async run(device) {
        const length = 5 * check.useTinyTiles(device).tile + 1;
        for (const [from, dtype] of ACCUMULATORS)
          await checkStock(device, operandsFor(sum, from, length), sum, { dtype });
      },
    },
    {
      name: "reduce and scan propagate NaN unless skipNaN is set",
      async run(device) {
        const length = 5 * check.useTinyTiles(device).tile + 1;
        for (const dtype of [f16, f32, f64]) {
          const items = Items.of(
            dtype,
            range(length).map((index) => (index % 37 === 36 ? NaN : 1)),
          );
          for (const operator of [sum, product, min, max]) {
            for (const skipNaN of [false, true]) await checkStock(device, items, operator, { skipNaN });
          }
          await checkStock(device, Items.of(dtype, [NaN, NaN]), min, { skipNaN: true });
        }
      },
    },
    {
      name: "reduce takes all items of an array of any shape",
      async run(device) {
        const total = reduce(device.array(range(24), { dtype: u32, shape: [2, 3, 4] }));
        check.expectEqual(total.shape.length, 0, "The rank");
        await expectValues(reduce(total, sum, { initial: 4 }), [280]);
      },
    },
  ];
}
