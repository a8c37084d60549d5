// The bytes of checkpoints and of messages between ranks. docs/long-runs.md has the format. One
// `transfer` function for each type lists its fields, for writing and for reading alike.
#pragma once

#include <bt/count.hpp>
#include <bt/varint.hpp>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "system/units.hpp"

namespace bt::run {

inline constexpr int newest_format = 3;

struct Malformed : std::runtime_error {
    Malformed() : std::runtime_error("its contents are malformed") {}
};

// `Side` has `word`, `bytes` and `length`, each of which writes its argument or reads into it.
template <class Side>
class Packing {
public:
    template <class... Fields>
    void operator()(Fields&... fields) {
        (field(fields), ...);
    }

private:
    friend Side;
    Packing() = default;

    Side& side() { return static_cast<Side&>(*this); }

    template <class Value>
    void field(Value& value) {
        if constexpr (std::same_as<Value, std::int64_t>) {
            std::uint64_t word = to_zigzag(value);
            side().word(word);
            if (Side::reads) value = from_zigzag(word);
        } else if constexpr (std::unsigned_integral<Value> || std::is_enum_v<Value>) {
            auto word = static_cast<std::uint64_t>(value);
            side().word(word);
            if (Side::reads) value = static_cast<Value>(word);
            if (static_cast<std::uint64_t>(value) != word) throw Malformed();
        } else {
            transfer(side(), value);
        }
    }

    void field(std::string& text) { side().bytes(text); }

    void field(Seconds& time) {
        std::int64_t nanoseconds = std::chrono::round<std::chrono::nanoseconds>(time).count();
        field(nanoseconds);
        if (!Side::reads) return;
        // That is 36 years, and leaves room for sums of times.
        if (nanoseconds < 0 || nanoseconds >= std::int64_t{1} << 60) throw Malformed();
        time = std::chrono::nanoseconds(nanoseconds);
    }

    void field(Count& count) {
        std::vector<std::uint64_t> words;
        if (!Side::reads) words.assign(count.words().begin(), count.words().end());
        field(words);
        if (Side::reads) count = Count::from_words(words);
    }

    template <class Item>
    void field(std::vector<Item>& items) {
        const std::size_t size = side().length(items.size());
        for (std::size_t index = 0; index < size; ++index) {
            if (Side::reads) items.emplace_back();
            field(Side::reads ? items.back() : items[index]);
        }
    }

    template <class Item>
    void field(std::optional<Item>& item) {
        bool present = item.has_value();
        field(present);
        if (present) field(Side::reads ? item.emplace() : *item);
    }
};

class Packer : public Packing<Packer> {
public:
    static constexpr bool reads = false;
    static constexpr int format = newest_format;

    Packer() = default;

    void word(std::uint64_t value) { append_varint(out, value); }
    std::size_t length(std::size_t size) {
        word(size);
        return size;
    }
    void bytes(const std::string& text) {
        length(text.size());
        out += text;
    }

    std::string out;
};

class Unpacker : public Packing<Unpacker> {
public:
    static constexpr bool reads = true;

    explicit Unpacker(std::string_view in, int its_format = newest_format)
        : rest(in), format(its_format) {}

    void word(std::uint64_t& value) {
        const std::optional<std::uint64_t> taken = take_varint(rest);
        if (!taken) throw Malformed();
        value = *taken;
    }
    // No item is less than a byte, so a false length cannot claim much memory.
    std::size_t length(std::size_t /*old*/) {
        std::uint64_t size = 0;
        word(size);
        if (size > rest.size()) throw Malformed();
        return size;
    }
    void bytes(std::string& text) {
        const std::size_t size = length(0);
        text = rest.substr(0, size);
        rest.remove_prefix(size);
    }

    std::string_view rest;
    int format;
};

template <class Value>
std::string pack(const Value& value) {
    Packer packer;
    packer(const_cast<Value&>(value));  // a packer changes nothing
    return std::move(packer.out);
}

template <class Value>
Value unpack(std::string_view bytes, int format = newest_format) {
    Unpacker unpacker(bytes, format);
    Value value{};
    unpacker(value);
    if (!unpacker.rest.empty()) throw Malformed();
    return value;
}

}  // namespace bt::run
