// These rethrow the current exception, with the words that tell a user whose fault it is.
#pragma once

#include "host/model.hpp"
#include "host/plugin.hpp"
#include "run/input.hpp"

namespace bt::run {

// Names the file and line of bad input, or the plugin that failed.
[[noreturn]] void rethrow_naming(const host::Plugin& plugin, const Input* input);

// Adds the path to a plugin's failure, which takes the model.
[[noreturn]] void rethrow_with_path(const host::Model& model);

}  // namespace bt::run
