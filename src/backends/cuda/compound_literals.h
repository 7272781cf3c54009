/* C makes a struct with `(pixel){...}`. NVRTC refuses that, and takes C++'s `pixel{...}`. */
#ifndef FSC_BACKENDS_CUDA_COMPOUND_LITERALS_H
#define FSC_BACKENDS_CUDA_COMPOUND_LITERALS_H

/* Puts spaces in place of those brackets, wherever the type is one word. */
void fsc_rewrite_compound_literals(char *text);

#endif
