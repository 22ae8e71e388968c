import { expect, test } from "vitest";
import { readGraph } from "../src/read/read-graph.ts";

const BANNER = "%%MatrixMarket matrix coordinate";

function edgesOf(text, options?) {
  const { ids, edges } = readGraph(Buffer.from(text), options);
  return edges.map(({ from, to, weight }) => `${ids[from]}>${ids[to]}:${weight}`).join(" ");
}

test.each([
  "1 2 0.5\n2 3 10",
  "1;2;0,5\n2;3;10,000",
  "\uFEFF# roads\r\n\r\n 1\t2  .5 # toll\r\n2 3 1E1\r\n",
  "1,2,0.5,\r2, 3, 10,\r,,,\r",
  'sep=;\n"Weight";"To";"From"\n"0.5";"2";"1"\n10;3.0;2.0\n',
  'name,source,target,cost\n"High St, north",1,2,0.5\n,2,3,10\n',
  "\tsource\ttarget\tweight\n0\t1\t2\t0.5\n1\t2\t3\t10\n",
  `${BANNER} real general\n% roads\n3 3 2\n1 2 5e-1\n\n2 3 10\n`,
])("reads %j", (text) => {
  expect(edgesOf(text)).toBe("1>2:0.5 2>3:10");
});

test("mirrors symmetric matrices and undirected lists, and takes sparse ids", () => {
  expect(edgesOf(`${BANNER} pattern symmetric\n2 2 2\n2 1\n2 2`)).toBe("2>1:1 1>2:1 2>2:1");
  expect(edgesOf("0 9007199254740991", { undirected: true })).toBe("0>9007199254740991:1 9007199254740991>0:1");
  expect(edgesOf("1 2 -3 1700000000", { unweighted: true })).toBe("1>2:1");
});

test.each([
  ["", /no edges/],
  ["1\0 \x002\0", /not UTF-8/],
  ["1 2 3\n\n2 3", /Line 3.*weight/],
  ["1 2\n2 3 4", /Line 2.*3 fields/],
  ["1 2 -1", /Line 1.*0 or more.*--unweighted/],
  ["1;2;1,234", /Line 1.*like 1234.5/],
  ["1;2;0,5\n2;3;1.234", /Line 2.*like 1234,5/],
  ["1 2 0,5", /Line 1.*whole number/],
  ["1.000;2", /Line 1.*whole number/],
  ["1 2 3 4", /Line 1.*which of the fields/],
  ["alice bob", /Line 1.*header/],
  ["source,target,km\n1,2,3", /Line 1.*"weight"/],
  [`${BANNER} real general\n2 2 2\n1 2 1`, /Line 2.*2 entries.*has 1/],
  [`${BANNER} real general\n2 3 0`, /Line 2.*square/],
  [`${BANNER} real general\n2 2 1\n0 1 1`, /Line 3.*from 1 to 2/],
  ["%%MatrixMarket matrix array real general\n1 1\n1", /Line 1.*coordinate/],
])("says what is wrong with %j", (text, message) => {
  expect(() => edgesOf(text)).toThrow(message);
});
