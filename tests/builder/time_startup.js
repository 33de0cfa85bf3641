// Restores a memory image, runs main.py as the page does, and prints that call's main-thread CPU time in ms.
// Usage: node BUNDLE.mjs MODULE IMAGE GAME_TAR

import { readFileSync } from "node:fs";
import process from "node:process";
import { PythonInstance, populateDirectory } from "../../web/page/runtime/python-instance.js";
import { readTar } from "../../web/page/runtime/tar.js";

const [moduleBytes, image, gameTar] = process.argv.slice(2).map((path) => new Uint8Array(readFileSync(path)));
const python = new PythonInstance(populateDirectory(readTar(gameTar.buffer)), console.error);
const screenImports = new Proxy({}, { get: () => () => 0 });
// No GPU and empty storage: only the date has a reply.
const handleHostCall = (method) => (method === "today" ? "[2027, 1, 1]" : undefined);
await python.instantiate(await WebAssembly.compile(moduleBytes), { screenImports, handleHostCall });
python.memoryImage = image;

const usageBefore = process.threadCpuUsage();
const status = python.exports.call_python(0, -1);
const { user, system } = process.threadCpuUsage(usageBefore);
console.log((user + system) / 1000);
process.exitCode = status < 0 ? 1 : 0;
