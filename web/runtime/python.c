/* Initializes CPython, replacing the sources that its own build generates. Runs only at build time. */
#include <Python.h>
#include <malloc.h>
#include <marshal.h>
#include <pycore_import.h>
#include <sys/stat.h>

#define BUILTIN_MODULES(X) \
    X(_abc) X(_cffi_backend) X(_codecs) X(_collections) X(_datetime) X(_functools) X(_io) X(_json) \
    X(_opcode) X(_operator) X(_random) X(_sha2) X(_signal) X(_sre) X(_stat) X(_struct) X(_thread) X(_typing) \
    X(_weakref) X(_ast) X(_imp) X(_string) X(_tokenize) X(array) X(atexit) X(binascii) X(bridge) X(errno) \
    X(faulthandler) X(gc) X(itertools) X(math) X(posix) X(time)
#define DECLARE_INIT(name) PyObject *PyInit_##name(void);
#define INITTAB_ENTRY(name) {#name, PyInit_##name},
BUILTIN_MODULES(DECLARE_INIT) DECLARE_INIT(base) DECLARE_INIT(_chipmunk)
PyObject *PyMarshal_Init(void), *_PyWarnings_Init(void);

struct _inittab _PyImport_Inittab[] = {
    BUILTIN_MODULES(INITTAB_ENTRY)
    {"pygame.base", PyInit_base},
    {"pymunk._chipmunk", PyInit__chipmunk},
    {"marshal", PyMarshal_Init},
    {"_warnings", _PyWarnings_Init},
    {"builtins", NULL},
    {"sys", NULL},
    {NULL},
};

/* importlib cannot import itself, so freeze_importlib() compiles it for initialize_python() to load. */
static struct _frozen importlib_modules[] = {{"_frozen_importlib"}, {"_frozen_importlib_external"}, {NULL}};
static const char *importlib_paths[] = {"/lib/importlib/_bootstrap.py",
                                        "/lib/importlib/_bootstrap_external.py"};
static const struct _frozen no_modules[] = {{NULL}};
const struct _frozen *_PyImport_FrozenBootstrap = importlib_modules, *PyImport_FrozenModules = NULL;
const struct _frozen *_PyImport_FrozenStdlib = no_modules, *_PyImport_FrozenTest = no_modules;
const struct _module_alias *_PyImport_FrozenAliases = (struct _module_alias[]){{NULL}};

/* Disables path discovery: initialize_interpreter() sets every path. */
PyStatus _PyConfig_InitPathConfig(PyConfig *config, int compute) { return PyStatus_Ok(); }

/* While nonzero, freed blocks are zeroed so that the image compresses better. See the obmalloc.c patch. */
int zero_freed_memory;
void __real_free(void *block);
void __wrap_free(void *block)
{
    if (zero_freed_memory && block) memset(block, 0, malloc_usable_size(block));
    __real_free(block);
}

static void initialize_interpreter(int with_importlib)
{
    PyPreConfig preconfig;
    PyPreConfig_InitIsolatedConfig(&preconfig);
    preconfig.utf8_mode = 1;
    Py_PreInitialize(&preconfig);

    PyConfig config;
    PyConfig_InitPythonConfig(&config); /* Reads PYTHON_ENVIRONMENT of web/builder/runtime.py. */
    config.site_import = config.buffered_stdio = config.install_signal_handlers = 0;
    config._install_importlib = config._init_main = with_importlib;
    config.module_search_paths_set = 1;
    PyWideStringList_Append(&config.module_search_paths, L"/lib");
    wchar_t **paths[] = {&config.prefix, &config.base_prefix, &config.exec_prefix, &config.base_exec_prefix,
                         &config.executable, &config.base_executable};
    for (size_t i = 0; i < Py_ARRAY_LENGTH(paths); i++) PyConfig_SetString(&config, paths[i], L"");
    PyStatus status = Py_InitializeFromConfig(&config);
    if (PyStatus_Exception(status)) Py_ExitStatusException(status);
    PyConfig_Clear(&config);
}

static char *read_file(const char *path, int *size)
{
    struct stat file_status;
    if (stat(path, &file_status)) Py_FatalError(path);
    char *bytes = calloc((*size = file_status.st_size) + 1, 1);
    FILE *file = fopen(path, "rb");
    fread(bytes, 1, *size, file);
    fclose(file);
    return bytes;
}

/* Writes the bytecode of each importlib module to a file named after it. Discard the instance afterwards. */
__attribute__((export_name("freeze_importlib"))) void freeze_importlib(void)
{
    initialize_interpreter(0);
    for (int i = 0, size; importlib_modules[i].name; i++) {
        /* CPython recognizes these filenames, and omits their frames from tracebacks. */
        const char *filename =
            i ? "<frozen importlib._bootstrap_external>" : "<frozen importlib._bootstrap>";
        FILE *file = fopen(importlib_modules[i].name, "wb");
        PyObject *code = Py_CompileString(read_file(importlib_paths[i], &size), filename, Py_file_input);
        PyMarshal_WriteObjectToFile(code, file, Py_MARSHAL_VERSION);
        fclose(file);
    }
}

__attribute__((export_name("initialize_python"))) void initialize_python(void)
{
    zero_freed_memory = 1;
    for (struct _frozen *module = importlib_modules; module->name; module++)
        module->code = (unsigned char *)read_file(module->name, &module->size);
    initialize_interpreter(1);
    for (struct _frozen *module = importlib_modules; module->name; module++) {
        free((void *)module->code);
        module->code = NULL;
    }
}

/* Call this last, before the memory image is saved. */
__attribute__((export_name("finalize_image"))) void finalize_image(void) { zero_freed_memory = 0; }
