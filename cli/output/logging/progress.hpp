// How a run is getting on: one live line on a terminal, and elsewhere a log line now and then.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "cli/config/units.hpp"
#include "cli/output/logging/log.hpp"
#include "host/input/encoding.hpp"
#include "run/batch/request.hpp"

namespace bt::cli {

class ProgressLine {
public:
    // How often it wants a look; nothing if the log level hides it.
    static std::optional<Seconds> interval() {
        if (!log::informing()) return std::nullopt;
        return Seconds(log::has_live_line() ? 0.5 : 5);
    }

    void show(const run::Progress& progress, const std::string& run_name) {
        // A report asks for looks more often than a person can read them.
        if (!log::informing() || Clock::now() - (last_ ? last_->time : start_) < Seconds(0.45))
            return;
        // A small input is read at once, and then says nothing of how far a batch has come.
        const bool by_input = progress.instance > 1 && progress.input_share < 1.0;
        const Look now{Clock::now(), by_input ? 0 : progress.instance,
                       progress.result.statistics.nodes,
                       by_input ? progress.input_share : progress.share};
        if (!first_ || !first_->share || first_->instance != now.instance) first_ = now;
        const std::string text =
            (run_name.empty() ? "" : host::printable(run_name) + ": ") + text_for(progress, now);
        last_ = now;
        last_->instance = progress.instance;

        if (log::has_live_line()) log::live_line(text);
        // Ten seconds apart at first, and ten minutes in the end.
        const Seconds elapsed = now.time - start_;
        if (elapsed < log_after_) return;
        log_after_ = elapsed + std::clamp(elapsed / 2, Seconds(9), Seconds(600));
        log::info_apart_from_live_line("progress: " + text);
    }

private:
    struct Look {
        Clock::time_point time;
        std::uint64_t instance, nodes;
        std::optional<double> share;
    };

    std::string text_for(const run::Progress& progress, const Look& now) {
        const solver::Conclusion& result = progress.result;
        std::string text;
        const auto add = [&](const std::string& part) {
            text.append(text.empty() ? "" : ", ") += part;
        };
        if (progress.instance > 1)
            add(fmt::format("{} instance{} done", grouped(progress.instance - 1),
                            progress.instance == 2 ? "" : "s"));
        if (now.share) {
            add(fmt::format("{:.1f}%{}", std::min(99.9, 100 * *now.share),
                            progress.instance == 1 ? " done"
                            : now.instance == 0    ? ""
                                                   : " of the next"));
            const double gained = *now.share - first_->share.value_or(0);
            if (gained > 1e-8)
                add("about " +
                    duration_text((now.time - first_->time) * ((1 - *now.share) / gained)) +
                    " left");
        }
        if (result.objective) add("best " + result.objective->text());
        if (result.bound) add("bound " + result.bound->text());
        if (result.gap && std::isfinite(*result.gap)) add("gap " + share_text(*result.gap));
        if (last_ && last_->instance == progress.instance && now.nodes > last_->nodes) {
            add(amount_text(static_cast<double>(now.nodes - last_->nodes) /
                            Seconds(now.time - last_->time).count()) +
                " nodes/s");
        } else if (now.nodes != 0) {
            add(amount_text(static_cast<double>(now.nodes) / result.time.count()) + " nodes/s");
        }
        add(size_text(system::resident_memory()));
        if (result.count && *result.count != 0)
            add(amount_text(std::strtod(result.count->text().c_str(), nullptr)) + " found");
        return text;
    }

    std::optional<Look> first_, last_;  // of what the share is about, and of the instance
    Clock::time_point start_ = Clock::now();
    Seconds log_after_{9};
};

}  // namespace bt::cli
