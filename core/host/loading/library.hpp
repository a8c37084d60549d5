#pragma once

#include <bt/abi.h>

#include <filesystem>

namespace bt::host {

using Entry = const bt_plugin* (*)(const bt_host*);

// Loads a shared library for the life of the process and finds its entry. It is never unloaded,
// since that would blank its frames in debuggers' and sanitizers' reports.
Entry load_entry(const std::filesystem::path& file);

}  // namespace bt::host
