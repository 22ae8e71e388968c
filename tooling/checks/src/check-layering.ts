// Run from the repository's root.
import { findBreaches } from "./layering.ts";

const breaches = findBreaches(process.cwd());
console.log(breaches.length === 0 ? "The layering holds." : breaches.join("\n"));
process.exitCode = breaches.length === 0 ? 0 : 1;
