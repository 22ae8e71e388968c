import { testBackend } from "./suite.ts";

await testBackend("cpu");
