// Generated lines. The printer offers every form of a value, and the forms that nothing reads are left out.

/** A line, or a definition that is needed only where its name is used. */
export type Line = string | { readonly name: string; readonly expression: string };

/** Offers a constant. */
export function offer(name: string, expression: string): Line {
  return { name, expression };
}

/** The text of the lines that are needed, indented by their braces. */
export function joinLines(lines: readonly Line[]): string {
  const used = new Set<string>();
  const kept: string[] = [];
  let depth = 0;
  for (const line of lines.toReversed()) {
    if (typeof line !== "string" && !used.has(line.name)) continue;
    const text = typeof line === "string" ? line : `const ${line.name} = ${line.expression};`;
    for (const name of text.match(/\w+/g) ?? []) used.add(name);
    if (text.endsWith("{")) depth--;
    kept.push("  ".repeat(depth) + text);
    if (text.startsWith("}")) depth++;
  }
  return kept.reverse().join("\n");
}
