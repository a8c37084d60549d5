#include "host/input/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <bt/fields.hpp>
#include <cerrno>
#include <cstdint>
#include <istream>
#include <utility>

#include "host/failure.hpp"

namespace bt::host {

class Converter {
public:
    // `unit` is how many bytes a `replacement` stands for.
    Converter(const std::string& from, const char* to, std::string_view replacement,
              std::size_t unit = 1)
        : descriptor_(iconv_open(to, from.c_str())), replacement_(replacement), unit_(unit) {
        if (reinterpret_cast<std::intptr_t>(descriptor_) == -1)
            throw UserFailure("unknown encoding " + quote(from) + "; iconv --list names them all");
    }
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter() { iconv_close(descriptor_); }

    // Leaves in `bytes` the start of a character that the next ones may finish.
    std::string convert(std::string& bytes, bool at_end) {
        std::string text;
        char* next = bytes.data();
        std::size_t left = bytes.size();
        for (bool flushed = !at_end; left != 0 || !flushed;) {
            std::array<char, 4096> chunk;
            char* end = chunk.data();
            std::size_t room = chunk.size();
            flushed |= left == 0;  // some encodings hold a letter back, for an accent to follow
            const bool failed =
                iconv(descriptor_, left == 0 ? nullptr : &next, &left, &end, &room) == SIZE_MAX;
            const int cause = failed ? errno : 0;
            text.append(chunk.data(), end);
            if (cause == EINVAL && !at_end) break;
            if (cause == 0 || cause == E2BIG) continue;
            text += replacement_;
            has_replaced = true;
            next += std::min(unit_, left);
            left -= std::min(unit_, left);
        }
        bytes.erase(0, bytes.size() - left);
        return text;
    }

    bool has_replaced = false;

private:
    iconv_t descriptor_;
    std::string_view replacement_;
    std::size_t unit_;
};

namespace {

constexpr std::string_view replacement_character = "\xef\xbf\xbd";

struct ByteOrderMark {
    std::string_view bytes;
    const char* encoding;
};
// That of UTF-32LE begins with that of UTF-16LE, so it comes first.
constexpr auto marks = std::to_array<ByteOrderMark>({{"\xef\xbb\xbf", ""},
                                                     {{"\xff\xfe\0\0", 4}, "UTF-32LE"},
                                                     {{"\0\0\xfe\xff", 4}, "UTF-32BE"},
                                                     {"\xff\xfe", "UTF-16LE"},
                                                     {"\xfe\xff", "UTF-16BE"}});

}  // namespace

ReadBytes read_from(std::string_view bytes) {
    return [bytes](std::span<char> buffer) mutable {
        const std::size_t size = bytes.copy(buffer.data(), buffer.size());
        bytes.remove_prefix(size);
        return size;
    };
}

// It waits for one byte, and then takes only what has arrived.
ReadBytes read_from(std::istream& stream) {
    return [&stream](std::span<char> buffer) -> std::size_t {
        if (stream.peek() == std::istream::traits_type::eof()) return 0;
        return static_cast<std::size_t>(stream.readsome(buffer.data(), std::ssize(buffer)));
    };
}

bool is_known_encoding(const std::string& name) {
    try {
        const Converter converter(name, "UTF-8", "");
        return !name.empty();
    } catch (const UserFailure&) {
        return false;
    }
}

// By way of UTF-16, which has room for exactly the characters that exist.
std::string valid_utf8(std::string_view text) {
    std::string bytes(text);
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return bytes;
    thread_local Converter there("UTF-8", "UTF-16LE", "\xfd\xff");
    thread_local Converter back("UTF-16LE", "UTF-8", replacement_character);
    bytes = there.convert(bytes, true);
    return back.convert(bytes, true);
}

std::string printable(std::string_view text) {
    std::string result = valid_utf8(text);
    std::ranges::replace_if(result, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
    return result;
}

DecodedInput::DecodedInput(ReadBytes bytes, std::string encoding)
    : bytes_(std::move(bytes)), encoding_(std::move(encoding)) {}

DecodedInput::~DecodedInput() = default;

bool DecodedInput::has_replaced() const { return converter_ && converter_->has_replaced; }

bool DecodedInput::read_more() {
    std::array<char, 16384> chunk;
    const std::size_t size = ended_ ? 0 : bytes_(chunk);
    undecoded_.append(chunk.data(), size);
    ended_ = size == 0;
    return !ended_;
}

void DecodedInput::start() {
    started_ = true;
    for (const auto& [mark, encoding] : marks) {
        while (undecoded_.size() < mark.size() && mark.starts_with(undecoded_) && read_more()) {
        }
        if (!undecoded_.starts_with(mark)) continue;
        undecoded_.erase(0, mark.size());
        encoding_ = encoding;
        break;
    }
    if (encoding_.empty()) return;
    const std::string name = lower_case(encoding_);
    const std::size_t unit = name.starts_with("utf-32") ? 4 : name.starts_with("utf-16") ? 2 : 1;
    converter_ = std::make_unique<Converter>(encoding_, "UTF-8", replacement_character, unit);
}

DecodedInput::int_type DecodedInput::underflow() {
    if (!started_) start();
    for (;; read_more()) {
        decoded_ =
            converter_ ? converter_->convert(undecoded_, ended_) : std::exchange(undecoded_, {});
        if (!decoded_.empty() || ended_) break;
    }
    setg(decoded_.data(), decoded_.data(), decoded_.data() + decoded_.size());
    return decoded_.empty() ? traits_type::eof() : traits_type::to_int_type(decoded_.front());
}

std::size_t DecodedInput::read(std::span<char> buffer) {
    if (sgetc() == traits_type::eof()) return 0;
    return static_cast<std::size_t>(sgetn(buffer.data(), std::min(in_avail(), std::ssize(buffer))));
}

}  // namespace bt::host
