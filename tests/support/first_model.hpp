#pragma once

#include <optional>
#include <string>
#include <utility>

#include "host/input/instances.hpp"
#include "host/model/model.hpp"
#include "support/solving.hpp"

namespace support {

// The model of an input's first instance, under the default parameters, with all that it refers to.
class FirstModel {
public:
    FirstModel(const std::string& plugin, std::string input, bt::Goal goal)
        : plugin_(plugin_named(plugin)),
          input_(std::move(input)),
          model_(*instance_, {goal, std::nullopt}) {}

    const bt::host::Model& get() const { return model_; }

private:
    const bt::host::Plugin& plugin_;
    bt::host::Arguments arguments_{plugin_.parameters()};
    std::string input_;
    bt::host::Instances instances_{plugin_, arguments_, bt::host::read_from(input_)};
    decltype(instances_.next()) instance_ = instances_.next();
    bt::host::Model model_;
};

}  // namespace support
