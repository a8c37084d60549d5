#pragma once

#include <bt/gain.hpp>
#include <cstdint>
#include <string_view>

#include "host/failure.hpp"
#include "system/units.hpp"

namespace bt::search {

using host::Path;

// Hears what a job finds, on any of its threads.
class Listener {
public:
    virtual ~Listener() = default;

    // No lock is held for these two, so calls may overlap.
    // NOLINTNEXTLINE(performance-unnecessary-value-param): an override keeps the path
    virtual void listed(Path /*path*/, Gain /*gain*/) {}  // each solution, under `all`
    // Each new best solution, under `first` and `best`. They were found in the order of `turn`,
    // which counts from 0.
    virtual void kept(std::uint64_t /*turn*/, const Path& /*path*/) {}

    // Calls of these come in order, under a lock.
    // Under `first` and `best`: each new best solution, and each that joins those that are kept.
    virtual void accepted(const Path& /*path*/, Gain /*gain*/) {}
    // Under `best`. `finder` is null unless the strategy has several ways to search.
    virtual void improved(Gain /*gain*/, Seconds /*time*/, const char* /*finder*/) {}
    virtual void bounded(Gain /*ceiling*/, Seconds /*time*/) {}  // a lower one is proved

    virtual void note(std::string_view /*text*/) {}  // worth logging once a run
    virtual void advise(std::string_view text) {
        note(text);
    }  // and the user may want to act on it
};

}  // namespace bt::search
