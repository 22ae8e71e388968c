import { isConstant, resultsOf, walk, type Block, type Operand, type Register, type Statement } from "@upsweep/ir";

/**
 * Rewrites a kernel's body so that an f64 which is only moved stays in two words, since JavaScript may change
 * the bits of a NaN. Afterwards no variable is an f64, and only results of arithmetic are taken apart.
 */
export function splitDoubles(body: Block): Block {
  let nextId = 0;
  walk(body, (statement) => {
    for (const { id } of resultsOf(statement)) nextId = Math.max(nextId, id + 1);
  });
  const newWord = (): Register => ({ id: nextId++, type: "u32" });

  const wordsOf = new Map<number, readonly Operand[]>();
  const halvesOf = new Map<number, readonly [Register, Register]>();
  const halves = ({ id }: Register): readonly [Register, Register] => {
    const pair = halvesOf.get(id) ?? [newWord(), newWord()];
    halvesOf.set(id, pair);
    return pair;
  };

  const rewrite = (statement: Statement): Block => {
    if (statement.kind === "loop") return [{ ...statement, body: statement.body.flatMap(rewrite) }];
    if (statement.kind === "if") {
      return [{ ...statement, body: statement.body.flatMap(rewrite), otherwise: statement.otherwise.flatMap(rewrite) }];
    }
    if (statement.kind === "compute") {
      const { operation, args, result } = statement;
      if (operation === "f64FromBits") wordsOf.set(result.id, args);
      const [double] = args;
      if ((operation !== "lowBits" && operation !== "highBits") || double === undefined || isConstant(double)) {
        return [statement];
      }
      const word = wordsOf.get(double.id)?.[operation === "lowBits" ? 0 : 1];
      if (word === undefined) return [statement];
      // A select is the IR's only copy.
      return [{ kind: "compute", result, operation: "select", args: [{ value: 1, type: "bool" }, word, word] }];
    }
    if (!("variable" in statement) || statement.variable.type !== "f64") return [statement];

    const [low, high] = halves(statement.variable);
    const [lowWord, highWord] = [newWord(), newWord()];
    const parts: Block =
      statement.kind === "get"
        ? [
            { kind: "get", result: lowWord, variable: low },
            { kind: "get", result: highWord, variable: high },
            { kind: "compute", result: statement.result, operation: "f64FromBits", args: [lowWord, highWord] },
          ]
        : [
            { kind: "compute", result: lowWord, operation: "lowBits", args: [statement.value] },
            { kind: "compute", result: highWord, operation: "highBits", args: [statement.value] },
            { kind: statement.kind, variable: low, value: lowWord },
            { kind: statement.kind, variable: high, value: highWord },
          ];
    return parts.flatMap(rewrite);
  };
  return body.flatMap(rewrite);
}
