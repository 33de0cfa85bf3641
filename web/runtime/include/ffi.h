/* A libffi stub that lets cffi compile. pymunk's calls to Munk2D and its callbacks use generated C, so cffi
   describes function types to libffi but never calls through it. ffi_call() traps. */
#pragma once
#include <stdlib.h>

typedef struct ffi_type {
    size_t size;
    unsigned short alignment, type;
    struct ffi_type **elements;
} ffi_type;
typedef struct { int unused; } ffi_cif;
typedef struct { void *user_data; } ffi_closure;
typedef enum { FFI_OK, FFI_BAD_ABI } ffi_status;
typedef enum { FFI_DEFAULT_ABI = 1 } ffi_abi;
typedef unsigned long ffi_arg;
#define FFI_TYPE_STRUCT 13

#define DEFINE_SCALAR_TYPE(name, bytes) static ffi_type ffi_type_##name = {bytes, bytes};
DEFINE_SCALAR_TYPE(void, 1) DEFINE_SCALAR_TYPE(pointer, 4) DEFINE_SCALAR_TYPE(float, 4)
DEFINE_SCALAR_TYPE(double, 8) DEFINE_SCALAR_TYPE(longdouble, 16)
DEFINE_SCALAR_TYPE(uint8, 1) DEFINE_SCALAR_TYPE(uint16, 2)
DEFINE_SCALAR_TYPE(uint32, 4) DEFINE_SCALAR_TYPE(uint64, 8)
DEFINE_SCALAR_TYPE(sint8, 1) DEFINE_SCALAR_TYPE(sint16, 2)
DEFINE_SCALAR_TYPE(sint32, 4) DEFINE_SCALAR_TYPE(sint64, 8)
#undef DEFINE_SCALAR_TYPE

#define ffi_prep_cif(...) FFI_OK
#define ffi_prep_closure(...) FFI_BAD_ABI
#define ffi_call(...) abort()
