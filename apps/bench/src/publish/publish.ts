// Puts a run's results into the manual.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { drawChart } from "./chart.ts";
import { headlineOf, readResults } from "./results.ts";
import { printTable } from "./tables.ts";

const MARKED_TABLE = /<!-- table: (\w+) -->[^]*?<!-- end -->/g;

/**
 * Rewrites the marked tables of `performance.md` in the folder `docs`, and draws `performance.svg` there. What the
 * results have no lines for stays as it is. Gives the names of the tables that it rewrote.
 */
export function publish(resultsPath: string, docs: string): string[] {
  const lines = readResults(resultsPath);
  const headline = headlineOf(lines);
  const [page, rewritten] = [join(docs, "performance.md"), new Array<string>()];
  const text = readFileSync(page, "utf8").replace(MARKED_TABLE, (old, table: string) => {
    const own =
      table === "headline" ? headline : lines.filter((line) => line.table === table && !headline.includes(line));
    if (own.length === 0) return old;
    rewritten.push(table);
    return `<!-- table: ${table} -->\n\n${printTable(table, own)}\n\n<!-- end -->`;
  });
  if (rewritten.length === 0) throw new Error(`${resultsPath} has no results for the tables of ${page}.`);
  writeFileSync(page, text);
  if (headline.length > 0) writeFileSync(join(docs, "performance.svg"), drawChart(headline));
  return rewritten;
}
