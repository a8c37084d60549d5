// An input as a plugin sees it.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "host/input/encoding.hpp"

namespace bt::host {

class Source {
public:
    Source(ReadBytes bytes, const std::string& encoding);
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    const bt_source& abi() const { return abi_; }

private:
    template <bool Decoded>
    static std::ptrdiff_t read(void* context, void* buffer, std::size_t capacity);
    void check_text(std::uint64_t line, std::string_view text);

    ReadBytes bytes_;
    DecodedInput text_;
    bool has_warned_ = false;
    bt_source abi_;
};

}  // namespace bt::host
