/* Reports a call to a function that the shipped module omits, and counts objects for the soak test. */
#include <Python.h>
#include <pycore_interp.h>
#include <pycore_traceback.h>

__attribute__((noinline)) static void print_omitted_function_error(void)
{
    fputs("Called a C function that web/runtime/omitted_functions.toml omits.\n", stderr);
    _Py_DumpTraceback(fileno(stderr), PyGILState_GetThisThreadState());
}

/* web/builder/shipped_module.py copies this body over each omitted function. It reads no local and never
   returns, so it is valid for any signature. */
__attribute__((used)) void trap_omitted_function(void)
{
    print_omitted_function_error();
    __builtin_trap();
}

/* Collects garbage, and returns the number of blocks that Python's allocator holds. */
__attribute__((export_name("count_objects"))) int count_objects(void)
{
    PyGC_Collect();
    return _Py_GetGlobalAllocatedBlocks();
}
