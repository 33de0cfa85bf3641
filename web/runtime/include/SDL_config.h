/* SDL's build configuration: libc, the video driver in video.c and two renderers: OpenGL ES 2, and software. */
#pragma once
#define SDL_config_h_
#include "SDL_platform.h"

#define STDC_HEADERS 1
#define HAVE_LIBC 1
#define HAVE_CTYPE_H 1
#define HAVE_INTTYPES_H 1
#define HAVE_MATH_H 1
#define HAVE_STDINT_H 1
#define HAVE_STDIO_H 1
#define HAVE_STRINGS_H 1
#define HAVE_STRING_H 1
#define HAVE_M_PI 1
#define HAVE_GCC_ATOMICS 1

/* Without these, SDL links its own implementation of each libc function. */
#define HAVE_MALLOC 1
#define HAVE_GETENV 1
#define HAVE_SETENV 1
#define HAVE_QSORT 1
#define HAVE_MEMCMP 1
#define HAVE_MEMCPY 1
#define HAVE_MEMMOVE 1
#define HAVE_MEMSET 1
#define HAVE_STRLEN 1
#define HAVE_STRTOD 1
#define HAVE_STRTOL 1
#define HAVE_STRTOLL 1
#define HAVE_STRTOUL 1
#define HAVE_STRTOULL 1
#define HAVE_VSNPRINTF 1
#define HAVE_VSSCANF 1
#define HAVE_ACOS 1
#define HAVE_ATAN 1
#define HAVE_ATAN2 1
#define HAVE_CEIL 1
#define HAVE_COS 1
#define HAVE_FABS 1
#define HAVE_FLOOR 1
#define HAVE_FMOD 1
#define HAVE_POW 1
#define HAVE_SIN 1
#define HAVE_SQRT 1
#define HAVE_TAN 1
#define HAVE_CLOCK_GETTIME 1
#define HAVE_NANOSLEEP 1

#define SDL_AUDIO_DISABLED 1
#define SDL_FILESYSTEM_DISABLED 1
#define SDL_HAPTIC_DISABLED 1
#define SDL_HIDAPI_DISABLED 1
#define SDL_JOYSTICK_DISABLED 1
#define SDL_LOADSO_DISABLED 1
#define SDL_SENSOR_DISABLED 1
#define SDL_THREADS_DISABLED 1
#define SDL_TIMER_UNIX 1

#define SDL_VIDEO_DRIVER_DUMMY 1
#define SDL_VIDEO_OPENGL_ES2 1
#define SDL_VIDEO_RENDER_OGL_ES2 1
#define SDL_USE_BUILTIN_OPENGL_DEFINITIONS 1

/* YUV, palette, RGB565 and RLE blitters are disabled: the game draws only 32-bit sprites. */
#define SDL_HAVE_YUV 0
#define SDL_HAVE_BLIT_0 0
#define SDL_HAVE_BLIT_1 0
#define SDL_HAVE_BLIT_N_RGB565 0
#define SDL_HAVE_RLE 0
