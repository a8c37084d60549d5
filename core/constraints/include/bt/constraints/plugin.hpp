// A class that derives from bt::cp::Model, as a plugin. It reads its input and its parameters as
// any plugin does.
#pragma once

#include <bt/abi.h>

#include <bt/constraints/model.hpp>
#include <bt/instances.hpp>
#include <bt/stop.hpp>
#include <concepts>
#include <cstdint>

namespace bt::cp {
namespace linkage {

void make_model(const Model& model, std::uint32_t goal, bt_model& out);
// A version of 0 says that the author declares none.
void add_models(bt_plugin& plugin, std::uint32_t version);

// Every such plugin has this parameter, after its own.
inline constexpr Parameter explain = boolean_parameter(
    "explain", "false", "when there is no solution, name a few constraints that conflict");

template <class Problem>
struct [[gnu::visibility("hidden")]] Plugin {
    static_assert(hosting::is_problem<Problem>);
    static_assert(std::derived_from<Problem, Model>,
                  "bt: the class must derive from bt::cp::Model");

    static bool next(void* reader, void** instance) {
        const bool more = hosting::next_instance<Problem>(reader, instance);
        if (more && hosting::added_argument<Problem>(reader).digits != 0)
            static_cast<Problem*>(*instance)->explain_infeasibility();
        return more;
    }

    static bt_plugin describe(const char* name, const char* summary) {
        bt_plugin plugin = hosting::describe_instances<Problem>(name, summary, &explain);
        plugin.next = next;
        plugin.make_model = [](const void* instance, std::uint32_t goal, bt_model* model) {
            make_model(*static_cast<const Problem*>(instance), goal, *model);
        };
        if constexpr (requires { Problem::model_version; }) {
            add_models(plugin, Problem::model_version);
        } else {
            add_models(plugin, 0);
        }
        return plugin;
    }
};

}  // namespace linkage
}  // namespace bt::cp

// Use it once, outside any namespace.
#define BT_CONSTRAINT_PLUGIN(Problem, name, summary)                                               \
    extern "C" const bt_plugin* bt_plugin_entry(const bt_host* host) {                             \
        bt::hosting::use_host(host);                                                               \
        static const bt_plugin plugin = bt::cp::linkage::Plugin<Problem>::describe(name, summary); \
        return &plugin;                                                                            \
    }
