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

// STOCHJET_NO_SIMD, defined by the user, selects the path in standard C++ that compilers without
// vector extensions take.
#if defined(__GNUC__) && !defined(STOCHJET_NO_SIMD)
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
#if !defined(STOCHJET_VECTORS)
#define STOCHJET_INLINE inline
#define STOCHJET_LAYER inline
#define STOCHJET_OUTLINE inline
#else
#define STOCHJET_INLINE __attribute__((always_inline)) inline
#define STOCHJET_OUTLINE __attribute__((noinline)) inline
#if defined(__clang__) && defined(__OPTIMIZE__)
#define STOCHJET_LAYER __attribute__((always_inline, flatten)) inline
#else
#define STOCHJET_LAYER inline
#endif
#endif
