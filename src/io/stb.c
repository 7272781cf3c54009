/* The parts of stb that stand in for the libraries this build lacks. */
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
