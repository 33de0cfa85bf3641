// Implements the WebAssembly imports that SDL renders through: OpenGL ES 2 on WebGL, or a software framebuffer on
// a 2D canvas. web/runtime/video.c implements the C side.

/** @typedef {(...numbers: number[]) => unknown} WasmImport */

// These functions take only numbers, so they forward directly to the WebGL methods of the same name.
const PASSTHROUGH_FUNCTIONS = `ActiveTexture BlendEquationSeparate BlendFuncSeparate CheckFramebufferStatus Clear
  ClearColor Disable DisableVertexAttribArray DrawArrays Enable EnableVertexAttribArray Finish PixelStorei Scissor
  TexParameteri VertexAttribPointer Viewport`;

// These functions return 0, because the real calls block on the GPU process. An invalid shader is still detected
// when its program fails to link.
const STUBBED_FUNCTIONS = "GetError GetString GetShaderInfoLog GetProgramInfoLog ShaderBinary";

/** @type {HTMLCanvasElement} */
let canvas;
/** @type {WebGLRenderingContext} */
let gl;

export const isWebGlAvailable = () => gl?.isContextLost() === false;
export const flushWebGl = () => void gl.flush();

/**
 * Makes `newCanvas` the render target. Returns whether a WebGL context was created for it.
 * @param {HTMLCanvasElement} newCanvas
 */
export function attachCanvas(newCanvas) {
  canvas = newCanvas;
  const context = canvas.getContext("webgl", { alpha: true, antialias: false, depth: false, stencil: false });
  if (context) gl = context;
  return context !== null;
}

/**
 * @param {import("./python-instance.js").PythonInstance} python
 * @returns {Record<string, WasmImport>}
 */
export function createScreenImports(python) {
  /** @type {any[]} WebGL objects, indexed by their integer OpenGL handle. Handle 0 is the null object. */
  const objects = [null];
  const allocateHandle = (/** @type {unknown} */ object) => {
    const freeHandle = objects.indexOf(undefined);
    return freeHandle < 0 ? objects.push(object) - 1 : ((objects[freeHandle] = object), freeHandle);
  };
  const releaseHandle = (/** @type {number} */ handle) => [objects[handle], handle && (objects[handle] = undefined)][0];
  /** @type {(pointer: number, count: number) => Int32Array} */
  const getInt32View = (pointer, count) => new Int32Array(python.memoryBytes.buffer, pointer, count);
  /** @type {(pointer: number, count: number) => Uint8Array | null} */
  const getByteView = (pointer, count) => (pointer ? python.memoryBytes.subarray(pointer, pointer + count) : null);
  const callWebGl = (/** @type {string} */ name, /** @type {unknown[]} */ ...args) =>
    // While the context is lost, a `create*` method may return null, and passing that as an object would throw.
    gl.isContextLost() ? null : /** @type {any} */ (gl)[name](...args);

  /** @type {Record<string, WasmImport>} */
  const imports = {
    resize: (width, height) => Object.assign(canvas, { width, height }),
    show(pixels, width, height) {
      const rgbaBytes = new Uint8ClampedArray(
        /** @type {ArrayBuffer} */ (python.memoryBytes.buffer),
        pixels,
        4 * width * height,
      );
      canvas.getContext("2d")?.putImageData(new ImageData(rgbaBytes, width), 0, 0);
    },

    glCreateShader: (shaderType) => allocateHandle(callWebGl("createShader", shaderType)),
    glShaderSource(shader, count, stringPointers) {
      callWebGl(
        "shaderSource",
        objects[shader],
        [...getInt32View(stringPointers, count)].map((pointer) => python.readString(pointer)).join(""),
      );
    },
    glCompileShader: (shader) => callWebGl("compileShader", objects[shader]),
    glGetShaderiv: (_shader, _parameter, resultPointer) => getInt32View(resultPointer, 1).fill(1),
    glDeleteShader: (shader) => callWebGl("deleteShader", releaseHandle(shader)),

    glCreateProgram: () => allocateHandle(callWebGl("createProgram")),
    glAttachShader: (program, shader) => callWebGl("attachShader", objects[program], objects[shader]),
    glBindAttribLocation: (program, index, name) =>
      callWebGl("bindAttribLocation", objects[program], index, python.readString(name)),
    glGetAttribLocation: (program, name) => callWebGl("getAttribLocation", objects[program], python.readString(name)),
    glLinkProgram: (program) => callWebGl("linkProgram", objects[program]),
    glGetProgramiv(program, parameter, resultPointer) {
      getInt32View(resultPointer, 1)[0] =
        callWebGl("getProgramParameter", objects[program], parameter) || gl.isContextLost();
    },
    glUseProgram: (program) => callWebGl("useProgram", objects[program]),
    glDeleteProgram: (program) => callWebGl("deleteProgram", releaseHandle(program)),

    glGetUniformLocation(program, name) {
      const location = callWebGl("getUniformLocation", objects[program], python.readString(name));
      return location ? allocateHandle(location) : -1;
    },
    glUniform1i: (location, value) => gl.uniform1i(objects[location], value),
    glUniform4f: (location, x, y, z, w) => gl.uniform4f(objects[location], x, y, z, w),
    glUniformMatrix4fv(location, count, _transpose, valuesPointer) {
      gl.uniformMatrix4fv(
        objects[location],
        false,
        new Float32Array(python.memoryBytes.buffer, valuesPointer, 16 * count),
      );
    },

    glBufferData: (target, size, data, usage) => gl.bufferData(target, getByteView(data, size), usage),
    glBufferSubData: (target, offset, size, data) =>
      gl.bufferSubData(target, offset, python.memoryBytes.subarray(data, data + size)),
    glTexImage2D(target, level, internalFormat, width, height, border, format, type, pixels) {
      gl.texImage2D(
        target,
        level,
        internalFormat,
        width,
        height,
        border,
        format,
        type,
        getByteView(pixels, 4 * width * height),
      );
    },
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels) {
      gl.texSubImage2D(target, level, x, y, width, height, format, type, getByteView(pixels, 4 * width * height));
    },
    glReadPixels(x, y, width, height, format, type, pixels) {
      gl.readPixels(x, y, width, height, format, type, getByteView(pixels, 4 * width * height));
    },
    glFramebufferTexture2D(target, attachment, textureTarget, texture, level) {
      gl.framebufferTexture2D(target, attachment, textureTarget, objects[texture], level);
    },
    glGetIntegerv: (parameter, resultPointer) =>
      (getInt32View(resultPointer, 1)[0] = Number(gl.getParameter(parameter)) || 0),
  };

  for (const objectType of ["Buffer", "Texture", "Framebuffer"]) {
    const bindMethod = `bind${objectType}`;
    imports[`glGen${objectType}s`] = (count, handlesPointer) =>
      getInt32View(handlesPointer, count).set(
        Array.from({ length: count }, () => allocateHandle(callWebGl(`create${objectType}`))),
      );
    imports[`glBind${objectType}`] = (target, handle) => /** @type {any} */ (gl)[bindMethod](target, objects[handle]);
    imports[`glDelete${objectType}s`] = (count, handlesPointer) =>
      getInt32View(handlesPointer, count).forEach((handle) => callWebGl(`delete${objectType}`, releaseHandle(handle)));
  }
  for (const name of PASSTHROUGH_FUNCTIONS.split(/\s+/)) {
    const method = name[0].toLowerCase() + name.slice(1);
    imports[`gl${name}`] = (...args) => /** @type {any} */ (gl)[method](...args);
  }
  for (const name of STUBBED_FUNCTIONS.split(" ")) imports[`gl${name}`] = () => 0;
  return imports;
}
