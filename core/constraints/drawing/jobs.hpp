// What a chart calls a model's tasks, and which of them it gives one colour.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "constraints/model/description.hpp"

namespace bt::cp::drawing {

// A job is the tasks that precedences join. If they make only one such chain, as in a project,
// each task is a job.
struct Jobs {
    struct Job {
        std::string name;
        std::string label;  // short enough for a bar
    };
    struct Member {
        std::string name;
        std::size_t job;
    };
    std::vector<Job> jobs;
    std::vector<Member> members;  // one for each task that was given
};

Jobs jobs_of(const Description& description, std::span<const Extent> tasks);

}  // namespace bt::cp::drawing
