// A user's script that never disposes its device. Its argument says how it ends.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { openOpenCl } from "../src/index.ts";
import { assign, assignment } from "./kernels.ts";

const ending = isMainThread ? process.argv[2] : workerData;

async function launch() {
  const backend = await openOpenCl();
  const buffer = backend.allocate(16);
  // A new name defeats the driver's cache, so its threads are still compiling when the script ends.
  const program = backend.compile({ ...assign, name: crypto.randomUUID() });
  backend.submit([assignment(program, buffer, 0, 42)]);
  return async () => new Uint32Array(await backend.read(buffer, 0, 4))[0];
}

if (!isMainThread) {
  const reading = (await launch())();
  parentPort.postMessage(ending === "terminated" ? "started" : await reading);
} else if (ending === "workers" || ending === "terminated") {
  const use = async () => {
    const worker = new Worker(new URL(import.meta.url), { workerData: ending });
    const exited = once(worker, "exit");
    const [message] = await once(worker, "message");
    await (ending === "terminated" ? worker.terminate() : exited);
    return message;
  };
  console.log(...(await Promise.all([use(), use()])), await use());
} else {
  const read = await launch().catch((error) => console.log(error.code, error.message));
  if (ending === "reading") void read?.().then(console.log);
}
