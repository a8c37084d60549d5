#include "host/input/source.hpp"

#include <bt/errors.hpp>
#include <utility>

#include "host/boundary.hpp"

namespace bt::host {

Source::Source(ReadBytes bytes, const std::string& encoding)
    : bytes_(std::move(bytes)),
      text_([this](std::span<char> buffer) { return bytes_(buffer); }, encoding),
      abi_{
          sizeof abi_, this, read<false>, read<true>,
          [](void* context, std::uint64_t line, const char* text, std::size_t length) {
              called_back([&] { static_cast<Source*>(context)->check_text(line, {text, length}); });
          }} {}

// Each read is a chance to stop, so a plugin that only reads need not ask.
template <bool Decoded>
std::ptrdiff_t Source::read(void* context, void* buffer, std::size_t capacity) {
    const std::size_t size = called_back([&] {
        if (const StopQuery* stopped = StopScope::current(); stopped != nullptr && (*stopped)())
            throw CallStopped();
        Source& source = *static_cast<Source*>(context);
        const std::span<char> room(static_cast<char*>(buffer), capacity);
        return Decoded ? source.text_.read(room) : source.bytes_(room);
    });
    return call_is_sound() ? static_cast<std::ptrdiff_t>(size) : -1;
}

void Source::check_text(std::uint64_t line, std::string_view text) {
    unsigned unusual = 0;  // a zero byte wraps round, and is caught with those past ASCII
    for (const char c : text) unusual |= static_cast<unsigned char>(c - 1) >= 0x7f ? 1 : 0;
    if (unusual == 0 || has_warned_) return;
    has_warned_ = true;
    if (text.find('\0') != std::string_view::npos) {
        warn(line,
             "this line has zero bytes, so it is not UTF-8 text; if the file is UTF-16, set the "
             "key encoding to UTF-16LE or UTF-16BE");
    } else if (valid_utf8(text) != text) {
        warn(line,
             "this line is not UTF-8, so its letters will come out wrong; set the key encoding, "
             "such as to windows-1252 for a file from Excel");
    } else if (text_.has_replaced() && text.find("\xef\xbf\xbd") != std::string_view::npos) {
        warn(line,
             "this line has bytes that are no character in the file's encoding; see the key "
             "encoding");
    } else {
        has_warned_ = false;
    }
}

}  // namespace bt::host
