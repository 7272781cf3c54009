// How a portable filter moves pixels on CUDA. NVRTC is given this before prelude.h.
// FSC_ALIGNED is 1 if each pixel lies on a multiple of its size, so that one access moves it whole.

// The filter is C, where a float may be initialised from an int or a double.
#pragma nv_diag_suppress 2361

template <int fsc_bytes>
struct fsc_word;
// clang-format off
template <> struct fsc_word<1> { typedef unsigned char fsc_type; };
template <> struct fsc_word<2> { typedef unsigned short fsc_type; };
template <> struct fsc_word<4> { typedef unsigned fsc_type; };
template <> struct fsc_word<8> { typedef uint2 fsc_type; };
template <> struct fsc_word<16> { typedef uint4 fsc_type; };
// clang-format on

template <typename fsc_pixel>
static __device__ __forceinline__ fsc_pixel fsc_load(const fsc_pixel *address)
{
#if FSC_ALIGNED
    typedef typename fsc_word<sizeof(fsc_pixel)>::fsc_type word_type;
    const word_type word = *reinterpret_cast<const word_type *>(address);
    fsc_pixel value;
    memcpy(&value, &word, sizeof value);
    return value;
#else
    return *address;
#endif
}

template <typename fsc_pixel>
static __device__ __forceinline__ void fsc_store(fsc_pixel *address, fsc_pixel value)
{
#if FSC_ALIGNED
    typedef typename fsc_word<sizeof(fsc_pixel)>::fsc_type word_type;
    word_type word;
    memcpy(&word, &value, sizeof word);
    *reinterpret_cast<word_type *>(address) = word;
#else
    *address = value;
#endif
}

#define FSC_LOAD fsc_load

#ifdef __CUDA_ARCH__
// The conversion instruction is eight times as slow as an addition. A byte that is put in the low
// bits of 2^23 makes the float 2^23 + byte, from which 2^23 is taken again.
template <typename fsc_pixel>
static __device__ __forceinline__ float fsc_to_float(fsc_pixel stored, int channel)
{
    if constexpr (sizeof stored == 4 && sizeof stored.fsc_samples[0] == 1) {
        unsigned word;
        memcpy(&word, &stored, sizeof word);
        return __uint_as_float(__byte_perm(word, 0x4B000000, 0x7440 + channel)) - 8388608.0F;
    } else {
        return stored.fsc_samples[channel];
    }
}

#define FSC_TO_FLOAT fsc_to_float
#endif
