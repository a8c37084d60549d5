#include "cli/report/repeat_section.hpp"

#include <algorithm>

#include "cli/report/provenance.hpp"
#include "cli/report/sections.hpp"

namespace bt::cli {

RepeatSection::RepeatSection(const Config& config, const RunPlan& plan)
    : config_(config), yaml_(config_yaml(config, plan)), command_(repeat_command(config, plan)) {}

void RepeatSection::feature(const RunPlan& plan) {
    input_ = config_.input;
    sweep_ = combination_text(config_.sweep);
    yaml_ = config_yaml(config_, plan);
    command_ = repeat_command(config_, plan);
    caveats_ = repeat_caveats(config_, plan);

    // A large input takes too long to hash once a time limit has come, so that starts now.
    constexpr std::uintmax_t large = 16 << 20;
    constexpr Bytes memory = Bytes{8} << 20;
    input_hasher_.reset();
    if (std::error_code error; input_ && file_size(*input_, error) > large && !error) {
        input_hasher_.emplace(Seconds(600), memory, [&](const SideProcess::Send& send) {
            send("input", run::contents_of(*input_));
        });
    }
}

void RepeatSection::add_caveats(const solver::Conclusion& result) {
    for (std::string& caveat : repeat_caveats(config_, result)) {
        if (std::ranges::count(caveats_, caveat) == 0) caveats_.push_back(std::move(caveat));
    }
}

std::string RepeatSection::input_contents() {
    if (input_hasher_) {
        SideProcess::Results results = input_hasher_->collect(Clock::now());
        return results.is_finished ? results.texts["input"] : "the run ended before it was hashed";
    }
    std::error_code error;
    return input_ && is_regular_file(*input_, error) ? run::contents_of(*input_) : "";
}

void RepeatSection::write(JsonWriter& json, const ShownPaths& paths, const std::string& model) {
    json.text("input", input_ ? input_name(input_->filename()) : "")
        .text("sweep", sweep_)
        .text("config", yaml_)
        .text("command", command_);
    write_messages(json, "caveats", caveats_, paths);
    std::vector<Row> facts{{"model", model}};
    for (const run::Fact& fact : circumstances(config_, input_contents()))
        facts.push_back({fact.name, fact.value});
    write_table(json, "facts", facts);
}

}  // namespace bt::cli
