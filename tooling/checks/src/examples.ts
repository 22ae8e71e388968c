// Type-checks and runs the manual's examples against the built packages, in a project of their own.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { modulesOf } from "./page-modules.ts";

/** Where the workspace has the other packages that examples import. */
const OTHER_PACKAGES = ["node_modules/@types/node", "apps/bench/node_modules/@types/three"];

const RUN_MS = 60_000;

function makeProject(root: string, project: string): void {
  const link = (name: string, folder: string): void => {
    mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
    symlinkSync(join(root, folder), join(project, "node_modules", name), "junction");
  };
  for (const path of globSync("packages/*/package.json", { cwd: root })) {
    const manifest: { name: string } = JSON.parse(readFileSync(join(root, path), "utf8"));
    link(manifest.name, dirname(path));
  }
  for (const folder of OTHER_PACKAGES) link(folder.replace(/.*node_modules\//, ""), folder);
  copyFileSync(join(root, "tooling/checks/prelude.ts"), join(project, "prelude.ts"));
  const compilerOptions = { rootDir: ".", composite: false, tsBuildInfoFile: null, types: ["node"] };
  const tsconfig = { extends: join(root, "tooling/tsconfig/base.json"), compilerOptions, include: ["*.ts"] };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify(tsconfig));
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
}

/** What went wrong in the examples of the pages. Line numbers are the pages' own. */
export function findFailingExamples(root: string, pages: readonly string[], implied: readonly string[]): string[] {
  const project = mkdtempSync(join(tmpdir(), "upsweep-docs-"));
  const failuresOf = (...args: string[]): string[] => {
    const run = spawnSync(process.execPath, args, { cwd: project, encoding: "utf8", timeout: RUN_MS });
    return run.status === 0 ? [] : [`${run.error?.message ?? ""}${run.stderr === "" ? run.stdout : run.stderr}`];
  };
  try {
    makeProject(root, project);
    const runnable: string[] = [];
    for (const page of pages) {
      modulesOf(readFileSync(join(root, page), "utf8"), implied).forEach(({ code, runs }, index) => {
        const file = `${page.replaceAll(/\W+(?!md$)/g, "_")}.${index}.ts`;
        writeFileSync(join(project, file), code);
        if (runs) runnable.push(file);
      });
    }
    // One process, so that the drivers load once.
    const imports = runnable.map((file) => `await import("./${file}");\nawait device.idle();\n`);
    writeFileSync(join(project, "run.js"), `import { device } from "./prelude.ts";\n${imports.join("")}`);
    return [...failuresOf(join(root, "node_modules/typescript/bin/tsc"), "--noEmit"), ...failuresOf("run.js")];
  } finally {
    rmSync(project, { recursive: true });
  }
}
