#include "flexible_shops.hpp"

#include <algorithm>
#include <bt/errors.hpp>
#include <functional>
#include <string>

namespace jobshop {
namespace {

Job read_job(const std::function<Cell()>& next_cell, std::size_t machines,
             const std::string& name) {
    Job job(static_cast<std::size_t>(
        number_in(next_cell(), "the number of operations of " + name, 1, most_operations)));
    for (std::size_t step = 0; Operation & operation : job) {
        const std::string own = "operation " + std::to_string(++step) + " of " + name;
        const std::int64_t ways = number_in(next_cell(), "the number of machines for " + own, 1,
                                            static_cast<std::int64_t>(machines));
        while (std::ssize(operation) < ways) {
            const Cell machine = next_cell();
            const Way way = way_in(machine, next_cell(), machines);
            if (std::ranges::count(operation, way.machine, &Way::machine) != 0)
                bt::Reader::fail_at(machine.line,
                                    own + " lists machine " + machine.text + " twice");
            operation.push_back(way);
        }
    }
    return job;
}

// A job ends where a line does. `add_line` is called when a job needs more than the body has.
Instance read_flexible(const Body& body, const std::function<void(const std::string&)>& add_line) {
    Instance shop{.machines = body.machines, .is_flexible = true};
    std::size_t at = 0, lines = 0, line_end = 0;
    while (shop.jobs.size() < body.jobs) {
        const std::string name = "job " + std::to_string(shop.jobs.size() + 1);
        const auto next_cell = [&] {
            if (at == body.cells.size()) add_line(name);
            if (at == line_end) line_end += body.line_lengths[lines++];
            return body.cells[at++];
        };
        const std::size_t first = at;
        shop.jobs.push_back(read_job(next_cell, body.machines, name));
        if (at != line_end)
            bt::Reader::fail_at(body.cells[first].line, "the counts of " + name + " call for " +
                                                            std::to_string(at - first) +
                                                            " numbers, but line " +
                                                            std::to_string(body.cells[at].line) +
                                                            " does not end after those");
        if (std::ssize(shop.jobs.back()) > most_operations / static_cast<std::int64_t>(body.jobs))
            bt::Reader::fail_at(body.cells[first].line,
                                name +
                                    " is too long: the number of jobs times its operations "
                                    "passes " +
                                    std::to_string(most_operations));
    }
    return shop;
}

// The cells of a row are counted, so an empty one would shift the rest.
void add_full_line(tables::Table& table, Body& body) {
    if (tables::has_empty_cell_between(table.cells().front(), table.cells().back()))
        table.fail("this line has an empty cell; fill it in, or remove it");
    body.add_line(table);
}

}  // namespace

Instance flexible_shop_of(const Body& body) {
    return read_flexible(
        body, [](const std::string& job) { throw bt::InputError(job + " is cut short"); });
}

bool has_flexible_lines(const Body& body) {
    try {
        return flexible_shop_of(body).jobs.size() == body.line_lengths.size();
    } catch (const bt::InputError&) {
        return false;
    }
}

Instance read_flexible_jobs(tables::Table& table, Body& body) {
    return read_flexible(body, [&](const std::string& job) {
        if (!body.cells.empty()) table.next();
        if (table.cells().empty())
            table.fail("the file ends before the end of " + job + " of " +
                       std::to_string(body.jobs) + " in a flexible shop");
        add_full_line(table, body);
    });
}

Instance read_flexible_matrix(tables::Table& table, Body& body) {
    if (table.cells().size() != body.jobs)
        table.refuse("the number of operations of each of " + std::to_string(body.jobs) + " jobs");
    add_full_line(table, body);
    Instance shop{.machines = body.machines, .is_flexible = true};
    for (const Cell& length : body.cells) {
        shop.jobs.emplace_back(static_cast<std::size_t>(
            number_in(length, "a number of operations", 1,
                      most_operations / static_cast<std::int64_t>(body.jobs))));
    }
    for (std::size_t number = 0; Job & job : shop.jobs) {
        const std::string name = "an operation of job " + std::to_string(++number);
        for (Operation& operation : job) {
            if (!table.next() || table.cells().size() != body.machines)
                table.refuse("a time on each of " + std::to_string(body.machines) +
                             " machines, for " + name);
            for (std::size_t machine = 1; const std::string_view cell : table.cells()) {
                const std::int64_t time = table.integer(cell, "a duration", 0, longest_duration);
                if (time != 0) operation.push_back({machine, time});
                ++machine;
            }
            if (operation.empty()) table.fail("no machine has a time for " + name);
        }
    }
    bt::Reader::note("read as a flexible shop, with a row of times for each operation");
    return shop;
}

}  // namespace jobshop
