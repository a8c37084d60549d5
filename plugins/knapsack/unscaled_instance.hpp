#pragma once

#include <bt/reader.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decimal_marks.hpp"
#include "entry.hpp"
#include "instance.hpp"
#include "options.hpp"

namespace knapsack {

// An instance as it is read, before its decimals are brought to one scale.
class UnscaledInstance {
public:
    UnscaledInstance(const bt::Reader& reader, const Options& options)
        : reader_(reader), options_(options), marks_(options.decimal_mark) {}

    // The entry is valid until the next is added.
    Entry& add(std::string_view profit, std::string_view weight);
    void set_capacity(std::string_view capacity, std::uint64_t line);
    std::size_t size() const { return entries_.size(); }
    DecimalMarks& marks() { return marks_; }

    // Once all are added, and before anything below.
    void settle_marks();

    const std::vector<Entry>& entries() const { return entries_; }
    void remove(const std::vector<bool>& unwanted);

    Instance scaled() const;

private:
    std::vector<std::int64_t> quantities(const Instance& instance) const;

    const bt::Reader& reader_;
    const Options& options_;
    DecimalMarks marks_;
    std::vector<Entry> entries_;
    std::optional<Number> capacity_;
    std::uint64_t capacity_line_ = 0;
};

}  // namespace knapsack
