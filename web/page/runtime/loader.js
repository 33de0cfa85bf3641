// Downloads the WebAssembly runtime, its memory image and the game archive, then runs main.py.

import { observeStartupAssets } from "./asset-downloader.js";
import { PythonInstance, populateDirectory } from "./python-instance.js";
import { createScreenImports } from "./webgl-bindings.js";
import { readTar } from "./tar.js";

const rootDirectory = populateDirectory(new Map());

/** @param {Map<string, Uint8Array>} files Contents by path in the runtime's file system. */
export const addRuntimeFiles = (files) => populateDirectory(files, rootDirectory);

/**
 * Resolves when main.py has returned. Rejects with an error named DownloadError if an asset fails to download.
 * @param {import("./python-instance.js").HostCallHandler} handleHostCall Implements Python's `bridge.call_host`.
 * @param {(fraction: number) => void} onProgress Receives the fraction of bytes downloaded, from 0 to 1.
 */
export async function startPython(handleHostCall, onProgress) {
  performance.mark("loader started");
  const { image, runtime, game } = observeStartupAssets(onProgress);
  const python = new PythonInstance(rootDirectory, console.log);
  const [memoryImage] = await Promise.all([
    image,
    runtime
      .then((buffer) => WebAssembly.compile(buffer))
      .then((module) => python.instantiate(module, { screenImports: createScreenImports(python), handleHostCall })),
    game.then((buffer) => addRuntimeFiles(readTar(buffer))),
  ]);
  performance.mark("downloaded");

  python.memoryImage = new Uint8Array(memoryImage);
  // In the memory image, the connected function is the one in web/runtime/bootstrap/launch.py that runs main.py.
  python.callConnectedFunction("", -1);
  performance.mark("game started");
  return python;
}
