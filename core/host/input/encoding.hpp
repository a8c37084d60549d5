// Text encodings, through iconv. ICU would add a tenth to the time of a short run, just to load.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <streambuf>
#include <string>
#include <string_view>

namespace bt::host {

// Fills the start of a buffer and returns how much of it; 0 at the end. It may throw.
using ReadBytes = std::function<std::size_t(std::span<char>)>;

// The bytes, or the stream, must outlive the result.
ReadBytes read_from(std::string_view bytes);
ReadBytes read_from(std::istream& stream);

bool is_known_encoding(const std::string& name);

// The text, with U+FFFD in place of each byte that is not part of a UTF-8 character.
std::string valid_utf8(std::string_view text);

// Valid UTF-8 on one line: a control character becomes a space.
std::string printable(std::string_view text);

class Converter;

// An input as UTF-8, from the encoding that its byte-order mark names, or else the one given. With
// neither, the bytes pass unchanged. What the encoding has no character for becomes U+FFFD.
class DecodedInput : public std::streambuf {
public:
    DecodedInput(ReadBytes bytes, std::string encoding = "");
    ~DecodedInput() override;

    // As a ReadBytes does.
    std::size_t read(std::span<char> buffer);
    // Whether any byte has been replaced so far.
    bool has_replaced() const;

private:
    int_type underflow() override;
    void start();
    bool read_more();

    ReadBytes bytes_;
    std::string encoding_;
    bool started_ = false;
    bool ended_ = false;
    std::unique_ptr<Converter> converter_;  // null while bytes pass unchanged
    std::string undecoded_;
    std::string decoded_;
};

}  // namespace bt::host
