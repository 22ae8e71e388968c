// The whole suite. A new group of cases registers here.
import { arithmeticCases } from "./arithmetic.ts";
import type { Case } from "./case.ts";
import { argExtremeCases } from "./arg-extremes.ts";
import { badInputCases } from "./bad-input.ts";
import { byKeyCases } from "./by-key.ts";
import { compactionCases } from "./compaction.ts";
import { countCases } from "./counts.ts";
import { doubleBufferCases } from "./double-buffers.ts";
import { floatSumCases } from "./float-sums.ts";
import { histogramCases } from "./histograms.ts";
import { largeCases } from "./large.ts";
import { largeMergeCases } from "./merge-large.ts";
import { mergeSortCases } from "./merge-sorts.ts";
import { mergeCases } from "./merges.ts";
import { operatorCases } from "./operators.ts";
import { placementCases } from "./placements.ts";
import { recordCases } from "./records.ts";
import { reductionCases } from "./reductions.ts";
import { resourceCases } from "./resources.ts";
import { searchCases } from "./searches.ts";
import { runLengthCases } from "./run-lengths.ts";
import { sortCases } from "./sorts.ts";
import { topKContractCases } from "./top-k-contract.ts";
import { topKCases } from "./top-k.ts";

const groups: readonly (() => readonly Case[])[] = [
  arithmeticCases,
  argExtremeCases,
  badInputCases,
  byKeyCases,
  compactionCases,
  countCases,
  doubleBufferCases,
  floatSumCases,
  histogramCases,
  largeCases,
  largeMergeCases,
  mergeCases,
  mergeSortCases,
  operatorCases,
  placementCases,
  recordCases,
  reductionCases,
  resourceCases,
  searchCases,
  runLengthCases,
  sortCases,
  topKCases,
  topKContractCases,
];

/** Every case of every tier. */
export function conformanceCases(): Case[] {
  return groups.flatMap((group) => group());
}
