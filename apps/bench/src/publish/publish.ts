// Puts a run's results into the manual.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { drawChart } from "./chart.ts";
import { distinct, HEADLINE_ROWS, headlineOf, readResults, type Line } from "./results.ts";
import { printSizes, printSkews, printTable } from "./tables.ts";

const MARKED_TABLE = /<!-- table: (\w+) -->[^]*?<!-- end -->/g;

/** Device times go to four tables. Of those at lesser lengths, only the headline rows are shown. */
function tableOf(line: Line, headline: readonly Line[], skewedLengths: readonly Line["n"][]): string | undefined {
  if (line.table !== "device") return line.table;
  if (headline.includes(line)) return "headline";
  if (line.distribution === "uniform" && line.n === (headline[0] ?? line).n) return "device";
  if (skewedLengths.includes(line.n)) return "skews";
  return HEADLINE_ROWS.includes(line.row) ? "sizes" : undefined;
}

function print(table: string, lines: readonly Line[]): string {
  return table === "sizes" ? printSizes(lines) : table === "skews" ? printSkews(lines) : printTable(table, lines);
}

/**
 * Rewrites the marked tables of `performance.md` in the folder `docs`, and draws `performance.svg` there. What the
 * results have no lines for stays as it is. Gives the names of the tables that it rewrote.
 */
export function publish(resultsPath: string, docs: string): string[] {
  const lines = readResults(resultsPath);
  const headline = headlineOf(lines);
  const skewedLengths = distinct(
    lines.filter(({ table, distribution }) => table === "device" && distribution !== "uniform"),
    ({ n }) => n,
  );
  const [page, rewritten] = [join(docs, "performance.md"), new Array<string>()];
  const text = readFileSync(page, "utf8").replace(MARKED_TABLE, (old, table: string) => {
    const own = lines.filter((line) => tableOf(line, headline, skewedLengths) === table);
    if (table === "headline") own.sort((a, b) => headline.indexOf(a) - headline.indexOf(b));
    if (own.length === 0) return old;
    rewritten.push(table);
    return `<!-- table: ${table} -->\n\n${print(table, own)}\n\n<!-- end -->`;
  });
  if (rewritten.length === 0) throw new Error(`${resultsPath} has no results for the tables of ${page}.`);
  writeFileSync(page, text);
  if (headline.length > 0) writeFileSync(join(docs, "performance.svg"), drawChart(headline));
  return rewritten;
}
