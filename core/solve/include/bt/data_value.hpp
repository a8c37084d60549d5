#pragma once

#include <bt/decimal.hpp>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bt {

// A plugin's `solution.data`, or a part of it. Asking for what it does not hold throws
// std::out_of_range.
class [[gnu::visibility("default")]] DataValue {
public:
    enum class Kind : std::uint8_t { object, array, number, boolean, text };

    Kind kind() const { return kind_; }
    const std::string& name() const { return name_; }  // in the object that holds it

    std::int64_t integer() const;
    Decimal decimal() const;
    bool boolean() const;
    const std::string& text() const;

    // Of an object or an array, in the order in which the plugin gave them.
    const DataValue& operator[](std::string_view field) const;
    const DataValue& operator[](std::size_t index) const { return items_.at(index); }
    std::size_t size() const { return items_.size(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    friend class DataBuilder;
    void require(Kind wanted, const char* words) const;

    Kind kind_ = Kind::object;
    std::string name_;
    Decimal number_;
    std::string text_;
    std::vector<DataValue> items_;
};

}  // namespace bt
