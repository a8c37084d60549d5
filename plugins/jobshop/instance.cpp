#include "instance.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "tables/numbers.hpp"
#include "tables/table.hpp"
#include "tables/words.hpp"

namespace jobshop {
namespace {

constexpr std::int64_t most_operations = 100'000;
constexpr std::int64_t longest_duration = 1'000'000'000'000;
constexpr const char* expected_sizes = "expected the numbers of jobs and of machines";

struct Cell {
    std::string text;
    std::uint64_t line;
};

// The lines below the sizes.
struct Body {
    std::size_t jobs, machines;
    std::vector<Cell> cells{};
    std::vector<std::size_t> line_lengths{};
    bool has_short_jobs = false;  // then each job is one line

    void add_line(const tables::Table& table) {
        for (const std::string_view cell : table.cells())
            cells.push_back({std::string(cell), table.line()});
        line_lengths.push_back(table.cells().size());
    }
};

// Where a layout has the machine and the duration of each operation.
struct Layout {
    std::string_view name;
    const char* description;
    bool has_pairs, has_machine_first;

    const Cell& cell(const Body& body, std::size_t operation, bool of_machine) const {
        const std::size_t side = of_machine == has_machine_first ? 0 : 1;
        return body
            .cells[has_pairs ? 2 * operation + side : side * body.cells.size() / 2 + operation];
    }
};

constexpr std::array layouts{
    Layout{"pairs", "'machine duration' pairs", true, true},
    Layout{"reversed-pairs", "'duration machine' pairs", true, false},
    Layout{"times-first", "a matrix of times and then one of machines", false, false},
    Layout{"machines-first", "a matrix of machines and then one of times", false, true},
    Layout{"short-jobs", "a line of 'machine duration' pairs for each job", true, true}};

// A title may start with a number, as in "10 jobs on 5 machines".
bool is_data(const tables::Cells& cells) {
    return 2 * std::ranges::count_if(cells, tables::is_number) > std::ssize(cells);
}

// The OR-Library's own file has paragraphs of text around its instances.
bool skip_text(tables::Table& table) {
    if (table.next() && !is_data(table.cells())) table.warn("skipped as text");
    while (!table.cells().empty() && !is_data(table.cells())) table.next();
    return !table.cells().empty();
}

// Taillard's files: a matrix below the word Times, and one below Machines.
void read_labelled_matrices(tables::Table& table, Body& body, bool has_times_first) {
    const char* second = has_times_first ? "machines" : "times";
    for (std::size_t row = 0; row < 2 * body.jobs; ++row) {
        if (row == body.jobs && !(table.next() && tables::mentions(table.cells()[0], second)))
            table.refuse(std::string("the word '") + second + "'");
        if (!table.next() || table.cells().size() != body.machines)
            table.refuse(std::to_string(body.machines) + " numbers for job " +
                         std::to_string(row % body.jobs + 1));
        body.add_line(table);
    }
}

// A job may go on over several lines, but it ends where a line does. If the lines cannot be read
// so, each is a job, and some jobs are short.
void read_jobs(tables::Table& table, Body& body) {
    const std::size_t full = 2 * body.machines;
    std::uint64_t line_with_gap = 0;
    for (; !table.cells().empty(); table.next()) {
        if (tables::has_empty_cell_between(table.cells().front(), table.cells().back()))
            line_with_gap = table.line();
        body.has_short_jobs |= body.cells.size() % full + table.cells().size() > full;
        body.add_line(table);
        if (body.has_short_jobs ? body.line_lengths.size() >= body.jobs
                                : body.cells.size() == body.jobs * full)
            break;
    }
    if (body.has_short_jobs && line_with_gap != 0)
        bt::Reader::fail_at(line_with_gap, "this job has an empty cell; fill it in, or remove it");
    const std::size_t lines = body.line_lengths.size();
    if (body.has_short_jobs && lines > body.jobs)
        table.refuse("the rest of a job of " + std::to_string(full) + " numbers");
    for (std::size_t job = 0, start = 0; body.has_short_jobs && job < lines; ++job) {
        const std::size_t length = body.line_lengths[job];
        if (length % 2 != 0 || length > full)
            bt::Reader::fail_at(
                body.cells[start].line,
                "job " + std::to_string(job + 1) + " has " + std::to_string(length) +
                    " numbers; expected a machine and a duration for each of up to " +
                    std::to_string(body.machines) + " operations");
        start += length;
    }
    if (!table.cells().empty()) return;
    if (lines == body.jobs)
        table.fail(
            "the file could be cut short here, or have jobs with fewer operations than there are "
            "machines; for those, set params.layout=short-jobs");
    table.fail("the file ends before job " +
               std::to_string((body.has_short_jobs ? lines : body.cells.size() / full) + 1) +
               " of " + std::to_string(body.jobs));
}

enum class Fit : std::uint8_t { none, repeats_machines, each_machine_once };

Fit fit_of(const Layout& layout, const Body& body) {
    if (!layout.has_pairs &&
        std::ranges::count(body.line_lengths, body.machines) != std::ssize(body.line_lengths))
        return Fit::none;
    std::vector<std::size_t> last_job(body.machines + 1, SIZE_MAX);
    bool repeats = false;
    for (std::size_t operation = 0; operation < body.cells.size() / 2; ++operation) {
        const Cell& cell = layout.cell(body, operation, true);
        const auto machine = static_cast<std::size_t>(bt::parse_integer(cell.text).value_or(-1));
        if (machine > body.machines) return Fit::none;
        const std::size_t job = body.has_short_jobs ? cell.line : operation / body.machines;
        repeats |= std::exchange(last_job[machine], job) == job;
    }
    if (last_job.front() != SIZE_MAX && last_job.back() != SIZE_MAX) return Fit::none;
    return repeats ? Fit::repeats_machines : Fit::each_machine_once;
}

// Pairs are the usual layout. Another is a rival if it fits as well as they do, or better.
const Layout& layout_that_fits(const Body& body) {
    const Fit usual = fit_of(layouts[0], body);
    const Layout* chosen = layouts.data();
    bt::Row readings;
    for (const Layout& layout : layouts) {
        const Fit fit = fit_of(layout, body);
        const bool is_rival =
            layout.has_pairs ? fit == Fit::each_machine_once && fit > usual : fit >= usual;
        if (fit == Fit::none || (!is_rival && &layout != layouts.data())) continue;
        chosen = &layout;
        readings.push_back(layout.description + (" (" + std::string(layout.name) + ')'));
    }
    if (readings.size() < 2) return *chosen;
    bt::Reader::fail_at(body.cells.front().line, "the numbers from here on could be " +
                                                     tables::joined(readings, ", or ") +
                                                     "; set params.layout");
}

std::int64_t number_in(const Cell& cell, const char* what, std::int64_t most) {
    const std::optional<std::int64_t> number = bt::parse_integer(cell.text);
    if (number >= 0 && number <= most) return *number;
    bt::Reader::fail_at(cell.line, std::string(what) + " is " + bt::quote(cell.text) +
                                       "; expected a whole number from 0 to " +
                                       std::to_string(most));
}

Instance shop_of(const Body& body, const Layout& layout) {
    Instance shop{.jobs = body.jobs, .machines = body.machines};
    for (std::size_t job = 0, at = 0; job < body.jobs; ++job) {
        shop.lengths.push_back(body.has_short_jobs ? body.line_lengths[job] / 2 : body.machines);
        for (const std::size_t end = at + shop.lengths[job]; at < end; ++at) {
            const std::int64_t machine = number_in(layout.cell(body, at, true), "a machine",
                                                   static_cast<std::int64_t>(body.machines));
            shop.operations.push_back(
                {static_cast<std::size_t>(machine),
                 number_in(layout.cell(body, at, false), "a duration", longest_duration)});
        }
        shop.operations.resize((job + 1) * body.machines, {shop.operations.back().machine, 0});
    }
    const auto [lowest, highest] = std::ranges::minmax(shop.operations, {}, &Operation::machine);
    if (highest.machine < shop.machines) return shop;
    if (lowest.machine == 0)
        bt::Reader::fail_at(body.cells.back().line,
                            "there are " + std::to_string(shop.machines) +
                                " machines, but the jobs use both machine 0 and machine " +
                                std::to_string(shop.machines));
    shop.first_machine = 1;
    for (Operation& operation : shop.operations) --operation.machine;
    return shop;
}

}  // namespace

std::optional<Instance> read_shop(bt::Reader& reader, std::string_view layout_name) {
    tables::Table table(reader);
    const tables::Cells& cells = table.cells();
    if (!skip_text(table) && (reader.instances_read() != 0 || table.line() == 0))
        return std::nullopt;
    // Taillard adds two seeds and two bounds.
    const bool needs_labels = cells.size() == 6;
    if (cells.size() != 2 && !needs_labels) table.fail(expected_sizes);
    const std::uint64_t sizes_line = table.line();
    const std::int64_t jobs = table.integer(cells[0], "the number of jobs", 1, most_operations);
    Body body{static_cast<std::size_t>(jobs),
              static_cast<std::size_t>(
                  table.integer(cells[1], "the number of machines", 1, most_operations / jobs))};
    if (table.next() && cells.size() == 1 && tables::mentions(cells[0], "times machines")) {
        layout_name = tables::mentions(cells[0], "times") ? "times-first" : "machines-first";
        read_labelled_matrices(table, body, layout_name == "times-first");
    } else {
        if (needs_labels) bt::Reader::fail_at(sizes_line, expected_sizes);
        body.has_short_jobs = layout_name == "short-jobs";
        read_jobs(table, body);
    }
    const Layout& layout = layout_name == "auto"
                               ? layout_that_fits(body)
                               : *std::ranges::find(layouts, layout_name, &Layout::name);
    if (body.has_short_jobs && !layout.has_pairs)
        table.fail("the rows of the matrices must each have a number for each machine");
    if (&layout != layouts.data()) bt::Reader::note(std::string("read as ") + layout.description);
    if (body.has_short_jobs) bt::Reader::note("each line is a job, and some skip machines");

    // A job that was added without being counted must not be left out of a proved optimum.
    if (table.next()) {
        const bool could_be_sizes = cells.size() == (needs_labels ? 6 : 2) && !body.has_short_jobs;
        if (is_data(cells) && !could_be_sizes)
            table.fail("there are more jobs than the " + std::to_string(jobs) +
                       " that were announced");
        table.put_back();
    }
    return shop_of(body, layout);
}

}  // namespace jobshop
