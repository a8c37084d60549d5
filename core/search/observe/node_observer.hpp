#pragma once

#include <bt/abi.h>

#include <bt/statistics.hpp>
#include <cstddef>
#include <cstdint>

#include "host/model/kernels.hpp"

namespace bt::search {

// Sees each node of one worker's dives, and may keep the dive out of it.
class NodeObserver {
public:
    virtual ~NodeObserver() = default;
    virtual std::uint32_t shows() const = 0;  // BT_SHOW_ flags
    virtual void begin(const host::Work& work) = 0;
    virtual bool visit(const bt_node& node) = 0;
    // Another worker has taken some choices of the open node at this depth.
    virtual void split_at(std::size_t depth) = 0;
    // Hands over its statistics, and the solutions in what it skipped.
    virtual void flush(Statistics& into) = 0;
};

}  // namespace bt::search
