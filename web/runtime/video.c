/* An SDL video driver for an HTML canvas, with no input events. web/page/runtime/webgl-bindings.js implements
   its imports. */
#include "SDL_internal.h"

#include "SDL_opengles2.h"
#include "video/SDL_sysvideo.h"

#define SCREEN_IMPORT(name) __attribute__((import_module("screen"), import_name(#name)))
SCREEN_IMPORT(resize) void page_resize(int width, int height);
SCREEN_IMPORT(show) void page_show(const void *pixels, int width, int height);
#define SDL_PROC(result, name, parameters) SCREEN_IMPORT(name) result page_##name parameters;
#include "render/opengles2/SDL_gles2funcs.h"
#undef SDL_PROC

static void *get_gl_function(_THIS, const char *function_name)
{
#define SDL_PROC(result, name, parameters) if (!SDL_strcmp(function_name, #name)) return page_##name;
#include "render/opengles2/SDL_gles2funcs.h"
    return NULL;
}

static int initialize_video(_THIS)
{
    SDL_DisplayMode mode = {SDL_PIXELFORMAT_RGBA32, 4096, 4096, 60};
    return SDL_AddBasicVideoDisplay(&mode);
}

static void set_window_size(_THIS, SDL_Window *window) { page_resize(window->w, window->h); }

/* No-ops, because the page owns the only GL context and the browser presents each frame. Each signature needs
   its own function, because WebAssembly checks the type of an indirect call. */
static void do_nothing(_THIS) {}
static int load_library(_THIS, const char *path) { return 0; }
static SDL_GLContext create_context(_THIS, SDL_Window *window) { return window; }
static int make_current(_THIS, SDL_Window *window, SDL_GLContext context) { return 0; }
static int swap_window(_THIS, SDL_Window *window) { return 0; }
static void delete_context(_THIS, SDL_GLContext context) {}

/* The target of the software renderer, which is used when WebGL is unavailable. */
static void *framebuffer;

static int create_framebuffer(_THIS, SDL_Window *window, Uint32 *format, void **pixels, int *pitch)
{
    SDL_free(framebuffer);
    *format = SDL_PIXELFORMAT_RGBA32;
    *pitch = 4 * window->w;
    *pixels = framebuffer = SDL_calloc(window->h, *pitch);
    return framebuffer ? 0 : SDL_OutOfMemory();
}

static int present_framebuffer(_THIS, SDL_Window *window, const SDL_Rect *rects, int rect_count)
{
    page_show(framebuffer, window->w, window->h);
    return 0;
}

static SDL_VideoDevice *create_device(void)
{
    static SDL_VideoDevice device;
    device = (SDL_VideoDevice){
        .is_dummy = SDL_TRUE, /* Stops SDL from backing the framebuffer with a texture. */
        .VideoInit = initialize_video, .VideoQuit = do_nothing, .PumpEvents = do_nothing, .free = do_nothing,
        .SetWindowSize = set_window_size,
        .GL_LoadLibrary = load_library, .GL_GetProcAddress = get_gl_function,
        .GL_CreateContext = create_context, .GL_MakeCurrent = make_current,
        .GL_SwapWindow = swap_window, .GL_DeleteContext = delete_context,
        .CreateWindowFramebuffer = create_framebuffer, .UpdateWindowFramebuffer = present_framebuffer,
    };
    return &device;
}

/* Replaces the dummy driver in SDL's driver table. */
VideoBootStrap DUMMY_bootstrap = {"page", "A canvas in a page", create_device};
