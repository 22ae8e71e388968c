// The whole suite. A new group of cases registers here.
import { hugeCases } from "../huge/cases.ts";
import { propertyCases } from "../properties/cases.ts";
import { foundCases } from "../properties/found.ts";
import { programCases } from "../properties/programs.ts";
import { arithmeticCases } from "./arithmetic.ts";
import type { Case, CaseSettings } from "./case.ts";
import { argExtremeCases } from "./arg-extremes.ts";
import { axisScanCases } from "./axis-scans.ts";
import { badInputCases } from "./bad-input.ts";
import { blockCases } from "./blocks.ts";
import { bucketSortCases } from "./bucket-sorts.ts";
import { byKeyCases } from "./by-key.ts";
import { compactionCases } from "./compaction.ts";
import { countCases } from "./counts.ts";
import { doubleBufferCases } from "./double-buffers.ts";
import { failureCases } from "./failures.ts";
import { floatSumCases } from "./float-sums.ts";
import { hazardCases } from "./hazards.ts";
import { histogramCases } from "./histograms.ts";
import { gatherCases } from "./gathers.ts";
import { largeCases } from "./large.ts";
import { lazyCases } from "./lazy.ts";
import { mapCases } from "./maps.ts";
import { largeMergeCases } from "./merge-large.ts";
import { lineSortCases } from "./line-sorts.ts";
import { mergeSortCases } from "./merge-sorts.ts";
import { mergeCases } from "./merges.ts";
import { operatorCases } from "./operators.ts";
import { overlapCases } from "./overlaps.ts";
import { placementCases } from "./placements.ts";
import { recordingCases } from "./recordings.ts";
import { recordCases } from "./records.ts";
import { reductionCases } from "./reductions.ts";
import { resourceCases } from "./resources.ts";
import { searchCases } from "./searches.ts";
import { runLengthCases } from "./run-lengths.ts";
import { segmentScanCases } from "./segment-scans.ts";
import { sortCases } from "./sorts.ts";
import { strategyCases } from "./strategies.ts";
import { topKContractCases } from "./top-k-contract.ts";
import { groupedTopKCases } from "./top-k-grouped.ts";
import { topKCases } from "./top-k.ts";
import { writeCases } from "./writes.ts";

const groups: readonly ((settings: CaseSettings) => readonly Case[])[] = [
  arithmeticCases,
  argExtremeCases,
  axisScanCases,
  badInputCases,
  blockCases,
  bucketSortCases,
  byKeyCases,
  compactionCases,
  countCases,
  doubleBufferCases,
  failureCases,
  floatSumCases,
  gatherCases,
  hazardCases,
  histogramCases,
  largeCases,
  largeMergeCases,
  lazyCases,
  mapCases,
  lineSortCases,
  mergeCases,
  mergeSortCases,
  operatorCases,
  overlapCases,
  placementCases,
  recordCases,
  recordingCases,
  reductionCases,
  resourceCases,
  searchCases,
  runLengthCases,
  segmentScanCases,
  sortCases,
  strategyCases,
  topKCases,
  topKContractCases,
  groupedTopKCases,
  writeCases,
  foundCases,
  hugeCases,
  programCases,
  propertyCases,
];

/** Every case of every tier. */
export function conformanceCases(settings: CaseSettings = {}): Case[] {
  return groups.flatMap((group) => group(settings));
}
