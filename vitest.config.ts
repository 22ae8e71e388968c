import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["upsweep-source", "node"] } },
  test: {
    include: ["{packages,apps,tooling}/*/test/**/*.test.ts"],
    testTimeout: 120_000,
    // The default leaves one core idle, which is half of a small CI machine.
    maxWorkers: "100%",
  },
});
