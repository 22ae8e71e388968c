export { simulatorBackend, type SimulatorOptions } from "./simulator/index.ts";
export type { Case, CaseSettings, Tier } from "./conformance/case.ts";
export * from "./conformance/run.ts";
