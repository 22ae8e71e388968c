// npm runs this when it installs the repository from a git URL. It makes the root one self-contained package:
// `upsweep` in dist/, and the scoped packages that it imports in dist/node_modules/. It needs only npm and Node 20.
import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";

// pnpm runs it too, after each install in the workspace, where nothing uses the result.
if (process.env.npm_config_user_agent?.startsWith("pnpm/")) process.exit();

const scoped = readdirSync("packages").filter(
  (name) => !["upsweep", "testing"].includes(name) && existsSync(`packages/${name}/package.json`),
);

mkdirSync("packages/node_modules/@upsweep", { recursive: true });
try {
  for (const name of scoped)
    symlinkSync(resolve("packages", name), `packages/node_modules/@upsweep/${name}`, "junction");
  execSync("tsc -b packages/upsweep", { stdio: "inherit" });
} finally {
  rmSync("packages/node_modules", { recursive: true });
}

const copy = (from, to) => cpSync(from, to, { recursive: true, filter: (path) => !path.endsWith(".tsbuildinfo") });
rmSync("dist", { recursive: true, force: true });
copy("packages/upsweep/dist", "dist");
for (const name of scoped) {
  for (const part of ["package.json", "dist"])
    copy(`packages/${name}/${part}`, `dist/node_modules/@upsweep/${name}/${part}`);
}
