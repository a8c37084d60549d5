#pragma once

#include <string>

#include "solve/conclusion.hpp"

namespace bt::cli {

// How a program other than bt-run prints a run. Solutions come in order, and the result last.
class ResultFormat {
public:
    virtual ~ResultFormat() = default;

    virtual std::string solution_text(const host::Replay& solution) = 0;
    virtual std::string result_text(const solver::Conclusion& result) = 0;
};

}  // namespace bt::cli
