// For a library that makes plugins of its own kind of model, as bt::constraints does. A plugin
// written with BT_PLUGIN needs none of it.
#pragma once

#include <bt/detail/export/instances.hpp>
#include <bt/detail/guard.hpp>

namespace bt::hosting {

// Failures cross the ABI through the host that was named last in this program or library.
using detail::guarded;
using detail::use_host;

using detail::added_argument;
using detail::describe_instances;
using detail::next_instance;

// Whether a class can be read or constructed. If not, it gives one readable compile error.
template <class P>
inline constexpr bool is_problem = detail::sound_problem<P>();

}  // namespace bt::hosting
