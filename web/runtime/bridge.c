/* The `bridge` module: passes UTF-8 strings between Python and web/page/runtime/python-instance.js. */
#include <Python.h>

/* Returns the byte length of the reply, which the host has written to input_buffer, or -1 for no reply. */
__attribute__((import_module("bridge"), import_name("call_host")))
int import_call_host(const char *method, int, const char *key, int, const char *text, int);

static char *input_buffer;
static PyObject *callback;

/* Replaces input_buffer with a zeroed buffer for a string of `size` bytes from JavaScript. */
__attribute__((export_name("allocate_input"))) char *allocate_input(int size)
{
    free(input_buffer);
    return input_buffer = calloc(size + 1, 1);
}

static PyObject *call_host(PyObject *module, PyObject *arguments)
{
    const char *method, *key = "", *text = "";
    Py_ssize_t method_size, key_size = 0, text_size = 0;
    if (!PyArg_ParseTuple(arguments, "s#|s#s#", &method, &method_size, &key, &key_size, &text, &text_size))
        return NULL;
    int size = import_call_host(method, method_size, key, key_size, text, text_size);
    return size < 0 ? Py_NewRef(Py_None) : PyUnicode_FromStringAndSize(input_buffer, size);
}

static PyObject *connect(PyObject *module, PyObject *function)
{
    Py_XSETREF(callback, Py_NewRef(function));
    Py_RETURN_NONE;
}

/* Releases `result` and returns its truth value. For NULL, prints the pending exception and returns -1. */
static int convert_result(PyObject *result)
{
    if (!result) {
        PyErr_DisplayException(PyErr_GetRaisedException());
        return -1;
    }
    int is_true = PyObject_IsTrue(result);
    Py_DECREF(result);
    return is_true;
}

/* Calls `callback` with `size` bytes of input_buffer and frame_ms. Returns 1, 0, or -1 on error. */
__attribute__((export_name("call_python"))) int call_python(int size, double frame_ms)
{
    const char *messages = size ? input_buffer : "";
    return convert_result(PyObject_CallFunction(callback, "s#d", messages, (Py_ssize_t)size, frame_ms));
}

/* Runs the Python source in input_buffer as __main__. Returns -1 on error. */
__attribute__((export_name("run_source"))) int run_source(void)
{
    PyObject *globals = PyModule_GetDict(PyImport_AddModule("__main__"));
    return convert_result(PyRun_String(input_buffer, Py_file_input, globals, globals));
}

PyObject *PyInit_bridge(void)
{
    static PyMethodDef methods[] = {
        {"call_host", call_host, METH_VARARGS}, {"connect", connect, METH_O}, {NULL},
    };
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, "bridge", NULL, -1, methods};
    return PyModule_Create(&module);
}
