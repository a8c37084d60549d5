#include "instance.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>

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

struct Field {
    std::string text;
    std::optional<std::int64_t> number;
    std::uint64_t line;
};

struct Body {
    std::size_t jobs, machines;
    std::vector<Field> fields{};
    bool could_be_matrices = true;  // each line has a number for each machine
};

// Where a layout has the machine and the duration of each operation.
struct Layout {
    std::string_view name;
    const char* description;
    bool has_pairs, has_machine_first;

    const Field& field(const Body& body, std::size_t operation, bool machine) const {
        const std::size_t side = machine == has_machine_first ? 0 : 1;
        return body
            .fields[has_pairs ? 2 * operation + side : side * body.fields.size() / 2 + operation];
    }
};

constexpr std::array layouts{
    Layout{"pairs", "'machine duration' pairs", true, true},
    Layout{"reversed-pairs", "'duration machine' pairs", true, false},
    Layout{"times-first", "a matrix of times and then one of machines", false, false},
    Layout{"machines-first", "a matrix of machines and then one of times", false, true}};

enum class Fit : std::uint8_t { none, repeats_machines, each_machine_once };

Fit fit_of(const Layout& layout, const Body& body) {
    if (!layout.has_pairs && !body.could_be_matrices) return Fit::none;
    std::vector<std::size_t> last_job(body.machines + 1, SIZE_MAX);
    bool repeats = false;
    for (std::size_t operation = 0; operation < body.jobs * body.machines; ++operation) {
        const auto machine =
            static_cast<std::size_t>(layout.field(body, operation, true).number.value_or(-1));
        if (machine > body.machines) return Fit::none;
        repeats |= std::exchange(last_job[machine], operation / body.machines) ==
                   operation / body.machines;
    }
    if (last_job.front() != SIZE_MAX && last_job.back() != SIZE_MAX) return Fit::none;
    return repeats ? Fit::repeats_machines : Fit::each_machine_once;
}

// Pairs are the usual layout. Another is a rival if it fits as well as they do, or better.
const Layout& layout_of(const Body& body) {
    const Fit usual = fit_of(layouts.front(), body);
    std::vector<const Layout*> fitting;
    if (usual != Fit::none) fitting.push_back(&layouts.front());
    for (const Layout& layout : std::span(layouts).subspan(1)) {
        const Fit fit = fit_of(layout, body);
        const bool is_rival = layout.has_pairs ? fit == Fit::each_machine_once && fit > usual
                                               : fit != Fit::none && fit >= usual;
        if (is_rival) fitting.push_back(&layout);
    }
    if (fitting.size() < 2) return fitting.empty() ? layouts.front() : *fitting.front();
    std::string readings;
    for (const Layout* layout : fitting)
        readings.append(readings.empty() ? "" : ", or ")
            .append(layout->description)
            .append(" (")
            .append(layout->name) += ')';
    bt::Reader::fail_at(body.fields.front().line,
                        "the numbers from here on could be " + readings + "; set params.layout");
}

std::int64_t number_in(const Field& field, const char* what, std::int64_t most) {
    if (field.number >= 0 && field.number <= most) return *field.number;
    bt::Reader::fail_at(field.line, std::string(what) + " is " + bt::quote(field.text) +
                                        "; expected a whole number from 0 to " +
                                        std::to_string(most));
}

// As many numbers as a job has. They may go on over several lines.
void read_job(bt::Reader& reader, Body& body, std::size_t job) {
    const std::string name = "job " + std::to_string(job + 1);
    const auto machines = static_cast<std::int64_t>(body.machines);
    const std::size_t wanted = 2 * body.machines;
    std::uint64_t first_line = 0;
    std::size_t count = 0;
    while (count < wanted) {
        const auto line = reader.next_content();
        if (!line && count == 0)
            reader.fail("the file ends before " + name + " of " + std::to_string(body.jobs));
        const auto fields = bt::fields(line.value_or(""));
        if (count == 0) first_line = reader.line_number();
        if (!line || count + fields.size() > wanted) {
            bt::Reader::fail_at(
                first_line, name + " has " + std::to_string(count != 0 ? count : fields.size()) +
                                " numbers; expected a machine and a duration for each of " +
                                std::to_string(machines) + " operations");
        }
        count += fields.size();
        body.could_be_matrices &= fields.size() == body.machines;
        for (const std::string_view field : fields)
            body.fields.push_back(
                {std::string(field), bt::parse_integer(field), reader.line_number()});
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

std::optional<Instance> read_shop(bt::Reader& reader, std::string_view layout_name) {
    const auto sizes = next_data(reader);
    if (!sizes && (reader.instances_read() != 0 || reader.line_number() == 0)) return std::nullopt;
    if (!sizes || sizes->size() != 2) reader.fail(expected_sizes);
    const std::int64_t jobs = reader.integer((*sizes)[0], "the number of jobs", 1, most_operations);
    Instance instance;
    instance.jobs = static_cast<std::size_t>(jobs);
    instance.machines = static_cast<std::size_t>(
        reader.integer((*sizes)[1], "the number of machines", 1, most_operations / jobs));
    Body body{instance.jobs, instance.machines};
    for (std::size_t job = 0; job < instance.jobs; ++job) read_job(reader, body, job);
    const Layout& layout = layout_name == "auto"
                               ? layout_of(body)
                               : *std::ranges::find(layouts, layout_name, &Layout::name);
    if (&layout != &layouts.front()) bt::Reader::note(std::string("read as ") + layout.description);
    for (std::size_t operation = 0; operation < instance.jobs * instance.machines; ++operation) {
        const std::int64_t machine = number_in(layout.field(body, operation, true), "a machine",
                                               static_cast<std::int64_t>(instance.machines));
        instance.operations.push_back(
            {static_cast<std::size_t>(machine),
             number_in(layout.field(body, operation, false), "a duration", longest_duration)});
    }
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
