// Prints the hash of pin.c built for wasm32. Any call to the system fails: the runtime makes none.
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
const system = {};
for (const { name } of WebAssembly.Module.imports(module)) {
  system[name] = () => {
    throw new Error(`The runtime called ${name}`);
  };
}
const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: system });
exports._initialize();
console.log(BigInt.asUintN(64, exports.pinned_hash()).toString(16).padStart(16, "0"));
