// Solutions in a form in which two solvers' can be compared.
#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "support/first_model.hpp"
#include "support/solving.hpp"
#include "support/test.hpp"

namespace flatzinc_test {

using Solutions = std::vector<std::string>;

// The assignments in order, with no blanks, and with a range listed as a set: "s={1,2};x=3;".
inline std::string canonical(const std::string& assignments) {
    std::vector<std::string> lines;
    for (std::string line : support::split(assignments, '\n')) {
        std::erase(line, ' ');
        const std::size_t value = line.find('=') + 1, dots = line.find("..");
        if (dots != std::string::npos && line.find_first_of("([{") == std::string::npos) {
            std::string members;
            for (int member = std::stoi(line.substr(value));
                 member <= std::stoi(line.substr(dots + 2)); ++member)
                members += support::cat(members.empty() ? "" : ",", std::to_string(member));
            line = support::cat(line.substr(0, value), "{", members, "};");
        }
        if (!line.starts_with('%')) lines.push_back(line);
    }
    std::ranges::sort(lines);
    std::string text;
    for (const std::string& line : lines) text += line;
    return text;
}

// From the standard output of a solver, in the order of printing.
inline Solutions printed_solutions(const std::string& output) {
    const std::string separator = "----------\n";
    Solutions solutions;
    for (std::size_t start = 0, end = 0; (end = output.find(separator, start)) != std::string::npos;
         start = end + separator.size())
        solutions.push_back(canonical(output.substr(start, end - start)));
    return solutions;
}

inline Solutions sorted(Solutions solutions) {
    std::ranges::sort(solutions);
    return solutions;
}

inline bool is_exhausted(const std::string& output) {
    return output.ends_with("==========\n") || output.ends_with("=====UNSATISFIABLE=====\n");
}

// Of the paths that a search of this input has listed.
inline Solutions replayed_solutions(const std::string& input,
                                    const std::vector<bt::host::Path>& paths) {
    const support::FirstModel model("flatzinc", input, bt::Goal::all);
    Solutions solutions;
    for (const bt::host::Path& path : paths)
        solutions.push_back(canonical(bt::host::Replay(model.get(), path).text()));
    return sorted(solutions);
}

class MiniZincShell : public support::Shell {
public:
    static constexpr const char* with_solver =
        "export MZN_SOLVER_PATH=$BUILD/share/minizinc/solvers\n";

    bool has(const std::string& program) const { return run("command -v " + program).status == 0; }

    support::Ran solve(const std::string& model, const std::string& flags = "") const {
        write("m.fzn", model);
        return run("fzn-bt " + flags + " m.fzn");
    }
};

}  // namespace flatzinc_test
