// Wraps one WebAssembly instance of the Python runtime: its WASI file system, its memory and string marshalling.
// web/runtime/bridge.c implements the C side.

import { ConsoleStdout, Directory, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";

/** @typedef {(verb: string, key: string, text: string) => string | null | undefined} HostCallHandler */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Adds `files` to `rootDirectory`, creating intermediate directories, and returns `rootDirectory`.
 * @param {Map<string, Uint8Array>} files File contents by relative path.
 * @param {PreopenDirectory} rootDirectory
 */
export function populateDirectory(files, rootDirectory = new PreopenDirectory("/", new Map())) {
  for (const [path, bytes] of files) {
    const pathSegments = path.split("/");
    let { contents } = rootDirectory.dir;
    for (const directoryName of pathSegments.slice(0, -1)) {
      if (!contents.has(directoryName)) contents.set(directoryName, new Directory([]));
      ({ contents } = /** @type {Directory} */ (contents.get(directoryName)));
    }
    contents.set(pathSegments[pathSegments.length - 1], new File(bytes));
  }
  return rootDirectory;
}

export class PythonInstance {
  /** @type {any} */
  exports;
  #wasi;
  #memoryView = new Uint8Array();
  /** @type {string[]} */
  #stderrLines = [];

  /**
   * @param {PreopenDirectory} rootDirectory
   * @param {(line: string) => void} writeStdoutLine
   * @param {string[]} environment
   */
  constructor(rootDirectory, writeStdoutLine, environment = []) {
    // Buffered stderr becomes the Error's message if the current call fails. Otherwise it is logged to the console.
    const bufferStderrLine = (/** @type {string} */ line) => {
      this.#stderrLines.push(line);
      queueMicrotask(() => this.#stderrLines.length && console.error(this.#drainStderr()));
    };
    const streams = [
      new OpenFile(new File([])),
      ...[writeStdoutLine, bufferStderrLine].map(ConsoleStdout.lineBuffered),
    ];
    this.#wasi = new WASI([], environment, [...streams, rootDirectory], { debug: false });
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {object} host
   * @param {WebAssembly.ModuleImports} host.screenImports The rendering functions that SDL calls.
   * @param {HostCallHandler} host.handleHostCall Implements Python's `bridge.call_host`.
   * @param {WebAssembly.ModuleImports} [host.wasiOverrides] Replacements for individual WASI functions.
   */
  async instantiate(module, { screenImports, handleHostCall, wasiOverrides }) {
    /** @param {number[]} spans A pointer and a byte count for each of `verb`, `key` and `text`. */
    const callHost = (...spans) => {
      const [verb, key, text] = [0, 2, 4].map((index) => this.readString(spans[index], spans[index + 1]));
      const reply = handleHostCall(verb, key, text);
      return typeof reply === "string" ? this.#writeInput(reply) : -1;
    };
    const imports = {
      wasi_snapshot_preview1: { ...this.#wasi.wasiImport, ...wasiOverrides },
      bridge: { call_host: callHost },
      screen: screenImports,
    };
    const instance = await WebAssembly.instantiate(module, imports);
    this.exports = instance.exports;
    this.#wasi.inst = /** @type {any} */ (instance);
  }

  /** A view of the linear memory. Growing the memory detaches the view, so do not hold it across a call into Python. */
  get memoryBytes() {
    if (!this.#memoryView.length) this.#memoryView = new Uint8Array(this.exports.memory.buffer);
    return this.#memoryView;
  }

  /** The linear memory above the stack. Between calls it holds all of Python's state. */
  get memoryImage() {
    return this.memoryBytes.subarray(this.exports.__stack_high.value);
  }

  set memoryImage(image) {
    this.exports.memory.grow((image.length - this.memoryImage.length) / 65536);
    this.memoryImage.set(image);
  }

  /**
   * @param {number} pointer
   * @param {number} [byteCount] Defaults to the length of the NUL-terminated string at `pointer`.
   */
  readString(pointer, byteCount = this.memoryBytes.indexOf(0, pointer) - pointer) {
    return byteCount ? decoder.decode(this.memoryBytes.subarray(pointer, pointer + byteCount)) : "";
  }

  /** @param {string} source */
  runSource(source) {
    this.#writeInput(source);
    this.#checkReturnCode(this.exports.run_source());
  }

  /**
   * Calls the function that Python passed to `bridge.connect`, and returns whether its result is truthy.
   * @param {string} text
   * @param {number} frameTimeMs
   */
  callConnectedFunction(text, frameTimeMs) {
    return this.#checkReturnCode(this.exports.call_python(text ? this.#writeInput(text) : 0, frameTimeMs));
  }

  /**
   * Copies `text` as UTF-8 into the runtime's input buffer, and returns its length in bytes.
   * @param {string} text
   */
  #writeInput(text) {
    const encoded = encoder.encode(text);
    const pointer = this.exports.allocate_input(encoded.length);
    if (!pointer) throw new RangeError(`allocate_input(${encoded.length}) failed: the runtime is out of memory`);
    this.memoryBytes.set(encoded, pointer);
    return encoded.length;
  }

  /** @param {number} returnCode -1 if Python raised an exception, otherwise 0 for false or 1 for true. */
  #checkReturnCode(returnCode) {
    if (returnCode < 0) throw new Error(this.#drainStderr());
    return returnCode > 0;
  }

  #drainStderr() {
    return this.#stderrLines.splice(0).join("\n");
  }
}
