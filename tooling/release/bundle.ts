// Builds a user's module with Vite as for production, and fails if it is too large or holds anything but Upsweep.
// Usage, in the user's project: node bundle.ts <module> <most kilobytes, gzipped>. The result is bundle/page.js.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";

const [input = "", limit] = process.argv.slice(2);
const result = await build({
  configFile: false,
  logLevel: "warn",
  build: { outDir: "bundle", rolldownOptions: { input, output: { entryFileNames: "page.js" } } },
});
assert("output" in result && result.output.length === 1, "The build must make one file.");
const [{ code, moduleIds, imports, dynamicImports }] = result.output;

const isOurs = (id: string): boolean =>
  /node_modules\/(upsweep|@upsweep\/[\w-]+)\/dist\//.test(id) && !/backend-opencl|platform\/node/.test(id);
const foreign = [...moduleIds.filter((id) => id !== resolve(input) && !isOurs(id)), ...imports, ...dynamicImports];
assert.deepEqual(foreign, [], "The bundle must hold only Upsweep's modules for browsers.");

const kilobytes = gzipSync(code).length / 1000;
console.log(`${input}: ${kilobytes.toFixed(1)} kB minified and gzipped, of at most ${limit}`);
assert(kilobytes <= Number(limit), "The bundle has grown past its limit.");
