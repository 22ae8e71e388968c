// Runs the conformance suite on the worker backend: its core tier, or with --full all but the largest cases.
import { parseArgs } from "node:util";
import { runConformance } from "@upsweep/testing";
import { workerBackend } from "./backend.ts";

const { values } = parseArgs({ options: { full: { type: "boolean" } } });
const { passed, failed } = await runConformance(workerBackend, { tiers: [values.full === true ? "full" : "core"] });
for (const { name, error } of failed) console.error(`FAILED ${name}: ${error?.message}`);
console.log(`${passed.length} passed, ${failed.length} failed`);
process.exitCode = failed.length === 0 ? 0 : 1;
