import { openWebGpu } from "@upsweep/backend-webgpu";
import { CaseRunner, selectCases } from "@upsweep/testing";

const runner = new CaseRunner(openWebGpu);
const cases = selectCases({ tiers: [new URLSearchParams(location.search).get("tier")] });

/** Gives why the case failed, if it did. */
window.runCase = async (name) => {
  const { error } = await runner.run(cases.find((one) => one.name === name));
  return error?.message;
};
