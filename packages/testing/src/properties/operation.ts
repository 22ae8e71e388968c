// A scenario's operator, with items that suit it and its serial reference.
import * as collective from "@upsweep/collective";
import { range, type Combine, type StockOperator } from "@upsweep/collective";
import type { DType } from "@upsweep/core";
import { Affine, affineMaps, compose, composeOnHost, operandsFor } from "../conformance/reduction-inputs.ts";
import { Items, leavesOf, resultType, serialScan, stockReduce, stockScan } from "../harness/index.ts";
import type { SerialScanOptions } from "../harness/index.ts";
import { concatenate } from "../reference/merge.ts";
import { unchecked, zippable, type Trial } from "./trial.ts";

/** An operator on the device and on the host. */
export interface Operation {
  readonly operator: Combine<DType>;
  /** The type of the results. */
  readonly dtype: DType;
  readonly items: Items;
  /** One item. A callback has no identity, so it always has this. */
  readonly initial: Items | undefined;
  readonly skipNaN: boolean;
  scan(items: Items, options: SerialScanOptions<Items>): Items;
  /** Starts from `initial` unless told otherwise. */
  total(items: Items, initial?: Items): Items;
}

function stock(trial: Trial, given: DType, length: number): Operation {
  const { operator: name, switches } = trial.scenario;
  const hasFloats = leavesOf(given).some(({ dtype }) => dtype.kind === "float");
  const operator: StockOperator = collective[hasFloats && ["and", "or", "xor"].includes(name) ? "max" : name];
  const dtype = resultType(given, operator);
  const picks = operator.name === "min" || operator.name === "max";
  const operands = (type: DType, count: number): Items =>
    picks ? trial.items(type, count) : zippable(operandsFor(operator, type, count));
  const [initial, skipNaN] = [switches[2] ? operands(dtype, 1) : undefined, picks && switches[3]];
  return {
    operator: unchecked(operator),
    dtype,
    items: operands(given, length),
    initial,
    skipNaN,
    scan: (items, options) => stockScan(items, operator, { ...options, skipNaN }),
    total: (items, first = initial) => stockReduce(items, operator, { initial: first, skipNaN }),
  };
}

function custom(operator: Combine<DType>, all: Items, scan: Operation["scan"]): Operation {
  const initial = all.slice(0, 1);
  const total = (items: Items, first = initial): Items => scan(concatenate(first, items), {}).slice(items.length);
  return { operator, dtype: all.dtype, items: all.slice(1), initial, skipNaN: false, scan, total };
}

/** The scenario's operator over `length` items, of the given type if it takes any. */
export function operationOf(trial: Trial, dtype: DType, length: number): Operation {
  const { callback } = trial.scenario;
  if (callback === undefined) return stock(trial, dtype, length);
  if (callback === "compose") {
    const maps = ({ bytes }: Items) => new Items(Affine, bytes).values();
    return custom(unchecked(compose), affineMaps(length + 1), (items, { initial, ...direction }) =>
      Items.of(Affine, serialScan(maps(items), composeOnHost, { ...direction, initial: initial && maps(initial)[0] })),
    );
  }
  const pick = <T>(earlier: T, later: T): T => (callback === "later" ? later : earlier);
  return custom(pick, trial.items(dtype, length + 1), (items, { initial, ...direction }) =>
    concatenate(items, initial ?? items.slice(0, 0)).gather(
      serialScan(range(items.length), pick, { ...direction, initial: initial && items.length }),
    ),
  );
}
