import { openWebGpu } from "@upsweep/backend-webgpu";
import { CaseRunner, selectCases } from "@upsweep/testing";

const runner = new CaseRunner(openWebGpu);
const cases = selectCases({ tiers: [new URLSearchParams(location.search).get("tier")] });

/** SwiftShader takes over half a minute to compile a set kernel, and a case may have three. */
const CASE_MILLISECONDS = 300_000;

/** Gives why the case failed, if it did. */
window.runCase = async (name) => {
  const { error } = await runner.run(
    cases.find((one) => one.name === name),
    CASE_MILLISECONDS,
  );
  return error?.message;
};
