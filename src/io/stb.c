/* The parts of stb that stand in for the libraries this build lacks. */
#include <stdlib.h>

/* On a damaged file stb_image can use tables and pixels that it never filled. */
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC realloc
#define STBI_FREE free
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PSD
#if !IO_WITH_SPNG
#define STBI_ONLY_PNG
#endif
#if !IO_WITH_JPEG
#define STBI_ONLY_JPEG
#endif
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#if !IO_WITH_JPEG
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
#endif
