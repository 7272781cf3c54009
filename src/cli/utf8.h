/* A file's name may be any bytes, but JSON and SVG must be UTF-8. */
#ifndef CLI_UTF8_H
#define CLI_UTF8_H

/* The length of the character at `text`, or 0 if the bytes are none. */
int utf8_length(const char *text);

#endif
