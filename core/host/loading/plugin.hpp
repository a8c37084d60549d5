#pragma once

#include <bt/abi.h>

#include <bt/model.hpp>
#include <bt/parameters.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/loading/library.hpp"

namespace bt::host {

// What a plugin declares, checked and brought to today's ABI.
class Plugin {
public:
    // `origin` names the plugin in errors.
    Plugin(Entry entry, const std::string& origin);

    std::string_view name() const { return abi_.name; }
    std::string_view summary() const { return abi_.summary == nullptr ? "" : abi_.summary; }
    bool takes_input() const { return abi_.input_format != nullptr; }
    bool has_objective() const;  // some model has one
    // Nothing when it depends on the instance, because only some models have an objective.
    std::optional<Goal> default_goal() const;
    std::span<const Parameter> parameters() const { return parameters_; }
    std::span<const bt_model_type> models() const { return models_; }
    const bt_plugin& abi() const { return abi_; }

private:
    bt_plugin abi_{};
    std::vector<Parameter> parameters_;
    std::vector<bt_model_type> models_;
};

// Throws a PluginFailure for a model of constraints that has to be built again.
void require_current_constraints(const bt_model_type& type);

}  // namespace bt::host
