#pragma once

#include <optional>
#include <string>

#include "python/native/objects.hpp"
#include "system/memory_budget.hpp"

namespace bt::python {

// Python's keys as bytes, which are equal only if the keys are. Numbers, text and containers of
// them are written out, so that the memo's own memory limit holds. Any other object is kept in a
// table, and is known by its number there. The table is emptied when it would pass its share of the
// memory. No number is used again, so a memo then only misses.
class KeyBytes {
public:
    // Without a budget the table is never emptied. A new one, or none, empties it now.
    void use_memory(system::MemoryBudget* budget);

    void write(py::handle key, std::string& bytes);

private:
    void append(py::handle key, std::string& bytes, int depth);
    std::uint64_t number_of(py::handle key);

    py::dict numbers_;
    std::uint64_t next_ = 0;
    std::optional<system::Reservation> reservation_;
    Bytes held_ = 0;
    Bytes entry_bytes_ = 0;  // of the last key that was measured
};

}  // namespace bt::python
