// Turns a file as people save it (UTF-8 or UTF-16, with or without a byte-order mark) into UTF-8.
// Any other bytes pass through unchanged.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bt::detail {

class Decoder {
public:
    // Appends what the bytes so far stand for. An empty chunk marks the end.
    void decode(std::string_view chunk, std::string& out) {
        if (encoding_ == Encoding::bytes) {
            out += chunk;
            return;
        }
        held_ += chunk;
        if (encoding_ == Encoding::unknown && !detect(chunk.empty())) return;
        if (encoding_ == Encoding::bytes) {
            out += held_;
            held_.clear();
            return;
        }
        std::size_t at = 0;
        for (; at + 2 <= held_.size(); at += 2) {
            std::uint32_t code = unit(at);
            if (code >> 10 == 0x36) {  // the first half of a surrogate pair
                if (at + 4 > held_.size()) break;
                at += 2;
                code = 0x10000 + ((code & 0x3ff) << 10) + (unit(at) & 0x3ff);
            }
            append_utf8(code, out);
        }
        held_.erase(0, at);
        if (chunk.empty() && !held_.empty()) append_utf8(0xfffd, out);
    }

private:
    enum class Encoding : std::uint8_t { unknown, bytes, little_endian, big_endian };

    bool detect(bool at_end) {
        if (!at_end && (held_.size() < 2 || held_ == "\xef\xbb")) return false;
        const auto take = [&](std::string_view mark) {
            const bool found = held_.starts_with(mark);
            if (found) held_.erase(0, mark.size());
            return found;
        };
        const bool half_zero = held_.size() >= 2 && (held_[0] == 0) != (held_[1] == 0);
        if (take("\xff\xfe") || (half_zero && held_[1] == 0)) {
            encoding_ = Encoding::little_endian;
        } else if (take("\xfe\xff") || half_zero) {
            encoding_ = Encoding::big_endian;
        } else {
            take("\xef\xbb\xbf");
            encoding_ = Encoding::bytes;
        }
        return true;
    }

    std::uint32_t unit(std::size_t at) const {
        const std::uint32_t first = static_cast<unsigned char>(held_[at]);
        const std::uint32_t second = static_cast<unsigned char>(held_[at + 1]);
        return encoding_ == Encoding::little_endian ? second << 8 | first : first << 8 | second;
    }

    static void append_utf8(std::uint32_t code, std::string& out) {
        if (code < 0x80) {
            out += static_cast<char>(code);
            return;
        }
        const int following = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
        out += static_cast<char>(0xff80U >> following | code >> (6 * following));
        for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
            out += static_cast<char>(0x80 | (code >> shift & 0x3f));
        }
    }

    Encoding encoding_ = Encoding::unknown;
    std::string held_;
};

}  // namespace bt::detail
