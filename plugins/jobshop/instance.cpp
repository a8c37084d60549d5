#include "instance.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace jobshop {
namespace {

constexpr std::int64_t most_operations = 100'000;
constexpr std::int64_t longest_duration = 1'000'000'000'000;
constexpr const char* expected_sizes = "expected the numbers of jobs and of machines";

// A title may start with a number, as in "10 jobs on 5 machines".
bool is_data(const std::vector<std::string_view>& fields) {
    const auto numbers = std::ranges::count_if(
        fields, [](std::string_view field) { return bt::parse_decimal(field).has_value(); });
    return 2 * numbers > std::ssize(fields);
}

// The OR-Library's own file has paragraphs of text around its instances.
std::optional<std::vector<std::string_view>> next_data(bt::Reader& reader) {
    std::uint64_t first_title = 0;
    while (const auto line = reader.next_content()) {
        std::vector<std::string_view> fields = bt::fields(*line);
        if (is_data(fields)) {
            if (first_title != 0) bt::Reader::warn_at(first_title, "skipped as a title");
            return fields;
        }
        if (first_title == 0) first_title = reader.line_number();
    }
    if (first_title != 0) bt::Reader::warn_at(first_title, "skipped as text");
    return std::nullopt;
}

// A long job may go on over several lines.
void read_job(bt::Reader& reader, Instance& instance, std::size_t job) {
    const std::string name = "job " + std::to_string(job + 1);
    const auto machines = static_cast<std::int64_t>(instance.machines);
    const std::size_t wanted = 2 * instance.machines;
    std::uint64_t first_line = 0;
    std::size_t count = 0;
    while (count < wanted) {
        const auto line = reader.next_content();
        if (!line && count == 0)
            reader.fail("the file ends before " + name + " of " + std::to_string(instance.jobs));
        const auto fields = bt::fields(line.value_or(""));
        if (count == 0) first_line = reader.line_number();
        if (!line || count + fields.size() > wanted) {
            bt::Reader::fail_at(
                first_line, name + " has " + std::to_string(count != 0 ? count : fields.size()) +
                                " numbers; expected a machine and a duration for each of " +
                                std::to_string(machines) + " operations");
        }
        for (const std::string_view field : fields) {
            if (count++ % 2 == 0) {
                const std::int64_t machine = reader.integer(field, "a machine", 0, machines);
                instance.operations.push_back({static_cast<std::size_t>(machine), 0});
            } else {
                instance.operations.back().duration =
                    reader.integer(field, "a duration", 0, longest_duration);
            }
        }
    }
}

void number_machines_from_zero(const bt::Reader& reader, Instance& instance) {
    const auto [lowest, highest] =
        std::ranges::minmax(instance.operations, {}, &Operation::machine);
    if (highest.machine < instance.machines) return;
    if (lowest.machine == 0) {
        reader.fail("there are " + std::to_string(instance.machines) +
                    " machines, but the jobs use both machine 0 and machine " +
                    std::to_string(instance.machines));
    }
    instance.first_machine = 1;
    for (Operation& operation : instance.operations) --operation.machine;
}

}  // namespace

std::optional<Instance> read_or_library(bt::Reader& reader) {
    const auto sizes = next_data(reader);
    if (!sizes && (reader.instances_read() != 0 || reader.line_number() == 0)) return std::nullopt;
    if (!sizes || sizes->size() != 2) reader.fail(expected_sizes);
    const std::int64_t jobs = reader.integer((*sizes)[0], "the number of jobs", 1, most_operations);
    Instance instance;
    instance.jobs = static_cast<std::size_t>(jobs);
    instance.machines = static_cast<std::size_t>(
        reader.integer((*sizes)[1], "the number of machines", 1, most_operations / jobs));
    for (std::size_t job = 0; job < instance.jobs; ++job) read_job(reader, instance, job);
    number_machines_from_zero(reader, instance);

    // A job that was added without being counted must not be left out of a proved optimum.
    if (const auto line = reader.next_content()) {
        const auto fields = bt::fields(*line);
        if (is_data(fields) && fields.size() != 2)
            reader.fail("there are more jobs than the " + std::to_string(jobs) +
                        " that were announced");
        reader.put_back();
    }
    return instance;
}

}  // namespace jobshop
