// Checks of what an author gives a constraint. Each throws bt::InputError.
#pragma once

#include <bt/constraints/scheduling.hpp>
#include <bt/errors.hpp>
#include <string>

namespace bt::cp {

inline std::string text_of_range(Range range) {
    return range.first == range.second
               ? std::to_string(range.first)
               : std::to_string(range.first) + " to " + std::to_string(range.second);
}

inline void require_as_many(const std::string& subject, std::size_t count, const char* things,
                            std::size_t other_count, const std::string& other_things) {
    if (count == other_count) return;
    throw InputError(subject + " has " + std::to_string(count) + " " + things + " but " +
                     std::to_string(other_count) + " " + other_things);
}

inline void require_one_each(const std::string& name, std::size_t count, const char* items,
                             std::size_t wanted, const char* owners) {
    if (count == wanted) return;
    throw InputError(name + " has " + std::to_string(count) + " " + items + ", but there are " +
                     std::to_string(wanted) + " " + owners);
}

inline void require_square(const std::string& name, const Matrix& matrix, std::size_t size,
                           const char* owners) {
    require_one_each(name, matrix.size(), "rows", size, owners);
    for (std::size_t row = 0; row < size; ++row)
        require_one_each(name + '[' + std::to_string(row) + ']', matrix[row].size(), "numbers",
                         size, owners);
}

// Each number is from `least` to `largest_value`.
inline void require_within(const std::string& name, const Matrix& matrix, Value least) {
    for (const std::vector<Value>& row : matrix) {
        for (const Value number : row) {
            if (number >= least && number <= largest_value) continue;
            throw InputError(name + " has the number " + std::to_string(number) + ", which is " +
                             (least == 0 && number < 0 ? "negative" : "past 2^60"));
        }
    }
}

}  // namespace bt::cp
