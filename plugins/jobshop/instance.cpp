#include "instance.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "flexible_shops.hpp"
#include "tables/numbers.hpp"
#include "tables/table.hpp"
#include "tables/words.hpp"

namespace jobshop {
namespace {

constexpr const char* expected_sizes = "expected the numbers of jobs and of machines";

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
// so, each is a job, and some jobs are short. If they `may_be_flexible`, and are, it stops and
// returns true.
bool read_jobs(tables::Table& table, Body& body, bool may_be_flexible) {
    const std::size_t full = 2 * body.machines;
    std::uint64_t line_with_gap = 0;
    for (; !table.cells().empty(); table.next()) {
        if (tables::has_empty_cell_between(table.cells().front(), table.cells().back()))
            line_with_gap = table.line();
        body.has_short_jobs |= body.cells.size() % full + table.cells().size() > full;
        body.add_line(table);
        if (may_be_flexible && body.line_lengths.size() == body.jobs && has_flexible_lines(body))
            return true;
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
                    std::to_string(body.machines) +
                    " operations (for a flexible shop, set params.layout=flexible)");
        start += length;
    }
    if (!table.cells().empty()) return false;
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

Instance shop_of(const Body& body, const Layout& layout) {
    Instance shop{.machines = body.machines};
    for (std::size_t job = 0, at = 0; job < body.jobs; ++job) {
        Job& operations = shop.jobs.emplace_back();
        const std::size_t length = body.has_short_jobs ? body.line_lengths[job] / 2 : body.machines;
        for (; operations.size() < length; ++at)
            operations.push_back(
                {way_in(layout.cell(body, at, true), layout.cell(body, at, false), body.machines)});
    }
    return shop;
}

// Whether the lines that were read as flexible jobs could also be, or begin, ordinary ones.
bool may_be_ordinary(tables::Table& table, Body body) {
    if (!body.has_short_jobs && body.cells.size() < 2 * body.machines * body.jobs && table.next()) {
        if (is_data(table.cells())) return true;
        table.put_back();
    }
    body.has_short_jobs = true;
    return std::ranges::all_of(body.line_lengths,
                               [&](std::size_t length) {
                                   return length % 2 == 0 && length <= 2 * body.machines;
                               }) &&
           (fit_of(layouts[0], body) != Fit::none ||
            fit_of(layouts[1], body) == Fit::each_machine_once);
}

struct Sizes {
    std::size_t jobs, machines;
    std::size_t numbers;  // on their line
    std::uint64_t line;
};

// Taillard adds two seeds and two bounds, and a flexible shop the mean number of machines that an
// operation has. Each size may also have a line of its own.
Sizes read_sizes(tables::Table& table) {
    const tables::Cells& cells = table.cells();
    const auto is_comma_after = [&](std::size_t index) { return *cells[index].end() == ','; };
    const bool has_decimal_comma = cells.size() == 4 && is_comma_after(2) && !is_comma_after(0);
    Sizes sizes{0, 0, has_decimal_comma ? 3 : cells.size(), table.line()};
    if (cells.empty() || (sizes.numbers > 3 && sizes.numbers != 6)) table.fail(expected_sizes);
    const std::int64_t jobs = table.integer(cells[0], "the number of jobs", 1, most_operations);
    if (sizes.numbers == 1 && (!table.next() || cells.size() != 1))
        bt::Reader::fail_at(sizes.line, expected_sizes);
    sizes.jobs = static_cast<std::size_t>(jobs);
    sizes.machines = static_cast<std::size_t>(table.integer(
        cells[sizes.numbers == 1 ? 0 : 1], "the number of machines", 1, most_operations / jobs));
    return sizes;
}

Instance read_body(tables::Table& table, const Sizes& sizes, std::string_view layout_name) {
    const tables::Cells& cells = table.cells();
    Body body{sizes.jobs, sizes.machines};
    const bool is_automatic = layout_name == "auto";
    table.next();
    if (layout_name == "flexible" || (is_automatic && sizes.numbers == 3))
        return read_flexible_jobs(table, body);
    if (is_automatic && sizes.numbers == 1 && cells.size() == body.jobs) {
        if (body.jobs == body.machines || body.jobs == 2 * body.machines)
            table.fail(
                "this line could be the first job, or each job's number of operations "
                "(flexible-matrix); set params.layout");
        layout_name = "flexible-matrix";
    }
    if (layout_name == "flexible-matrix") return read_flexible_matrix(table, body);

    if (cells.size() == 1 && tables::mentions(cells[0], "times machines")) {
        layout_name = tables::mentions(cells[0], "times") ? "times-first" : "machines-first";
        read_labelled_matrices(table, body, layout_name == "times-first");
    } else {
        if (sizes.numbers > 2) bt::Reader::fail_at(sizes.line, expected_sizes);
        body.has_short_jobs = layout_name == "short-jobs";
        if (read_jobs(table, body, is_automatic)) {
            if (!may_be_ordinary(table, body)) return flexible_shop_of(body);
            bt::Reader::fail_at(
                body.cells.front().line,
                "the numbers from here on could be the jobs of a flexible shop (flexible), or of "
                "an ordinary one (such as pairs or short-jobs); set params.layout");
        }
    }
    const Layout& layout = layout_name == "auto"
                               ? layout_that_fits(body)
                               : *std::ranges::find(layouts, layout_name, &Layout::name);
    if (body.has_short_jobs && !layout.has_pairs)
        table.fail("the rows of the matrices must each have a number for each machine");
    if (&layout != layouts.data()) bt::Reader::note(std::string("read as ") + layout.description);
    if (body.has_short_jobs) bt::Reader::note("each line is a job, and some skip machines");
    return shop_of(body, layout);
}

// They count from 0 unless the last has the number of machines. Flexible shops usually count
// from 1.
void number_machines_from_zero(Instance& shop, std::uint64_t line) {
    std::vector<Way*> ways;
    for (Job& job : shop.jobs) {
        for (Operation& operation : job) {
            for (Way& way : operation) ways.push_back(&way);
        }
    }
    const auto [lowest, highest] = std::ranges::minmax(ways, {}, &Way::machine);
    if (highest->machine < shop.machines && (lowest->machine == 0 || !shop.is_flexible)) return;
    if (lowest->machine == 0)
        bt::Reader::fail_at(line, "there are " + std::to_string(shop.machines) +
                                      " machines, but the jobs use both machine 0 and machine " +
                                      std::to_string(shop.machines));
    shop.first_machine = 1;
    for (Way* way : ways) --way->machine;
}

}  // namespace

std::optional<Instance> read_shop(bt::Reader& reader, std::string_view layout_name) {
    tables::Table table(reader);
    const tables::Cells& cells = table.cells();
    if (!skip_text(table) && (reader.instances_read() != 0 || table.line() == 0))
        return std::nullopt;
    const Sizes sizes = read_sizes(table);
    Instance shop = read_body(table, sizes, layout_name);
    number_machines_from_zero(shop, table.line());
    const bool has_short_jobs =
        layout_name == "short-jobs" ||
        (!shop.is_flexible && std::ranges::any_of(shop.jobs, [&](const Job& job) {
            return job.size() < shop.machines;
        }));

    // A job that was added without being counted must not be left out of a proved optimum.
    if (table.next()) {
        const bool could_be_sizes = cells.size() == sizes.numbers && !has_short_jobs;
        if (is_data(cells) && !could_be_sizes)
            table.fail("there are more jobs than the " + std::to_string(sizes.jobs) +
                       " that were announced");
        table.put_back();
    }
    return shop;
}

}  // namespace jobshop
