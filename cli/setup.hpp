#pragma once

#include <optional>

#include "cli/config.hpp"
#include "run/input.hpp"

namespace bt::cli {

// What each command that takes a run's options starts with: the config, the input and the log.
class Setup {
public:
    explicit Setup(const Flags& flags);

    const Config& config() const { return config_; }
    run::Input* input() { return input_ ? &*input_ : nullptr; }

private:
    Config config_;
    std::optional<run::Input> input_;
};

}  // namespace bt::cli
