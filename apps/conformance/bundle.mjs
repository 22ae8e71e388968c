// Writes the command as one file, which needs only `webgpu` and `koffi` beside it.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  entryPoints: [fileURLToPath(new URL("src/main.ts", import.meta.url))],
  outfile: process.argv[2] ?? "dist/conformance.mjs",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  conditions: ["upsweep-source"],
  external: ["webgpu", "koffi"],
});
