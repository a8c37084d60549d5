// The output that MiniZinc expects of a solver.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <string>

#include "cli/output/formats/result_format.hpp"

namespace bt::cli {

class FlatZincProtocol : public ResultFormat {
public:
    explicit FlatZincProtocol(bool prints_statistics) : prints_statistics_(prints_statistics) {}

    std::string solution_text(const host::Replay& solution) override;
    std::string result_text(const solver::Conclusion& result) override;

    // What is still to be said when a signal came before there was a result.
    std::string text_after_signal() const;

private:
    std::string statistics_text(const solver::Conclusion& result) const;

    bool prints_statistics_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::atomic<bool> has_printed_ = false;
    std::mutex mutex_;
    std::optional<std::int64_t> last_objective_;  // that was printed
};

}  // namespace bt::cli
