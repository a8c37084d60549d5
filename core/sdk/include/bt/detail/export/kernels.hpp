// The kernels of one model. Only those that it can use are built, and for one CPU level unless
// BT_ALL_CPU_LEVELS is defined: each level takes as long again to compile, and only lanes gain much
// from AVX-512.
#pragma once

#include <bt/abi.h>

#include <bt/detail/cpu.hpp>
#include <bt/detail/guard.hpp>
#include <bt/detail/kernels/dive_entries.hpp>
#include <bt/detail/kernels/expand.hpp>
#include <bt/detail/kernels/follow.hpp>

namespace bt::detail {

// A debug build has only the dive that its model uses most. In place of the other kernels bt calls
// the members one by one, which is no slower than a kernel that was not optimised.
#if defined(__OPTIMIZE__) || defined(__SANITIZE_ADDRESS__)
#define BT_HAS_ALL_KERNELS true
#else
#define BT_HAS_ALL_KERNELS false
#endif

template <class Access, class M, class Level, bool Optimising>
const bt_dive_kernel* pick_dive([[maybe_unused]] const bt_dive_setup& setup) {
    if constexpr (BT_HAS_ALL_KERNELS || Optimising == HasSense<M>) {
        if (setup.observer == nullptr)
            return &dive_kernel<Access, Dive<M, Optimising, false>, Level>;
    }
    if constexpr (BT_HAS_ALL_KERNELS && (HasKey<M> || HasGroup<M>)) {
        return &dive_kernel<Access, Dive<M, Optimising, true>, Level>;
    }
    return nullptr;
}

template <class Access, class M, class Level>
constexpr decltype(bt_kernels::expand) expand_kernel() {
    if constexpr (BT_HAS_ALL_KERNELS && !OnlyCounts<M>) {
        return [](const void* self, bt_batch* batch, const bt_observer* observer, bt_tally* tally) {
            const auto state_at = [&](std::size_t index) -> const StateOf<M>& {
                return *static_cast<const StateOf<M>*>(batch->states[index]);
            };
            guarded([&] {
                Level::run([&]() BT_INLINE {
                    expand<Level>(Access::model(self), *batch, state_at, *observer, *tally);
                });
            });
        };
    }
    return nullptr;
}

// It serves only `improve`, so a model with no objective is spared the time to compile it.
template <class Access, class M, class Level>
constexpr decltype(bt_kernels::follow) follow_kernel() {
    if constexpr (BT_HAS_ALL_KERNELS && HasSense<M> && !OnlyCounts<M>) {
        return [](const void* self, bt_follow* list) {
            return guarded([&] {
                return Level::run([&]() BT_INLINE {
                    return follow<Level>(Access::model(self),
                                         *static_cast<StateOf<M>*>(list->state), *list);
                });
            });
        };
    }
    return nullptr;
}

template <class Access, class M, class Level>
inline constexpr bt_kernels kernels_at{
    .size = sizeof(bt_kernels),
    .dive =
        [](const bt_dive_setup* setup) {
            if constexpr (HasSense<M>) {
                if (setup->goal == BT_GOAL_BEST) return pick_dive<Access, M, Level, true>(*setup);
            }
            return pick_dive<Access, M, Level, false>(*setup);
        },
    .expand = expand_kernel<Access, M, Level>(),
    .follow = follow_kernel<Access, M, Level>(),
    .is_avx2 = std::same_as<Level, Avx2> && !std::same_as<Avx2, Baseline>,
};

template <class Access, class M>
const bt_kernels* kernels_for([[maybe_unused]] std::uint32_t cpu) {
#if !defined(BT_HAS_WIDE_KERNELS)
    return &kernels_at<Access, M, Baseline>;
#elif defined(BT_ALL_CPU_LEVELS)
    if (cpu >= BT_CPU_AVX512) return &kernels_at<Access, M, Avx512>;
    return cpu == BT_CPU_AVX2 ? &kernels_at<Access, M, Avx2> : &kernels_at<Access, M, Baseline>;
#else
    return cpu >= BT_CPU_AVX2 ? &kernels_at<Access, M, Avx2> : nullptr;
#endif
}

}  // namespace bt::detail
