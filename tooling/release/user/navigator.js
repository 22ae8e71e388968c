// Gives Node the WebGPU of a browser, so that it can run a bundled page.
import { create, globals } from "webgpu";

Object.assign(globalThis, globals, { navigator: { gpu: create([]) } });
