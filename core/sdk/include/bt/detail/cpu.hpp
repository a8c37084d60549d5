// The CPU levels. `Level::run(body)` compiles the body, with all that it calls inlined, for that
// level alone. Whatever is not inlined stays baseline code, so the linker cannot put a wider copy
// of a shared inline function in its place. `Level::call` does the same for a named function, so
// that several kernels can share one copy, and a recursion keeps its arguments in registers.
#pragma once

#include <cstddef>

#if defined(__x86_64__)
// FMA is left out so that floating point rounds alike at every level.
#define BT_AVX2_FEATURES "avx2,bmi,bmi2,lzcnt,popcnt"
#define BT_AVX512_FEATURES BT_AVX2_FEATURES ",avx512f,avx512vl,avx512bw,avx512dq,avx512cd"
#define BT_VBMI2_FEATURES BT_AVX512_FEATURES ",avx512vbmi2"
#if defined(__clang__)
#define BT_WIDE_KERNEL(features) gnu::target(features), clang::min_vector_width(512)
#else
#define BT_WIDE_KERNEL(features) gnu::target(features ",prefer-vector-width=512")
#endif
#endif

// A debug build gains nothing from wider instructions, and compiles sooner without their kernels.
#if defined(__x86_64__) && (defined(__OPTIMIZE__) || defined(__SANITIZE_ADDRESS__))
#define BT_HAS_WIDE_KERNELS
#endif

// Kernel code must land inside `Level::run`. Clang's `flatten` reaches only one call deep, so it
// needs this. That of g++ goes all the way, except through a function that is always inlined.
#if defined(__clang__)
#define BT_INLINE __attribute__((always_inline))
#else
#define BT_INLINE
#endif

namespace bt::detail {

// Leaves inlining to the compiler, for code that is seldom run or gains nothing from it.
struct Unflattened {
    template <class Body>
    static auto run(const Body& body) {
        return body();
    }

    template <auto Function, class... Arguments>
    static auto call(Arguments... arguments) -> decltype(Function(arguments...)) {
        return Function(arguments...);
    }
};

struct Baseline {
    static constexpr std::size_t vector_bytes = 64;  // four registers, as it packs lane by lane

    template <class Body>
    [[gnu::flatten, gnu::noinline]] static auto run(const Body& body) {
        return body();
    }

    template <auto Function, class... Arguments>
    [[gnu::flatten, gnu::noinline]] static auto call(Arguments... arguments)
        -> decltype(Function(arguments...)) {
        return Function(arguments...);
    }
};

#if defined(__x86_64__)
struct Avx2 {
    static constexpr std::size_t vector_bytes = 32;

    template <class Body>
    [[gnu::target(BT_AVX2_FEATURES), gnu::flatten, gnu::noinline]] static auto run(
        const Body& body) {
        return body();
    }

    template <auto Function, class... Arguments>
    [[gnu::target(BT_AVX2_FEATURES), gnu::flatten, gnu::noinline]] static auto call(
        Arguments... arguments) -> decltype(Function(arguments...)) {
        return Function(arguments...);
    }
};

// Not a level of its own: lanes of 16 bits need it, and the first AVX-512 processors lack it.
struct Vbmi2 {
    static constexpr std::size_t vector_bytes = 64;

    static bool is_here() { return __builtin_cpu_supports("avx512vbmi2"); }

    template <class Body>
    [[BT_WIDE_KERNEL(BT_VBMI2_FEATURES), gnu::flatten, gnu::noinline]] static auto run(
        const Body& body) {
        return body();
    }
};

struct Avx512 {
    static constexpr std::size_t vector_bytes = 64;
    using ForHalfwords = Vbmi2;

    template <class Body>
    [[BT_WIDE_KERNEL(BT_AVX512_FEATURES), gnu::flatten, gnu::noinline]] static auto run(
        const Body& body) {
        return body();
    }

    template <auto Function, class... Arguments>
    [[BT_WIDE_KERNEL(BT_AVX512_FEATURES), gnu::flatten, gnu::noinline]] static auto call(
        Arguments... arguments) -> decltype(Function(arguments...)) {
        return Function(arguments...);
    }
};
#else
using Avx2 = Baseline;
using Avx512 = Baseline;
#endif

}  // namespace bt::detail
