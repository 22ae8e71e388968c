import { Report } from "./report.ts";
import { parseSettings, USAGE, type Settings } from "./settings.ts";
import { deviceTable } from "./tables/device.ts";

function readSettings(): Settings {
  try {
    return parseSettings(process.argv.slice(2));
  } catch (error) {
    console.error(`${error instanceof Error ? error.message : String(error)} See --help.`);
    return process.exit(2);
  }
}

const settings = readSettings();
const report = new Report(settings.json);
if (settings.help) console.log(USAGE);
else await deviceTable(settings, report);
process.exitCode = report.failures > 0 ? 1 : 0;
