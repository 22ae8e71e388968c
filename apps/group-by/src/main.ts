// Groups a generated table or an Arrow file on the best device, and checks and times it against plain JavaScript.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { createDevice } from "upsweep";
import { isKey, isNumeric, uploadKeys, uploadNumbers } from "./columns.ts";
import { groupBy } from "./group-by.ts";
import { agrees, plainGroupBy } from "./reference.ts";
import { generateSales, pickColumn, readTable } from "./table.ts";

async function main(): Promise<void> {
  const { values: options, positionals: paths } = parseArgs({
    allowPositionals: true,
    options: {
      key: { type: "string" },
      value: { type: "string" },
      top: { type: "string", default: "5" },
      backend: { type: "string" },
    },
  });
  if (!/^\d+$/.test(options.top)) throw new Error(`--top takes a whole number, not "${options.top}".`);
  if (paths.length > 1) throw new Error("Name one file, or none.");
  const backend = (["webgpu", "opencl", "cpu"] as const).find((name) => name === options.backend);
  if (backend !== options.backend) throw new Error("--backend takes webgpu, opencl or cpu.");
  const table = paths[0] === undefined ? generateSales(2 ** 21, 1000) : readTable(readFileSync(paths[0]));
  const key = pickColumn(table, "--key", options.key, isKey, options.value);
  const value = pickColumn(table, "--value", options.value, isNumeric, key.name);
  const limit = Number(options.top);

  const device = await createDevice({ backend });
  try {
    console.log(`Device: ${device.info.name} (${device.info.backend})`);
    const query = () =>
      device.scope(() => groupBy(uploadKeys(device, key.vector), uploadNumbers(device, value.vector), limit));
    // The first run compiles.
    await query();
    const start = performance.now();
    const found = await query();
    const middle = performance.now();
    const expected = plainGroupBy(key.vector, value.vector, limit);
    const [time, plainTime] = [middle - start, performance.now() - middle].map((elapsed) => elapsed.toFixed(1));
    if (!agrees(found, expected, value.vector)) {
      throw new Error("The totals differ from plain JavaScript's. If integer sums pass 64 bits, cast them to Float64.");
    }
    console.log(`Sum of ${value.name} by ${key.name}: ${table.numRows} rows in ${found.groups.length} groups`);
    console.table(found.top);
    console.log(`  correct in ${time} ms with the upload; plain JavaScript takes ${plainTime} ms`);
  } finally {
    device.dispose();
  }
}

await main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
