#pragma once

#include <bt/decimal.hpp>
#include <bt/reader.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "instance.hpp"

namespace knapsack {

// An instance as it is read, before its decimals are brought to one scale.
class UnscaledInstance {
public:
    explicit UnscaledInstance(const bt::Reader& reader) : reader_(reader) {}

    void add(std::string_view profit, std::string_view weight);
    void set_capacity(std::string_view capacity) { capacity_ = amount(capacity, "the capacity"); }
    std::size_t size() const { return entries_.size(); }

    // `given` is params.capacity, which beats the file's.
    Instance finish(std::optional<bt::Decimal> given) const;

private:
    struct Entry {
        bt::Decimal profit, weight;
        std::uint64_t line;
    };

    bt::Decimal amount(std::string_view field, const std::string& what) const;

    const bt::Reader& reader_;
    std::vector<Entry> entries_;
    std::optional<bt::Decimal> capacity_;
};

}  // namespace knapsack
