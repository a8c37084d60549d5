// How a run is getting on: one live line on a terminal, and elsewhere a log line now and then.
#pragma once

#include <optional>
#include <string>

#include "run/batch/request.hpp"

namespace bt::cli {

class ProgressLine {
public:
    // How often it wants a look; nothing if the log level hides it.
    static std::optional<Seconds> interval();

    void show(const run::Progress& progress, const std::string& run_name);

private:
    struct Look {
        Clock::time_point time;
        std::uint64_t instance, nodes;
        std::optional<double> share;
    };

    std::string text_for(const run::Progress& progress, const Look& now);

    std::optional<Look> first_, last_;  // of what the share is about, and of the instance
    Clock::time_point start_ = Clock::now();
    Seconds log_after_{};
};

}  // namespace bt::cli
