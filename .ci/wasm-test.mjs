// Cargo's runner for a test program built for wasm32-unknown-unknown: node wasm-test.mjs FILE.wasm
//
// That target has no output, and a panic stops the whole program with a trap. So the first failure
// ends the run, and its message has to be found in the program's memory.
import { readFileSync } from "node:fs";

const file = process.argv[2];
const { instance } = await WebAssembly.instantiate(readFileSync(file));

function panicMessages() {
  const memory = Buffer.from(instance.exports.memory.buffer).toString("latin1");
  return new Set(memory.match(/panicked at \S+:\d+:\d+:\n[\n -~]*/g));
}

try {
  const status = instance.exports.main(0, 0);
  if (status !== 0) throw new Error(`the tests ended with status ${status}`);
  console.log(`${file}: ok`);
} catch (error) {
  console.error(`${file}: FAILED`, ...panicMessages(), error);
  process.exitCode = 1;
}
