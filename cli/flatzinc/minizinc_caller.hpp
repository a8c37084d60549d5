// The MiniZinc that started fzn-bt. It tells a solver neither the model's name nor its output item,
// so this reads its command line, and has it compile the model again for the output item.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/flatzinc/child_process.hpp"
#include "cli/report/front_end.hpp"

namespace bt::cli {

class MiniZincCaller : public FrontEnd {
public:
    // Null if something else started this process.
    static std::unique_ptr<MiniZincCaller> find(const std::filesystem::path& flatzinc);

    MiniZincCaller(std::string program, std::vector<std::string> arguments,
                   const std::filesystem::path& flatzinc);

    const std::vector<std::filesystem::path>& files() const override { return files_; }
    std::vector<std::string> command() const override;
    std::string output_for(const std::string& text, Seconds time) override;

private:
    std::string program_;
    std::vector<std::string> arguments_;
    std::vector<std::filesystem::path> files_;
    std::optional<ChildProcess> compiler_;
};

}  // namespace bt::cli
