// The featured instance's answer: the best solution of any strategy, or the solutions that it
// kept, with their pictures.
#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <string>

#include "cli/config/config.hpp"
#include "cli/output/formats/json_writer.hpp"
#include "cli/report/joint_result.hpp"
#include "cli/report/pictures.hpp"
#include "cli/report/run_section.hpp"
#include "cli/report/side_process.hpp"

namespace bt::cli {

class AnswerSection {
public:
    explicit AnswerSection(const Config& config) : config_(config) {}

    // Under `all`, the answer is the first solution that is listed. Any thread may ask.
    bool has_listed() const { return has_listed_; }
    void take_listed(const host::Replay& solution);
    // The model is null if the search never had one. `time` is what the pictures may take.
    void take_result(const host::Model* model, const solver::Conclusion& result, RunSection& run,
                     Seconds time);
    // Waits for the pictures of the last result, and for its run's profile.
    void collect_illustration();

    // Its name and version, and the kernel that searched it.
    const std::string& model() const { return model_; }
    // `time` is what a front end may take to print the answer.
    void write(JsonWriter& json, Seconds time) const;

private:
    void illustrate(const host::Model& model, const solver::Conclusion& result, bool of_answer,
                    Seconds time, const SideProcess::Send& send) const;
    void send_solutions(const host::Model& model, const host::Replay& first,
                        const solver::Conclusion& result, Pictures& pictures,
                        Clock::time_point until, const SideProcess::Send& send) const;

    const Config& config_;
    std::string model_;
    JointResult joint_;
    std::size_t kept_ = 0;
    std::atomic<bool> has_listed_ = false;
    std::optional<host::Path> listed_path_;

    std::optional<SideProcess> illustrator_;
    RunSection* illustrated_run_ = nullptr;
    std::map<std::string, std::string> illustration_;
    bool is_cut_short_ = false;
};

}  // namespace bt::cli
