// The job shop as a plain model: active schedules (Giffler and Thompson, 1960), with the makespan
// as a total.
#include <algorithm>
#include <array>
#include <bt/plugin.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace {

class JobShop {
public:
    static constexpr std::size_t most = 20;  // jobs, and machines
    static constexpr const char* input_format = "the OR-Library format";
    static constexpr auto sense = bt::Sense::minimize;

    struct State {
        std::array<std::uint8_t, most> done;  // operations of each job
        std::array<std::int32_t, most> job_clock, machine_clock;
        std::int32_t left;
    };
    struct Choice {
        std::uint8_t job, step;
    };

    static std::optional<JobShop> read_instance(bt::Reader& reader, const bt::Parameters& /*p*/) {
        std::optional<std::string_view> line = reader.next_content();
        if (!line) return std::nullopt;
        const auto number = [&](const char* what, std::int64_t least, std::int64_t greatest) {
            return static_cast<std::size_t>(
                reader.integer(bt::take_field(*line), what, least, greatest));
        };
        JobShop shop;
        shop.jobs_.resize(number("the number of jobs", 1, most));
        shop.machines_ = number("the number of machines", 1, most);
        for (std::vector<Operation>& job : shop.jobs_) {
            line = reader.next_content().value_or("");
            job.resize(shop.machines_);
            for (Operation& operation : job) {
                operation.machine = number("a machine", 0, std::ssize(job) - 1);
                operation.time = static_cast<std::int32_t>(number("a duration", 1, 100'000));
            }
            for (std::size_t step = job.size(); step-- > 1;)
                job[step - 1].tail = job[step].tail + job[step].time;
        }
        return shop;
    }

    State root() const { return {{}, {}, {}, static_cast<std::int32_t>(jobs_.size() * machines_)}; }

    // Those that could start on the machine of the earliest finish, before that finish.
    auto choices(const State& s) const {
        std::int32_t finish = INT32_MAX;
        std::size_t machine = 0;
        for (std::size_t job = 0; job < jobs_.size(); ++job) {
            if (s.done[job] == machines_ || start(s, job) + next(s, job).time >= finish) continue;
            finish = start(s, job) + next(s, job).time;
            machine = next(s, job).machine;
        }
        bt::List<Choice, most> list;
        for (std::size_t job = 0; job < jobs_.size(); ++job) {
            if (s.done[job] != machines_ && next(s, job).machine == machine &&
                start(s, job) < finish)
                list.push_back({static_cast<std::uint8_t>(job), s.done[job]});
        }
        return list;
    }
    static bool promising(const State& /*s*/, Choice /*c*/) { return true; }
    void apply(State& s, Choice c) const {
        const Operation& operation = next(s, c.job);
        s.job_clock[c.job] = s.machine_clock[operation.machine] = start(s, c.job) + operation.time;
        ++s.done[c.job];
        --s.left;
    }
    static bool complete(const State& s) { return s.left == 0; }
    static std::int64_t objective(const State& s) { return std::ranges::max(s.job_clock); }

    // Each job's own work; and each machine's, after its earliest start and before its least tail.
    std::int64_t bound(const State& s) const {
        std::array<std::int32_t, most> head, work{}, tail;
        head.fill(INT32_MAX);
        tail.fill(INT32_MAX);
        std::int32_t makespan = 0;
        for (std::size_t job = 0; job < jobs_.size(); ++job) {
            std::int32_t clock = s.job_clock[job];
            for (std::size_t step = s.done[job]; step < machines_; ++step) {
                const auto [machine, time, after] = jobs_[job][step];
                clock = std::max(clock, s.machine_clock[machine]);
                head[machine] = std::min(head[machine], clock);
                tail[machine] = std::min(tail[machine], after);
                work[machine] += time;
                clock += time;
            }
            makespan = std::max(makespan, clock);
        }
        for (std::size_t machine = 0; machine < machines_; ++machine) {
            if (work[machine] != 0)
                makespan = std::max(makespan, head[machine] + work[machine] + tail[machine]);
        }
        return makespan;
    }

    static auto group(const State& s) { return s.done; }
    // No clock is later.
    static bool dominates(const State& a, const State& b) {
        return std::ranges::equal(a.job_clock, b.job_clock, std::less_equal{}) &&
               std::ranges::equal(a.machine_clock, b.machine_clock, std::less_equal{});
    }

private:
    struct Operation {
        std::size_t machine;
        std::int32_t time, tail;
    };

    const Operation& next(const State& s, std::size_t job) const { return jobs_[job][s.done[job]]; }
    std::int32_t start(const State& s, std::size_t job) const {
        return std::max(s.job_clock[job], s.machine_clock[next(s, job).machine]);
    }

    std::vector<std::vector<Operation>> jobs_;
    std::size_t machines_ = 0;
};

}  // namespace

BT_PLUGIN(JobShop, "plain_jobshop", "The shortest schedule of a job shop")
