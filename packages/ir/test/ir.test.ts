import { describe, expect, test } from "vitest";
import { commonSpellings, findFault, identifier, printBlock, printOperand, prune } from "../src/index.ts";
import { workgroupWords } from "../src/index.ts";

const [a, b, c] = [0, 1, 2].map((id) => ({ id, type: "u32" }));
const [one, yes] = ["u32", "bool"].map((type) => ({ value: 1, type }));
const [input, output] = [0, 1].map((index) => ({ space: "storage", index }));
const shared = { space: "workgroup", index: 0 };
const add = (result, ...args) => ({ kind: "compute", operation: "add", result, args });
const put = (memory, ...values) => ({ kind: "store", memory, index: one, values, ownsQuad: false });
const branch = (condition, body, otherwise = []) => ({ kind: "if", condition, body, otherwise });
const increment = (result) => ({ kind: "atomic", operation: "add", memory: output, index: one, value: one, result });

const faultIn = (body) =>
  findFault({
    bindings: ["input", "output"].map((name) => ({ name, writable: name === "output" })),
    argumentCount: 1,
    workgroupArrays: [{ name: "shared", offset: 0, length: 4 }],
    privateArrays: [],
    body,
  });

describe("findFault", () => {
  test("accepts registers of enclosing blocks, and a break in a branch of a loop", () => {
    const body = [add(a, one, one), { kind: "loop", body: [branch(yes, [put(output, a), { kind: "break" }])] }];
    expect(faultIn(body)).toBeUndefined();
  });

  test.each([
    [/outside the block/, [branch(yes, [add(a, one, one)]), put(output, a)]],
    [/outside the block/, [branch(yes, [add(a, one, one)], [put(output, a)])]],
    [/outside the block/, [add(a, a, one)]],
    [/break is outside/, [branch(yes, [{ kind: "break" }])]],
    [/wrong type/, [add(a, one, yes)]],
    [/wrong type/, [add(a, one)]],
    [/wrong type/, [branch(one, [])]],
    [/argument is not declared/, [{ kind: "argument", result: a, index: 1 }]],
    [/private array is not declared/, [put({ space: "private", index: 0 }, one)]],
    [/read-only input/, [put(input, one)]],
    [/3 words wide/, [put(output, one, one, one)]],
    [/2 words wide/, [put(shared, one, one)]],
    [/cannot reach storage/, [{ kind: "uniformLoad", result: a, memory: output, index: one }]],
  ])("finds %s (%#)", (pattern, body) => expect(faultIn(body)).toMatch(pattern));
});

describe("prune", () => {
  test("keeps only what an effect depends on", () => {
    const [used, unused, effect] = [add(a, one, one), add(b, a, a), put(output, a)];
    expect(prune([used, branch(yes, [unused, effect])])).toEqual([used, branch(yes, [effect])]);
  });

  test("keeps a variable's later sets only if something reads it", () => {
    const variable = [
      { kind: "declare", variable: a, value: one },
      { kind: "get", result: b, variable: a },
      add(c, b, one),
      { kind: "set", variable: a, value: c },
    ];
    expect(prune(variable)).toEqual([]);
    expect(prune([...variable, put(output, b)])).toEqual([...variable, put(output, b)]);
  });

  test("keeps an atomic but drops its unused result", () => {
    expect(prune([increment(a)])).toEqual([increment(undefined)]);
    expect(prune([increment(a), put(output, a)])[0].result).toBe(a);
  });
});

describe("printing", () => {
  test("nests and indents blocks", () => {
    const dialect = {
      loop: "for (;;)",
      operand: printOperand,
      define: (result, expression) => `let ${printOperand(result)} = ${expression};`,
      operation: (name, args) => commonSpellings()[name](...args.map(printOperand)),
    };
    const sum = add(a, one, { value: 65535, type: "u32" });
    expect(printBlock([{ kind: "loop", body: [branch(yes, [sum], [{ kind: "break" }])] }], dialect, "")).toEqual([
      "for (;;) {",
      "  if (true) {",
      "    let v0 = 1u + 0xffffu;",
      "  } else {",
      "    break;",
      "  }",
      "}",
    ]);
  });

  test.each(["", "fn", "__proto__", 'a"; */ }\n', "é😀", "x".repeat(500)])("makes an identifier of %j", (name) => {
    expect(identifier("b0", name)).toMatch(/^b0(_[A-Za-z0-9]{1,40})*$/);
  });
});

test("workgroup arrays that overlap share their words", () => {
  const workgroupArrays = [0, 4].map((offset) => ({ offset, length: 10 }));
  expect(workgroupWords({ workgroupArrays })).toBe(14);
});
