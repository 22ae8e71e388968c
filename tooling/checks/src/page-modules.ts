// Turns a Markdown page's examples into modules whose lines are numbered as the page's are.
//
// A page's examples make one module, in which each sees what the earlier ones declared. If the first imports nothing,
// they also see `device` and the exports of `upsweep`. An example fenced as `ts no-run` is a module of its own.
// A statement that ends in a comment such as `// [1, 2]` must give those items.
import { parseSync } from "oxc-parser";

/** The source of some examples. */
export interface PageModule {
  readonly code: string;
  readonly runs: boolean;
}

interface Example extends PageModule {
  /** The number of lines above its first. */
  readonly line: number;
}

const FENCE = /^```(?:ts|js|typescript|javascript)\b(.*)\n([^]*?)^```/gm;
const SHOWN_RESULT = /^(?!const |let |\s)(?:console\.log\((.*)\)|(.*)); \/\/ (?:\w+Array )?(\[.*\])$/gm;

const lineCount = (text: string): number => text.split("\n").length - 1;

/** Blanks an example's imports, and adds each imported name's own statement to `imports`. */
function hoistImports(code: string, imports: Map<string, string>): string {
  const declarations = parseSync("example.ts", code).program.body.filter((node) => node.type === "ImportDeclaration");
  return declarations.reduceRight((rest, { start, end, specifiers, source, importKind }) => {
    for (const specifier of specifiers) {
      const text = code.slice(specifier.start, specifier.end);
      const clause = specifier.type === "ImportSpecifier" ? `{ ${text} }` : text;
      imports.set(
        specifier.local.name,
        `import ${importKind === "type" ? "type " : ""}${clause} from "${source.value}";`,
      );
    }
    return rest.slice(0, start) + "\n".repeat(lineCount(code.slice(start, end))) + rest.slice(end);
  }, code);
}

function joinExamples(examples: readonly Example[], implied: readonly string[]): string {
  const imports = new Map<string, string>();
  let [body, isFragment] = ["", false];
  for (const example of examples) {
    const code = hoistImports(example.code, imports).replaceAll(SHOWN_RESULT, "await shows($1$2, $3);");
    if (example === examples[0]) isFragment = imports.size === 0;
    body += `${"\n".repeat(example.line - lineCount(body))}{${code}`;
  }
  if (isFragment) hoistImports(`import { ${implied.join(", ")} } from "upsweep";`, imports);
  const prelude = `import { shows${isFragment ? ", device" : ""} } from "./prelude.ts";`;
  return [body + "}".repeat(examples.length), prelude, ...imports.values(), ""].join("\n");
}

/** The modules of a page. `implied` names the values that `upsweep` exports. */
export function modulesOf(page: string, implied: readonly string[]): PageModule[] {
  const examples = Array.from(page.matchAll(FENCE), ({ 1: flags = "", 2: code = "", index }) => ({
    code,
    runs: !flags.includes("no-run"),
    line: lineCount(page.slice(0, index)) + 1,
  }));
  const groups = [examples.filter(({ runs }) => runs), ...examples.filter(({ runs }) => !runs).map((each) => [each])];
  return groups
    .filter((group) => group.length > 0)
    .map((group) => ({ code: joinExamples(group, implied), runs: group.every(({ runs }) => runs) }));
}
