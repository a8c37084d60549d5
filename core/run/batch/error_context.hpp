#pragma once

#include "host/loading/plugin.hpp"
#include "run/batch/input.hpp"

namespace bt::run {

// Rethrows the current exception, naming the file and line of bad input or the plugin that failed.
[[noreturn]] void rethrow_naming(const host::Plugin& plugin, const Input* input);

}  // namespace bt::run
