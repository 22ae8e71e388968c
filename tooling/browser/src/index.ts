// Builds a page as for production, serves it from localhost, and opens it in headless Chromium.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { build, defaultClientConditions, preview } from "vite";
import which from "which";

const FLAGS = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  // Without these three, drawing to a canvas loses the device.
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  // SwiftShader unrolls its own clearing of workgroup memory, and then compiles for minutes.
  "--disable-dawn-features=use_vulkan_zero_initialize_workgroup_memory_extension",
];

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .map((name) => which.sync(name, { nothrow: true }))
  .find((path) => path !== null);

/** Whether the named tests can run. If not it says so, or throws if UPSWEEP_REQUIRE_BACKENDS has `chromium`. */
export function hasChromium(tests: string): boolean {
  if (executablePath !== undefined) return true;
  const missing = "There is no chromium on PATH.";
  if (/\bchromium\b/.test(process.env.UPSWEEP_REQUIRE_BACKENDS ?? ""))
    throw new Error(`UPSWEEP_REQUIRE_BACKENDS requires chromium. ${missing}`);
  // Reporters hide the console of a file with no test that ran.
  process.stderr.write(`Skipped ${tests}. ${missing}\n`);
  return false;
}

/** A page that is being served, and a browser to view it with. */
export interface Site {
  /** Opens a tab. `prepare` runs in it before the page's own scripts. */
  open(query?: string, prepare?: () => void): Promise<Page>;
  /** The uncaught errors and WebGPU warnings of every tab so far. */
  readonly problems: readonly string[];
  close(): Promise<void>;
}

/** Serves the `index.html` in `root`, bundled with Upsweep's sources and minified. */
export async function serve(root: string): Promise<Site> {
  const outDir = await mkdtemp(join(tmpdir(), "upsweep-page-"));
  const config = { root, logLevel: "error", build: { outDir } } as const;
  await build({ ...config, resolve: { conditions: ["upsweep-source", ...defaultClientConditions] } });
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const problems: string[] = [];
  return {
    problems,
    async open(query = "", prepare = () => {}) {
      const page = await browser.newPage();
      page.setDefaultTimeout(100_000);
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("console", (message) => {
        if (["warning", "error"].includes(message.type())) problems.push(message.text());
      });
      await page.addInitScript(prepare);
      await page.goto(`${server.resolvedUrls?.local[0]}${query}`);
      return page;
    },
    async close() {
      await Promise.all([browser.close(), server.close()]);
      await rm(outDir, { recursive: true });
    },
  };
}
