// A problem class as a bt_plugin, with its choice of model.
#pragma once

#include <bt/abi.h>

#include <array>
#include <bt/detail/export/diagnosis.hpp>
#include <bt/detail/export/instances.hpp>
#include <bt/detail/export/model_type.hpp>
#include <bt/detail/guard.hpp>
#include <bt/parameters.hpp>
#include <bt/reader.hpp>
#include <span>
#include <utility>
#include <variant>
#include <vector>

namespace bt::detail {

template <class T>
struct AsVariant {
    using Type = std::variant<T>;
};
template <class... T>
struct AsVariant<std::variant<T...>> {
    using Type = std::variant<T...>;
};

template <class P>
constexpr auto models_of() {
    if constexpr (HasModels<P>) {
        return AsVariant<decltype(std::declval<const P&>().choose_model(Goal::first))>{};
    } else {
        return AsVariant<P>{};
    }
}

template <class P>
void describe_output(const P& problem, bt_model& out) {
    if constexpr (HasDecimalPlaces<P>)
        out.decimal_places = static_cast<std::uint32_t>(problem.decimal_places());
    if constexpr (HasBareOutput<P>) out.bare_output = problem.bare_output();
}

template <class P, class Models>
struct Export;

template <class P, class... M>
struct [[gnu::visibility("hidden")]] Export<P, std::variant<M...>> {
    static constexpr bool sound() { return (sound_model<M, P>() && ...); }

    static void hand_over(const P& problem, std::variant<M...> chosen, bt_model& out) {
        out.type = chosen.index();
        out.self = std::visit(
            [&]<class Model>(Model& model) -> void* {
                return new InstanceModel<P, Model>{problem, std::move(model)};
            },
            chosen);
    }

    static void make_model(const P& problem, Goal goal, bt_model& out) {
        describe_output(problem, out);
        if constexpr (HasModels<P>) {
            hand_over(problem, problem.choose_model(goal), out);
        } else {
            out.self = new InstanceModel<P, P>{problem, problem};
        }
    }

    static bool make_named_model(const void* instance, std::uint32_t goal, const char* name,
                                 bt_model* out) {
        return guarded([&] {
            const P& problem = *static_cast<const P*>(instance);
            describe_output(problem, *out);
            auto named = problem.bt_named_model(name, static_cast<Goal>(goal));
            if (named) hand_over(problem, std::move(*named), *out);
            return named.has_value();
        });
    }

    static void destroy_model(const bt_model* model) {
        std::size_t index = 0;
        ((index++ == model->type ? delete static_cast<InstanceModel<P, M>*>(model->self) : void()),
         ...);
    }

    static bt_plugin describe(const char* name, const char* summary) {
        static constexpr std::array<bt_model_type, sizeof...(M)> types{Plain<P, M>::describe()...};
        static const auto models = addresses<bt_model_type>(types);

        bt_plugin plugin = describe_instances<P>(name, summary);
        plugin.models = models.data();
        plugin.model_count = models.size();
        plugin.make_model = [](const void* instance, std::uint32_t goal, bt_model* model) {
            guarded([&] {
                make_model(*static_cast<const P*>(instance), static_cast<Goal>(goal), *model);
            });
        };
        plugin.destroy_model = destroy_model;
        if constexpr (HasNamedModels<P>) plugin.make_named_model = make_named_model;
        return plugin;
    }
};

template <class P>
[[gnu::visibility("hidden")]] const bt_plugin* export_plugin(const bt_host* api, const char* name,
                                                             const char* summary) {
    use_host(api);
    if constexpr (sound_problem<P>()) {
        using Exported = Export<P, typename decltype(models_of<P>())::Type>;
        if constexpr (Exported::sound()) {
            static const bt_plugin plugin = Exported::describe(name, summary);
            return &plugin;
        }
    }
    return nullptr;
}

}  // namespace bt::detail
