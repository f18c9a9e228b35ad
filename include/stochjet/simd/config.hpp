#pragma once

// The checks on input and policies rely on NaN and infinity, and the bounds on exact rounding.
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "stochjet gives wrong results under -ffast-math or -Ofast; add -fno-fast-math for this file"
#endif

// ROOT's interpreter would not optimise the macro that includes this; docs/root.md has the rest.
#ifdef __CLING__
#pragma cling optimize(2)
#endif

/// Marks a function, such as a policy's, that a GPU runs too.
#ifdef __CUDACC__
#define STOCHJET_HOST_DEVICE __host__ __device__
// nvcc would only warn of a policy that lacks it, and leave the call out.
#pragma nv_diag_error 20011, 20014
#else
#define STOCHJET_HOST_DEVICE
#endif

// STOCHJET_NO_SIMD, defined by the user, selects the path in standard C++ that compilers without
// vector extensions take, and a GPU.
#if defined(__GNUC__) && !defined(STOCHJET_NO_SIMD) && !defined(__CUDA_ARCH__)
#define STOCHJET_VECTORS
#if defined(__x86_64__)
#define STOCHJET_X86
#endif
#endif

// The kernel is compiled for an instruction set by being inlined, whole, into an entry function
// that has that target (see dispatch.hpp).
//   STOCHJET_INLINE   marks an operation on lanes.
//   STOCHJET_LAYER    marks a part of the kernel. g++ inlines these through the entry function's
//                     `flatten`, and makes much worse code if they are forced inline before that.
//                     clang's `flatten` reaches one call deep, so there each layer passes it on.
//   STOCHJET_OUTLINE  keeps a function out of the kernel, at the build's own target.
// The first two run on a GPU too, and have a HOST form for the kernels that do not.
#if defined(STOCHJET_VECTORS) || defined(__CUDA_ARCH__)
#define STOCHJET_HOST_INLINE __attribute__((always_inline)) inline
#define STOCHJET_OUTLINE __attribute__((noinline)) inline
#else
#define STOCHJET_HOST_INLINE inline
#define STOCHJET_OUTLINE inline
#endif

#if defined(__CUDA_ARCH__)
#define STOCHJET_HOST_LAYER __forceinline__
#elif defined(STOCHJET_VECTORS) && defined(__clang__) && defined(__OPTIMIZE__)
#define STOCHJET_HOST_LAYER __attribute__((always_inline, flatten)) inline
#else
#define STOCHJET_HOST_LAYER inline
#endif

#define STOCHJET_INLINE STOCHJET_HOST_DEVICE STOCHJET_HOST_INLINE
#define STOCHJET_LAYER STOCHJET_HOST_DEVICE STOCHJET_HOST_LAYER
