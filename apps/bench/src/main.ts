import { fileURLToPath } from "node:url";
import { publish } from "./publish/publish.ts";
import { Report } from "./report.ts";
import { parseSettings, USAGE } from "./settings.ts";
import { cpuTable } from "./tables/cpu.ts";
import { deviceTable } from "./tables/device.ts";
import { overheadTable } from "./tables/overhead.ts";
import { serveShare } from "./tables/share.ts";
import { sweepTable } from "./tables/sweep.ts";
import { transferTable } from "./tables/transfer.ts";
import { wallTable } from "./tables/wall.ts";

const TABLES = {
  device: deviceTable,
  sweep: sweepTable,
  wall: wallTable,
  overhead: overheadTable,
  transfer: transferTable,
  cpu: cpuTable,
};

const DOCS = fileURLToPath(new URL("../../../docs", import.meta.url));

function orExit<Value>(body: () => Value): Value {
  try {
    return body();
  } catch (error) {
    console.error(`${error instanceof Error ? error.message : String(error)} See --help.`);
    return process.exit(2);
  }
}

const settings = orExit(() => parseSettings(process.argv.slice(2)));
const { publish: results } = settings;
const report = new Report(settings.json);
if (settings.help) console.log(USAGE);
else if (results !== undefined) console.log(`Rewrote: ${orExit(() => publish(results, DOCS)).join(", ")}.`);
else if (settings.share !== undefined) await serveShare(settings, JSON.parse(settings.share));
else for (const table of settings.tables) await TABLES[table](settings, report);
process.exitCode = report.failures > 0 ? 1 : 0;
