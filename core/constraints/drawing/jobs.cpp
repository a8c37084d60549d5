#include "constraints/drawing/jobs.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <tuple>

#include "constraints/drawing/lettering.hpp"
#include "constraints/engine/disjoint_sets.hpp"
#include "constraints/model/wording.hpp"

namespace bt::cp::drawing {
namespace {

std::uint32_t variable_of(View x) { return x.var >> 1; }

// A task has the name of its interval, of the task that it is a way to do, or of its start.
class TaskNames {
public:
    TaskNames(const Description& description, std::span<const Extent> tasks) {
        for (const Extent& task : tasks) by_start_.try_emplace(variable_of(task.start));
        by_start_.erase(0);
        for (const auto& [name, interval] : description.intervals) {
            const Extent task{view_of(interval.start), view_of(interval.size_if_present),
                              view_of(interval.present)};
            by_interval_.try_emplace(key_of(task), name);
            name_start(task.start, [&] { return name; });
        }
        for (const Output& output : description.outputs) {
            for (std::size_t place = 0; place < output.variables.size(); ++place)
                name_start(view_of(output.variables[place]),
                           [&] { return name_of(output, place); });
        }
        for (const Statement& statement : description.statements) {
            const auto* choice = std::get_if<Alternative>(&statement.kind);
            if (choice == nullptr) continue;
            const std::string name = of(choice->task);
            for (const Extent& way : choice->ways) by_interval_[key_of(way)] = name;
        }
    }

    std::string of(const Extent& task) const {
        if (const auto known = by_interval_.find(key_of(task)); known != by_interval_.end())
            return known->second;
        const auto known = by_start_.find(variable_of(task.start));
        if (known == by_start_.end()) return "a fixed task";
        return known->second.empty() ? "a task" : known->second;
    }

private:
    using Key = std::tuple<Var, Value, Var, Value, Var>;
    static Key key_of(const Extent& task) {
        return {task.start.var, task.start.offset, task.size.var, task.size.offset,
                task.present.var};
    }

    void name_start(View start, const auto& make_name) {
        const auto wanted = by_start_.find(variable_of(start));
        if (wanted != by_start_.end() && wanted->second.empty()) wanted->second = make_name();
    }

    std::map<Key, std::string> by_interval_;
    std::map<std::uint32_t, std::string> by_start_;
};

// Over variables. A precedence under a condition counts only if that is a task's presence, since
// any other may be the order that a machine has chosen.
DisjointSets joined_times(const Description& description, std::span<const Extent> tasks) {
    DisjointSets joined(description.domains.size());
    std::vector<bool> is_time(description.domains.size());
    std::vector<bool> is_presence(description.domains.size());
    const auto join = [&](View one, View other) {
        if (variable_of(one) == 0 || variable_of(other) == 0) return;
        is_time[variable_of(one)] = is_time[variable_of(other)] = true;
        joined.unite(variable_of(one), variable_of(other));
    };
    for (const Extent& task : tasks) {
        join(task.start, task.start);
        is_presence[variable_of(task.present)] = true;
    }
    for (const Statement& statement : description.statements) {
        if (const auto* interval = std::get_if<IntervalEnd>(&statement.kind))
            join(interval->task.start, interval->end);
        if (const auto* choice = std::get_if<Alternative>(&statement.kind)) {
            for (const Extent& way : choice->ways) join(way.start, choice->task.start);
        }
    }
    std::vector<View> times;
    for (const auto& [kind, enforcement, source] : description.statements) {
        const auto* sum = std::get_if<Comparison>(&kind);
        if (sum == nullptr || sum->relation == Relation::not_equal || enforcement.is_reified ||
            !(enforcement.is_unconditional() || is_presence[enforcement.condition.var >> 1]))
            continue;
        times.clear();
        for (const auto& [coefficient, x] : sum->addends) {
            if (is_time[variable_of(x)]) times.push_back(coefficient < 0 ? -x : x);
        }
        if (times.size() == 2 && (times[0].var & 1) != (times[1].var & 1)) join(times[0], times[1]);
    }
    return joined;
}

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_letter(char byte) {
    return (byte & 0x80) != 0 || ((byte | 32) >= 'a' && (byte | 32) <= 'z');
}

bool splits_word(std::string_view name, std::size_t at) {
    return at > 0 && at < name.size() &&
           ((is_digit(name[at - 1]) && is_digit(name[at])) ||
            (is_letter(name[at - 1]) && is_letter(name[at])));
}

// The whole words and numbers that each name begins with, and what lies between them.
std::string shared_beginning(const std::vector<std::string>& names) {
    std::string shared = names.front();
    for (const std::string& name : names)
        shared.erase(std::ranges::mismatch(shared, name).in1, shared.end());
    const auto is_split = [&](const std::string& name) { return splits_word(name, shared.size()); };
    while (std::ranges::any_of(names, is_split)) shared.pop_back();
    return shared;
}

std::string shared_ending(std::vector<std::string> names) {
    for (std::string& name : names) std::ranges::reverse(name);
    std::string shared = shared_beginning(names);
    std::ranges::reverse(shared);
    return shared;
}

// Without the punctuation around it, but with a bracket that closes one inside.
std::string trimmed_name(std::string name) {
    const auto is_in_word = [](char byte) { return is_digit(byte) || is_letter(byte); };
    name.erase(name.begin(), std::ranges::find_if(name, is_in_word));
    while (!name.empty() && !is_in_word(name.back()) &&
           (name.back() != ']' || name.find('[') == std::string::npos))
        name.pop_back();
    return name;
}

// Ways to name a job after its tasks: "job 3" for "job 3, step 1" and "job 3, step 2"; "fence" for
// "fence: mix" and "fence: fill"; and the same for "mix fence" and "fill fence".
std::string by_shared_number(const std::vector<std::string>& names) {
    const std::string shared = shared_beginning(names);
    const std::size_t digit = shared.find_last_of("0123456789");
    return digit == std::string::npos ? "" : trimmed_name(shared.substr(0, digit + 2));
}
std::string by_beginning(const std::vector<std::string>& names) {
    return trimmed_name(shared_beginning(names));
}
std::string by_ending(const std::vector<std::string>& names) {
    return trimmed_name(shared_ending(names));
}

// A job's label is the part of its name that the others lack.
std::vector<Jobs::Job> labelled_jobs(const std::vector<std::string>& names) {
    const std::size_t shared = shared_beginning(names).size();
    std::vector<Jobs::Job> jobs;
    for (const std::string& name : names) {
        const std::string own = trimmed_name(name.substr(shared));
        const bool is_clear = !own.empty() && own.find(']') >= own.find('[');
        jobs.push_back({name, is_clear ? own : name});
    }
    return jobs;
}

// By the first way that tells all the jobs apart, or else by numbers.
std::vector<Jobs::Job> named_jobs(const std::vector<std::vector<std::string>>& tasks_by_job) {
    for (const auto way : {by_shared_number, by_beginning, by_ending}) {
        std::vector<std::string> names;
        names.reserve(tasks_by_job.size());
        for (const std::vector<std::string>& tasks : tasks_by_job)
            names.push_back(tasks.size() == 1 ? tasks.front() : way(tasks));
        std::vector<std::string> sorted = names;
        std::ranges::sort(sorted);
        if (!sorted.front().empty() && std::ranges::adjacent_find(sorted) == sorted.end())
            return labelled_jobs(names);
    }
    std::vector<Jobs::Job> jobs;
    for (const std::vector<std::string>& tasks : tasks_by_job) {
        const std::string number = std::to_string(jobs.size() + 1);
        jobs.push_back(
            {number + ": " + tasks.front() + (tasks.size() == 1 ? "" : ", \u2026"), number});
    }
    return jobs;
}

}  // namespace

Jobs jobs_of(const Description& description, std::span<const Extent> tasks) {
    if (tasks.empty()) return {};
    const TaskNames task_names(description, tasks);
    DisjointSets joined = joined_times(description, tasks);
    const auto set_of = [&](const Extent& task) {
        return joined.leader_of(variable_of(task.start));
    };
    std::map<std::uint32_t, std::uint32_t> first_starts;  // by set
    std::set<std::uint32_t> chains;                       // the sets with several starts
    for (const Extent& task : tasks) {
        const std::uint32_t start = variable_of(task.start);
        if (first_starts.try_emplace(set_of(task), start).first->second != start)
            chains.insert(set_of(task));
    }

    // Jobs are numbered in the order in which their variables were made.
    std::vector<std::pair<std::uint32_t, std::size_t>> order;
    order.reserve(tasks.size());
    for (const Extent& task : tasks) order.emplace_back(variable_of(task.start) - 1, order.size());
    std::ranges::sort(order);

    Jobs result{{}, std::vector<Jobs::Member>(tasks.size())};
    std::map<std::pair<std::uint32_t, std::string>, std::size_t> numbers;
    std::vector<std::vector<std::string>> tasks_by_job;
    for (const auto& [variable, index] : order) {
        constexpr double widest_name = 40;
        const std::string name = fitted(task_names.of(tasks[index]), widest_name);
        const std::uint32_t set = chains.size() <= 1 ? 0 : set_of(tasks[index]);
        const std::size_t job =
            numbers.try_emplace({set, set == 0 ? name : ""}, numbers.size()).first->second;
        tasks_by_job.resize(numbers.size());
        if (tasks_by_job[job].empty() || tasks_by_job[job].back() != name)
            tasks_by_job[job].push_back(name);
        result.members[index] = {name, job};
    }
    result.jobs = named_jobs(tasks_by_job);
    return result;
}

}  // namespace bt::cp::drawing
