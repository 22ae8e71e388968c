// Generated lines. The printer offers every form of a value, and the forms that nothing reads are left out.

/** A line, or one that is needed only if something reads the name that it assigns. */
export type Line = string | { readonly name: string; readonly text: string };

/** Offers a constant, or with another keyword a variable or an assignment. */
export function offer(name: string, expression: string, keyword: "const " | "let " | "" = "const "): Line {
  return { name, text: `${keyword}${name} = ${expression};` };
}

/** The text of the lines that are needed, indented by their braces. */
export function joinLines(lines: readonly Line[]): string {
  const pending: string[] = [];
  const unread = new Map<string, string>();
  for (const line of lines) {
    if (typeof line === "string") pending.push(line);
    else unread.set(line.name, (unread.get(line.name) ?? "") + line.text);
  }
  for (let text = pending.pop(); text !== undefined; text = pending.pop()) {
    for (const name of text.match(/\w+/g) ?? []) {
      const assignments = unread.get(name);
      if (assignments !== undefined) pending.push(assignments);
      unread.delete(name);
    }
  }

  let depth = 0;
  const indent = (text: string): string => {
    if (text.startsWith("}")) depth--;
    return "  ".repeat(text.endsWith("{") ? depth++ : depth) + text;
  };
  return lines
    .flatMap((line) => (typeof line === "string" ? indent(line) : unread.has(line.name) ? [] : indent(line.text)))
    .join("\n");
}
