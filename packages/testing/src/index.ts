export { simulatorBackend, type SimulatorOptions } from "./simulator/index.ts";
