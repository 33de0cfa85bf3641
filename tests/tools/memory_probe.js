// Init script: captures the runtime's WebAssembly instance and defines `measureInterpreter()`.
(() => {
  const ARENA_BYTES = 256 * 1024;
  const { instantiate } = WebAssembly;
  let python;
  WebAssembly.instantiate = async (module, imports) => {
    const instance = await instantiate(module, imports);
    python = instance.exports;
    return instance;
  };

  /**
   * Returns the bytes allocated by malloc. emmalloc's regions are contiguous up to the top of memory. Each stores
   * its size in its first and last words, and bit 0 of the last is set if the region is free. Python's arenas are
   * allocated and freed whole, so they are excluded: `object_count` counts their blocks.
   */
  function countMallocBytes() {
    const words = new Uint32Array(python.memory.buffer);
    let usedBytes = 0;
    for (let end = words.length; 4 * end > python.__heap_base.value + 16; ) {
      const size = words[end - 1] & ~1;
      if (!size || words[end - size / 4] !== size) throw new Error(`No emmalloc region ends at byte ${4 * end}.`);
      if (size === words[end - 1] && Math.abs(size - ARENA_BYTES) > 64) usedBytes += size;
      end -= size / 4;
    }
    return usedBytes;
  }

  window.measureInterpreter = () => {
    const objectCount = python.count_objects();
    return { wasm_bytes: python.memory.buffer.byteLength, malloc_bytes: countMallocBytes(), object_count: objectCount };
  };
})();
