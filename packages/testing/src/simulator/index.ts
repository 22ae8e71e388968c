export { simulatorBackend } from "./backend.ts";
export type { SimulatorOptions } from "./options.ts";
