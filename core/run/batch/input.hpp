#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "host/loading/plugin.hpp"

namespace bt::run {

// Thrown out of a read that was called off.
struct Cancelled {};

// A file, or standard input for "-", read as its bytes arrive.
class Input {
public:
    explicit Input(const std::filesystem::path& file);
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input();

    const std::string& name() const { return name_; }

    // While it waits for bytes, it asks `cancelled` now and then.
    std::size_t read(std::span<char> buffer, const std::function<bool()>& cancelled);

    // Goes back to the start. What cannot be read twice is copied to memory first, so call this
    // before the first read too. An interrupt cancels the copy.
    void rewind();

    // Of a regular file. Any thread may ask.
    std::optional<double> share_read() const;

private:
    [[noreturn]] void fail() const;

    std::string name_;
    int descriptor_;
};

// Rethrows the current exception, naming the file and line of bad input or the plugin that failed.
[[noreturn]] void rethrow_naming(const host::Plugin& plugin, const Input* input);

}  // namespace bt::run
