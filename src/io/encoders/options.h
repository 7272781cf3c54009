/* The choices that saving takes. save.h has the functions. */
#ifndef IO_ENCODERS_OPTIONS_H
#define IO_ENCODERS_OPTIONS_H

#define SAVE_JPEG_QUALITY 95

typedef struct save_options {
    /* An extension with no dot, which overrides the path's. With neither, as for "-" or
     * /dev/stdout, the format is PNG. */
    const char *format;
    int quality;            /* 1 to 100; 0 gives SAVE_JPEG_QUALITY, or lossless WebP */
    const char *chain_json; /* a whole config, which a PNG keeps in a text chunk; may be NULL */
    bool one_thread;        /* for a caller whose own threads already fill the cores */
} save_options;

#endif
