// Runs one Python script in the runtime under Node, for the builder and the tests.
// Usage: node node-runner.js JOB.json

import { readFileSync, writeFileSync } from "node:fs";
import { PythonInstance, populateDirectory } from "../page/runtime/python-instance.js";
import { readTar } from "../page/runtime/tar.js";

/**
 * If `environment` is set, Python is initialized from scratch and its memory is saved to the path `image`.
 * Otherwise its memory is restored from `image`. If `shippedModule` is set, it runs what `module` has compiled.
 * @type {{
 *   module: string, files: string, image: string, script: string, environment?: string[], shippedModule?: string
 * }}
 */
const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const fullModule = await WebAssembly.compile(readFileSync(job.module));
const rootDirectory = populateDirectory(readTar(new Uint8Array(readFileSync(job.files)).buffer));

/**
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.ModuleImports} [wasiOverrides]
 */
async function createInstance(module, wasiOverrides) {
  const python = new PythonInstance(rootDirectory, (line) => console.log(line), job.environment);
  const screenImports = new Proxy({}, { get: () => () => 0 });
  await python.instantiate(module, { screenImports, handleHostCall: () => undefined, wasiOverrides });
  return python;
}

/**
 * Stubs the clock and the random source, so that the image is reproducible.
 * @param {"freeze_importlib" | "initialize_python"} entryPoint The export of python.c to call.
 */
async function startDeterministicInstance(entryPoint) {
  const python = await createInstance(fullModule, { clock_time_get: () => 0, random_get: () => 0 });
  python.exports._initialize();
  python.exports[entryPoint]();
  return python;
}

/**
 * Compiles the script in `python`, and runs it in a copy of that memory, since the shipped module has no compiler.
 * @param {PythonInstance} python
 * @param {string} modulePath
 */
async function runOnShippedModule(python, modulePath) {
  python.runSource(`import bridge
def run_script(text, frame_ms, code=compile(${JSON.stringify(job.script)}, "<string>", "exec")):
    exec(code, globals())
bridge.connect(run_script)`);
  const shippedPython = await createInstance(await WebAssembly.compile(readFileSync(modulePath)));
  shippedPython.memoryImage = python.memoryImage;
  shippedPython.callConnectedFunction("", 0);
}

try {
  if (job.environment) {
    await startDeterministicInstance("freeze_importlib");
    // The first run writes .pyc files. The second loads them, so its heap is not fragmented by the compiler.
    (await startDeterministicInstance("initialize_python")).runSource(job.script);
    const python = await startDeterministicInstance("initialize_python");
    python.runSource(job.script);
    python.exports.finalize_image();
    writeFileSync(job.image, python.memoryImage);
  } else {
    const python = await createInstance(fullModule);
    python.memoryImage = readFileSync(job.image);
    if (job.shippedModule) await runOnShippedModule(python, job.shippedModule);
    else python.runSource(job.script);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
