// Prefix sums under any associative operator, in one pass.
import { blockLoad, blockScan, blockStore, mapTile } from "@upsweep/block-primitives";
import {
  computedReader,
  pack,
  reader,
  readOne,
  redirectedWriter,
  resolveReduction,
  sum,
  writer,
  zeroItem,
  type Accumulation,
  type Accumulator,
  type Combine,
  type CustomOperator,
  type Reader,
  type Reducer,
  type StockOperator,
  type Writer,
} from "@upsweep/collective";
import { checkOptions, runCall, type DeviceArray, type DType } from "@upsweep/core";
import { defineKernel, type Item, type U32 } from "@upsweep/kernel";
import { CHAIN_BUFFERS, planChain, runChain, type Chain } from "../engine/chain.ts";
import { destination } from "../engine/destination.ts";
import { checkOneAxis, commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { fitTiling } from "../engine/tiling.ts";
import { streamTuning } from "../tuning.ts";
import { scanStart, SCAN_OPTIONS, type ScanOptions } from "./options.ts";

interface ScanParameters {
  input: Reader;
  output: Writer;
  reducer: Reducer;
  initial: Item | undefined;
  exclusive: boolean;
  reverse: boolean;
  chain: Chain;
}

/** For primitives that scan with a reducer of their own. */
export const scanKernel = defineKernel(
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

/** Each item combined with all before it: a running sum, unless another operator is given. */
export function scan<D extends DType, How extends Accumulation = "widened", A extends DType = Accumulator<D, How>>(
  x: DeviceArray<D>,
  operator?: StockOperator<How>,
  options?: ScanOptions<A>,
): DeviceArray<A>;
export function scan<D extends DType, A extends DType = D>(
  x: DeviceArray<D>,
  operator: Combine<NoInfer<A>> | CustomOperator<NoInfer<A>>,
  options?: ScanOptions<A>,
): DeviceArray<A>;
export function scan(x: DeviceArray, operator: unknown = sum, options: ScanOptions<DType> = {}): DeviceArray {
  checkOptions("scan", options, SCAN_OPTIONS);
  return runCall("scan", { x }, (call) => {
    checkOneAxis(call, x);
    const reduction = resolveReduction(call, operator, x.dtype, options);
    const { stateWords, cost, reducer } = reduction;
    const initial = scanStart(call, reduction, options);
    const extent = commonExtent(call, { x });
    const out = destination(call, "out", options.out, reduction.dtype, x.shape, extent.deviceCount);
    const [exclusive, reverse] = [options.exclusive === true, options.reverse === true];
    const otherBuffers = CHAIN_BUFFERS + reduction.bufferCount + initial.bufferCount;
    staged(call, { inputs: { input: x }, extent, outputs: { output: out }, otherBuffers }, ({ input }, { output }) => {
      const tiling = fitTiling(call, streamTuning(call, "scan"), [input, output], {
        stateWords,
        cost,
        scattered: reverse,
      });
      const { grid, chain } = planChain(call, extent, tiling, stateWords);
      scanKernel(call, grid, {
        input: reader(input),
        output: writer(output),
        reducer,
        initial: initial.item,
        exclusive,
        reverse,
        chain,
      });
    });
    return out;
  });
}
