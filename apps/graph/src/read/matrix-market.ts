import { bothWays, type Graph } from "../graph.ts";
import { fail, isComment, weightOf, wholeNumber, type Line } from "./line.ts";

const MAX_VERTICES = 2 ** 26;

/** Reads a square matrix in coordinate form: the entry at row i and column j is an edge from i to j. */
export function readMatrixMarket(banner: Line, lines: readonly Line[], unweighted: boolean): Graph {
  const [, format, field, symmetry] =
    /^%+\s*matrixmarket\s+matrix\s+(\w+)\s+(\w+)\s+(general|symmetric|skew-symmetric|hermitian)$/.exec(
      banner.text.toLowerCase(),
    ) ?? fail(banner, 'the banner must read like "%%MatrixMarket matrix coordinate real general".');
  if (format !== "coordinate") fail(banner, "only the coordinate format lists edges. Save the matrix as a sparse one.");
  if (!unweighted && (field === "complex" || symmetry === "skew-symmetric")) {
    fail(banner, "weights must be real, and 0 or more. To ignore them, pass --unweighted.");
  }

  const [sizes, ...entries] = lines.filter((line) => !isComment(line));
  if (sizes === undefined) fail(banner, "a line with the numbers of rows, columns and entries must follow.");
  const [rows, columns, count] = sizes.text.split(/\s+/);
  const size = wholeNumber(sizes, "the number of rows", rows);
  if (wholeNumber(sizes, "the number of columns", columns) !== size) fail(sizes, "a graph's matrix must be square.");
  if (size === 0 || size > MAX_VERTICES) fail(sizes, `the matrix must have from 1 to ${MAX_VERTICES} rows.`);
  if (wholeNumber(sizes, "the number of entries", count) !== entries.length) {
    fail(sizes, `${count} entries are announced, but the file has ${entries.length}. Is it complete?`);
  }

  const width = field === "pattern" ? 2 : field === "complex" ? 4 : 3;
  const edges = entries.flatMap((line) => {
    const fields = line.text.split(/\s+/);
    if (fields.length !== width)
      fail(line, `an entry of a ${field} matrix has ${width} numbers, not ${fields.length}.`);
    const vertex = (role: string, text: string | undefined): number => {
      const index = wholeNumber(line, role, text);
      return index >= 1 && index <= size ? index - 1 : fail(line, `${role} must be from 1 to ${size}.`);
    };
    const weight = unweighted || field === "pattern" ? 1 : weightOf(line, fields[2]);
    const edge = { from: vertex("the row", fields[0]), to: vertex("the column", fields[1]), weight };
    return symmetry === "general" || edge.from === edge.to ? [edge] : bothWays(edge);
  });
  return { ids: Array.from({ length: size }, (_, vertex) => vertex + 1), edges };
}
