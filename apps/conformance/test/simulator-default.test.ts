import { testBackend } from "./suite.ts";

await testBackend("simulator-default");
