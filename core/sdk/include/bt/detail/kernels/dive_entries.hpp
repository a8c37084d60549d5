// A dive as the ABI sees it. `Access::model(self)` finds the model. Only `run` is compiled for each
// CPU level.
#pragma once

#include <bt/abi.h>

#include <bt/detail/guard.hpp>
#include <bt/detail/kernels/dive.hpp>
#include <cstdint>

namespace bt::detail {

struct PluginGuard {
    template <class Body>
    static auto run(const Body& body) noexcept {
        return guarded(body);
    }
};

template <class Access, class D, class Guard>
struct DiveEntries {
    static D& self(void* dive) { return *static_cast<D*>(dive); }

    static void* create(const void* model, const bt_dive_setup* setup) {
        return Guard::run([&] { return new D(Access::model(model), *setup); });
    }
    static void destroy(void* dive) { delete &self(dive); }
    static void begin(void* dive, const bt_work* work) {
        Guard::run([&] { self(dive).begin(*work); });
    }
    template <class Level>
    static std::uint32_t run(void* dive, const bt_budget* budget, bt_tally* tally) {
        return Guard::run([&] { return self(dive).template run<Level>(*budget, *tally); });
    }
    static void path(void* dive, bt_work_sink sink, void* context) {
        Guard::run([&] { self(dive).stack().path(sink, context); });
    }
    static void split(void* dive, bt_work_sink sink, void* context) {
        Guard::run([&] { self(dive).stack().split(self(dive).best(), sink, context); });
    }
    static void untried(void* dive, bt_work_sink sink, void* context) {
        Guard::run([&] { self(dive).stack().untried(sink, context); });
    }
};

template <class Access, class D, class Level, class Guard = PluginGuard,
          class E = DiveEntries<Access, D, Guard>>
inline constexpr bt_dive_kernel dive_kernel{
    sizeof(bt_dive_kernel), D::has_lanes, E::create, E::destroy, E::begin,
    E::template run<Level>, E::path,      E::split,  E::untried, true,
    D::caches_keys};

}  // namespace bt::detail
