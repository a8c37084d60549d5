// For a member, a reader or a constructor that may take long.
#pragma once

#include <bt/detail/guard.hpp>
#include <bt/errors.hpp>

namespace bt {

// True when a time limit, a signal or a stop token has ended the run, and bt is waiting for this
// call. It may then return anything: bt makes no use of the value.
inline bool should_stop() { return detail::host != nullptr && detail::host->should_stop(); }

inline void throw_if_stopped() {
    if (should_stop()) throw CallStopped();
}

}  // namespace bt
