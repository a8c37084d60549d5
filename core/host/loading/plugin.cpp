#include "host/loading/plugin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <mutex>

#include "host/boundary.hpp"
#include "host/failure.hpp"
#include "host/loading/arguments.hpp"

namespace bt::host {
namespace {

constexpr std::uint32_t oldest_abi_version = 2;

void require(bool condition, const char* cause) {
    if (!condition) throw PluginFailure(cause);
}

void validate(const bt_model_type& type) {
    require(type.name != nullptr, "a model has no name");
    require((type.root != nullptr || type.symmetry_start != nullptr) && type.choices != nullptr &&
                type.promising != nullptr && type.apply != nullptr && type.complete != nullptr,
            "a model needs root, choices, promising, apply and complete");
    require(
        type.state_size != 0 && type.choice_size != 0 && std::has_single_bit(type.state_alignment),
        "a model needs state_size, state_alignment and choice_size");
    require(
        type.sense <= BT_SENSE_MINIMIZE &&
            (type.sense != BT_SENSE_NONE) == (type.value != nullptr || type.objective != nullptr),
        "sense needs value or objective, and they need it");
    require(type.value == nullptr || type.objective == nullptr,
            "a model has value or objective, and not both");
    require(
        type.sense != BT_SENSE_NONE || (type.bound == nullptr && type.choices_to_beat == nullptr),
        "bound and choices_to_beat need an objective");
    require((type.group == nullptr) == (type.dominates == nullptr),
            "group and dominates need each other");
    require((type.copy == nullptr) == (type.destroy == nullptr),
            "copy and destroy need each other");
    require((type.symmetry_start == nullptr) == (type.symmetry_start_count == nullptr),
            "symmetry_start and symmetry_start_count need each other");
    require(type.search_count == 0 || type.searches != nullptr, "search_count needs searches");
    require_current_constraints(type);
}

void validate(const Parameter& parameter) {
    require(parameter.name != nullptr && parameter.help != nullptr &&
                parameter.type <= BT_TYPE_TEXT &&
                (parameter.type != BT_TYPE_WORD || parameter.words != nullptr),
            "a parameter needs a name, help and a type");
    if (parameter.fallback != nullptr && !parse_argument(parameter, parameter.fallback)) {
        throw PluginFailure(fmt::format("the default of parameter '{}' is not {}", parameter.name,
                                        expectation(parameter)));
    }
}

}  // namespace

void require_current_constraints(const bt_model_type& type) {
    require(type.reserved == nullptr,
            "it was built with the constraints of an earlier bt; build it again");
}

Plugin::Plugin(Entry entry, const std::string& origin) try {
    static std::mutex one_entry_at_a_time;
    const std::scoped_lock lock(one_entry_at_a_time);
    const bt_plugin* theirs = call_plugin(entry, &services());
    require(theirs != nullptr && theirs->abi_version != 0,
            "its entry gave no bt_plugin with an abi_version");
    if (theirs->abi_version > BT_ABI_VERSION) {
        throw PluginFailure(
            fmt::format("it needs ABI version {}, and this bt has {}; upgrade bt, or build the "
                        "plugin against this one",
                        theirs->abi_version, BT_ABI_VERSION));
    }
    require(theirs->abi_version >= oldest_abi_version,
            "it was built against a bt that is too old; build it again");
    abi_ = widened(*theirs);
    require(abi_.name != nullptr && abi_.model_count != 0, "it needs a name and a model");
    for (const bt_parameter* parameter : std::span(abi_.parameters, abi_.parameter_count)) {
        validate(parameters_.emplace_back(widened(*parameter)));
    }
    for (const bt_model_type* type : std::span(abi_.models, abi_.model_count)) {
        validate(models_.emplace_back(widened(*type)));
    }
} catch (const PluginFailure& failure) {
    throw PluginFailure(origin + ": cannot use the plugin: " + failure.what());
}

bool Plugin::has_objective() const {
    return std::ranges::any_of(models_,
                               [](const auto& type) { return type.sense != BT_SENSE_NONE; });
}

std::optional<Goal> Plugin::default_goal() const {
    if (!has_objective()) return Goal::first;
    const bool mixed =
        std::ranges::find(models_, BT_SENSE_NONE, &bt_model_type::sense) != models_.end();
    return mixed ? std::nullopt : std::optional(Goal::best);
}

}  // namespace bt::host
