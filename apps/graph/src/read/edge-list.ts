import type { Graph } from "../graph.ts";
import { fail, isComment, weightOf, wholeNumber, type Line } from "./line.ts";

/** Which field holds what. */
interface Layout {
  readonly from: number;
  readonly to: number;
  readonly weight: number | undefined;
}

const SPACES = /\s+/;
const REMARK = /\s+#[^",;|\t]*$/;

/** Splits at separators outside quotes, and drops the empty fields that spreadsheets leave at the end. */
function fieldsOf({ text, untrimmed }: Line, separator: RegExp): string[] {
  const fields = (separator === SPACES ? text : untrimmed)
    .replace(REMARK, "")
    .split(separator)
    .map((field) => field.trim().replace(/^"\s*(.*?)\s*"$/, "$1"));
  return fields.slice(0, fields.findLastIndex((field) => field !== "") + 1);
}

function layoutOf(header: Line, names: readonly string[], unweighted: boolean): Layout {
  const find = (pattern: RegExp): number | undefined => {
    const [index, other] = names.flatMap((name, at) => (pattern.test(name.replace(/[\s_-]/g, "")) ? [at] : []));
    return other === undefined ? index : fail(header, `"${names[other]}" repeats an earlier column. Remove one.`);
  };
  const from = find(/^((source|src|from|start)(node)?(id)?|node1|id1|u)$/i);
  const to = find(/^((target|dst|dest|destination|to|end)(node)?(id)?|node2|id2|v)$/i);
  const weight = find(/^(weight|cost|distance|length|value|w)$/i);
  if (from === undefined || to === undefined) {
    fail(header, 'expected two vertex numbers, or a header like "source,target,weight". Start remarks with #.');
  }
  if (weight === undefined && names.length > 2 && !unweighted) {
    fail(header, 'no column is named "weight". Rename one, or pass --unweighted.');
  }
  return { from, to, weight };
}

/** Reads one edge a line: two vertex numbers and perhaps a weight, or the columns that a header names. */
export function readEdgeList(lines: readonly Line[], unweighted: boolean): Graph {
  const rows = lines.filter((line) => !isComment(line) && !/^([\s,;|"]*|"?sep=."?)$/.test(line.text));
  const [first] = rows;
  if (first === undefined) throw new Error('The file has no edges. Write one a line, like "1 2" or "1,2,0.5".');
  const sample = first.text.replace(REMARK, "");
  const mark = [";", "\t", "|", ","].find((candidate) => sample.includes(candidate));
  const isSpaced = mark === undefined || /^\d+\s[\d\s.]+$/.test(sample);
  const separator = isSpaced ? SPACES : new RegExp(`[${mark}](?=(?:[^"]*"[^"]*")*[^"]*$)`);

  const names = fieldsOf(first, separator);
  const hasHeader = !names.some((name) => /^[+-]?\d/.test(name));
  const layout = hasHeader
    ? layoutOf(first, names, unweighted)
    : { from: 0, to: 1, weight: names.length > 2 ? 2 : undefined };
  if (!hasHeader && names.length > 3 && !unweighted) {
    fail(first, "which of the fields is the weight? Add a header that names it, or pass --unweighted.");
  }
  if (hasHeader && rows.length === 1) fail(first, "no edge follows the header.");

  const records = rows.slice(hasHeader ? 1 : 0).map((line) => ({ line, fields: fieldsOf(line, separator) }));
  const weightField = unweighted ? undefined : layout.weight;
  // 1,5 shows a decimal comma, but 1,500 does not.
  const hasDecimalComma =
    weightField !== undefined &&
    records.some(({ fields }) => /^(0,\d+|\d+,(\d\d?|\d{4,}))$/.test(fields[weightField] ?? ""));

  const vertices = new Map<number, number>();
  const edges = records.map(({ line, fields }) => {
    if (fields.length > names.length && !unweighted) {
      fail(line, `it has ${fields.length} fields, but line ${first.number} has ${names.length}.`);
    }
    const vertex = (role: string, field: number): number => {
      const id = wholeNumber(line, role, fields[field]);
      if (!vertices.has(id)) vertices.set(id, vertices.size);
      return vertices.get(id) ?? 0;
    };
    return {
      from: vertex("the source", layout.from),
      to: vertex("the target", layout.to),
      weight: weightField === undefined ? 1 : weightOf(line, fields[weightField], hasDecimalComma ? "," : "."),
    };
  });
  return { ids: [...vertices.keys()], edges };
}
