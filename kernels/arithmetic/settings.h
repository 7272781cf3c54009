#ifndef FSC_KERNELS_ARITHMETIC_SETTINGS_H
#define FSC_KERNELS_ARITHMETIC_SETTINGS_H

/* combine's modes in their order, and then blend. */
typedef enum fsc_combination {
    FSC_COMBINE_ADD,
    FSC_COMBINE_SUBTRACT,
    FSC_COMBINE_DIFFERENCE,
    FSC_COMBINE_MULTIPLY,
    FSC_COMBINE_DIVIDE,
    FSC_COMBINE_MIN,
    FSC_COMBINE_MAX,
    FSC_COMBINE_AND,
    FSC_COMBINE_OR,
    FSC_COMBINE_XOR,
    FSC_COMBINE_BLEND
} fsc_combination;

typedef struct fsc_arithmetic_settings {
    fsc_combination mode;
    float black; /* these two are for a product or a quotient */
    float scale;
    float first_weight; /* and these for a blend */
    float second_weight;
} fsc_arithmetic_settings;

#endif
