// Scans one contiguous line.
import { blockLoad, blockScan, blockStore, mapTile } from "@upsweep/block-primitives";
import { computedReader, pack, reader, readOne, redirectedWriter, writer, zeroItem } from "@upsweep/collective";
import type { Extent, Reader, Reducer, Reduction, Writer } from "@upsweep/collective";
import { u32, type Call, type DeviceArray, type IndexArray } from "@upsweep/core";
import { defineKernel, type Item, type Parameter, type U32 } from "@upsweep/kernel";
import { runChain, type Chain } from "../engine/chain.ts";
import { planChain } from "../engine/chain-plan.ts";
import { fitTiling } from "../engine/tiling.ts";
import { scanTuning } from "../tuning/stream.ts";
import { FORWARD, type Direction } from "./options.ts";

interface ScanParameters {
  input: Reader;
  output: Writer;
  reducer: Reducer;
  initial: Item | undefined;
  exclusive: boolean;
  reverse: boolean;
  chain: Chain;
}

const scanKernel = defineKernel(
  "scan",
  (k, { input, output, reducer, initial, exclusive, reverse, chain }: ScanParameters) => {
    const mirror = (index: U32): U32 => chain.length.sub(1).sub(index);
    const source = reverse ? computedReader(input.dtype, (index) => readOne(input, mirror(index))) : input;
    const target = reverse ? redirectedWriter(k, output, mirror) : output;
    runChain(k, chain, {
      operator: reducer,
      like: zeroItem(output.dtype),
      initial,
      visit(range, layout) {
        const tile = mapTile(blockLoad(k, layout, source, range), (raw, slot) =>
          reducer.lift(raw, range.start.add(layout.position(slot))),
        );
        const scanned = blockScan(k, tile, reducer);
        return {
          total: scanned.total,
          finish(prefix) {
            const results = exclusive
              ? mapTile(scanned.exclusive(prefix), ({ value }) => value)
              : scanned.inclusive(prefix);
            blockStore(
              k,
              mapTile(results, (item) => pack(output.dtype, item)),
              target,
              range,
            );
          },
        };
      },
    });
  },
);

/** A scan as the host describes it. The arrays must have been staged. */
interface FlatPass {
  readonly extent: Extent;
  readonly values: DeviceArray;
  readonly reduction: Pick<Reduction, "reducer" | "stateWords" | "cost">;
  readonly initial: Parameter<Item> | undefined;
  readonly output: DeviceArray;
}

export function scanFlat(
  call: Call,
  { extent, values, reduction, initial, output }: FlatPass,
  direction: Direction,
): void {
  const { reducer, stateWords, cost } = reduction;
  const workload = { stateWords, cost, scattered: direction.reverse };
  const tiling = fitTiling(call, scanTuning(call, stateWords), [values, output], workload);
  for (const { grid, chain } of planChain(call, extent, tiling, stateWords)) {
    scanKernel(call, grid, { input: reader(values), output: writer(output), reducer, initial, ...direction, chain });
  }
}

/** The inclusive scan under a primitive's own reducer, whose states are one u32, as scratch. */
export function scanScratch(call: Call, extent: Extent, values: DeviceArray, reducer: Parameter<Reducer>): IndexArray {
  const output = call.scratch(u32, values.length);
  const reduction = { reducer, stateWords: 1, cost: 1 };
  scanFlat(call, { extent, values, reduction, initial: undefined, output }, FORWARD);
  return output;
}
