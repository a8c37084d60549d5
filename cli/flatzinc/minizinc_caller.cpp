#include "cli/flatzinc/minizinc_caller.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "cli/config/install_paths.hpp"

namespace bt::cli {
namespace {

namespace fs = std::filesystem;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

// Each of these has a value.
bool is_about_compiling(std::string_view flag) {
    return is_among(flag, {"-D", "--cmdline-data", "-I", "--search-dir", "-G", "--globals-dir",
                           "--stdlib-dir", "-r", "--random-seed"});
}
bool names_no_source(std::string_view flag) {
    return is_among(flag, {"-o", "--output-to-file", "--fzn", "--param-file", "--report",
                           "--checkpoint", "--solution-checker"});
}

}  // namespace

std::unique_ptr<MiniZincCaller> MiniZincCaller::find(const fs::path& flatzinc) {
    const fs::path parent = "/proc/" + std::to_string(getppid());
    std::error_code error;
    const fs::path program = read_symlink(parent / "exe", error);
    if (program.filename() != "minizinc") return nullptr;
    std::vector<std::string> arguments;
    std::ifstream words(parent / "cmdline");
    for (std::string word; std::getline(words, word, '\0');) arguments.push_back(word);
    if (arguments.empty()) return nullptr;
    arguments.erase(arguments.begin());
    return std::make_unique<MiniZincCaller>(program, std::move(arguments), flatzinc);
}

// The compiler is given only flags that are known to write nothing. It works during the search.
MiniZincCaller::MiniZincCaller(std::string program, std::vector<std::string> arguments,
                               const fs::path& flatzinc)
    : program_(std::move(program)), arguments_(std::move(arguments)) {
    std::vector<std::string> compile{program_,
                                     "--solver",
                                     prefix() / "share/minizinc/solvers/bt.msc",
                                     "--compile",
                                     "--fzn",
                                     "/dev/null",
                                     "--output-ozn-to-stdout"};
    for (auto word = arguments_.begin(); word != arguments_.end(); ++word) {
        const bool has_next = word + 1 != arguments_.end();
        if (has_next && names_no_source(*word)) {
            ++word;
        } else if (has_next && is_about_compiling(*word)) {
            compile.push_back(*word);
            compile.push_back(*++word);
        } else if (is_among(word->substr(0, 2), {"-D", "-I", "-G", "-O"}) ||
                   *word == "--no-half-reifications") {
            compile.push_back(*word);
        } else if (is_among(fs::path(*word).extension().native(),
                            {".mzn", ".dzn", ".json", ".fzn"})) {
            files_.emplace_back(*word);
            compile.push_back(*word);
        }
    }
    // Beyond this, a second compiler would compete with the search for memory.
    constexpr std::uintmax_t largest_model = 50'000'000;
    if (std::error_code error; !files_.empty() && file_size(flatzinc, error) <= largest_model)
        compiler_.emplace(std::move(compile), "");
}

std::vector<std::string> MiniZincCaller::command() const {
    std::vector<std::string> words{"minizinc", "--solver", "bt"};
    for (auto word = arguments_.begin(); word != arguments_.end(); ++word) {
        if (word + 1 != arguments_.end() &&
            is_among(*word, {"--solver", "--report", "--checkpoint"})) {
            ++word;
        } else {
            words.push_back(*word);
        }
    }
    return words;
}

std::string MiniZincCaller::output_for(const std::string& text, Seconds time) {
    const Clock::time_point deadline = Clock::now() + on_the_clock(time);
    const std::optional<std::string> output_model =
        compiler_ ? compiler_->output_by(deadline) : std::nullopt;
    if (!output_model) return "";
    return ChildProcess({program_, "--ozn-file", ChildProcess::attachment_path, "--soln-sep", ""},
                        text + "----------\n", *output_model)
        .output_by(deadline)
        .value_or("");
}

}  // namespace bt::cli
