#pragma once

#include <string>

#include "python/native/objects.hpp"

namespace bt::python {

// Python's keys as bytes, which are equal only if the keys are. Numbers, text and containers of
// them are written out, so that the memo's own memory limit holds. Any other object is kept in a
// table until the search ends, and is known by its number there.
class KeyBytes {
public:
    void append(py::handle key, std::string& bytes, int depth = 0);

private:
    py::dict numbers_;
    std::uint64_t next_ = 0;
};

}  // namespace bt::python
