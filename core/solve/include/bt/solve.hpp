// bt as a library: link bt::solver, and call bt::solve on a model object or a loaded plugin. It
// prints nothing, installs no signal handler and leaves no thread behind, and calls may run side by
// side. docs/library.md shows it.
#pragma once

#include <bt/abi.h>

#include <array>
#include <bit>
#include <bt/hosting.hpp>
#include <bt/loaded_plugin.hpp>
#include <bt/options.hpp>
#include <bt/plugin.hpp>
#include <bt/result.hpp>
#include <bt/solution_callback.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace bt {

// It has been replayed through the model's members. Its `path` has the positions of its choices,
// from 0, among those offered. For a model made of constraints, it has been held to each
// constraint's definition, and has `values` in place of `path` and `choices`.
template <class Model>
struct FoundSolution : StartingPoint, Standing {
    // A model that was passed as a temporary lives on here, since the state may point into it.
    std::shared_ptr<const void> kept_model;
    typename Model::State state;
    std::vector<typename Model::Choice> choices;  // from the root
};

template <class Model>
using Result = ResultWith<FoundSolution<Model>>;

// What the templates below need of the compiled library.
namespace linkage {

struct SolutionView {
    bt_solution solution;
    StartingPoint point;
    Standing standing;
};

[[gnu::visibility("default")]] const bt_host& host_services();
[[gnu::visibility("default")]] Outcome solve_object(
    const bt_model_type& type, const bt_model& model, const Options& options,
    const SolutionCallback<SolutionView>& each,
    const std::function<void(const SolutionView&)>& last);

// Before any model is made, for its constructor may call bt::with_best_cpu.
[[gnu::visibility("hidden")]] inline const bool host_is_set =
    (hosting::use_host(&host_services()), true);

template <class Model>
FoundSolution<Model> copy_of(const SolutionView& view, std::shared_ptr<const void> kept_model) {
    using Choice = typename Model::Choice;
    FoundSolution<Model> found{view.point,
                               view.standing,
                               std::move(kept_model),
                               *static_cast<const typename Model::State*>(view.solution.state),
                               {}};
    found.choices.reserve(view.solution.choice_count);
    for (std::size_t index = 0; index < view.solution.choice_count; ++index) {
        std::array<std::byte, sizeof(Choice)> bytes;
        std::memcpy(bytes.data(),
                    static_cast<const std::byte*>(view.solution.choices) + index * sizeof bytes,
                    sizeof bytes);
        found.choices.push_back(std::bit_cast<Choice>(bytes));
    }
    return found;
}

// Such a model, as one made of constraints, has a library that puts it behind the ABI.
template <class Model>
concept HostsItself = requires { typename Model::bt_Hosted; };

template <class Model>
auto hosted(const Model& model, const Options& options) {
    if constexpr (HostsItself<Model>) {
        return typename Model::bt_Hosted(
            model, options.keep || (options.goal && enumerates(*options.goal)));
    } else {
        return hosting::ObjectModel<Model>(model);
    }
}

template <class Model>
constexpr bool is_solvable() {
    if constexpr (HostsItself<Model>) {
        return true;
    } else {
        return hosting::is_model<Model>;
    }
}

template <class Model, class Callback>
Result<Model> solve_kept(const Model& model, const std::shared_ptr<const void>& kept_model,
                         const Options& options, Callback& callback) {
    const auto object = hosted(model, options);
    SolutionCallback<SolutionView> each;
    if constexpr (!std::is_null_pointer_v<Callback>) {
        each = [&](const SolutionView& view) { return callback(copy_of<Model>(view, kept_model)); };
    }
    Result<Model> result;
    const auto last = [&](const SolutionView& view) {
        result.add(copy_of<Model>(view, kept_model));
    };
    static_cast<Outcome&>(result) = solve_object(object.type(), object.abi(), options, each, last);
    return result;
}

}  // namespace linkage

// Searches any object that has a model's members. A temporary is moved into the result; any other
// object is only referred to.
//
// `callback(solution)` gets each solution under `all`, each improvement under `best`, and the one
// solution under `first`. Calls come one at a time, under no lock, on any thread of the search. If
// it returns false, the search stops.
//
// What a member or the callback throws comes out as itself. Bad options throw
// std::invalid_argument.
template <class Model, class Callback = std::nullptr_t>
    requires(!std::same_as<std::remove_cvref_t<Model>, LoadedPlugin>)
auto solve(Model&& model, const Options& options = {}, Callback&& callback = nullptr) {
    using Plain = std::remove_cvref_t<Model>;
    if constexpr (hosting::chooses_a_model<Plain>) {
        static_assert(sizeof(Plain) == 0,
                      "bt: pass bt::solve one of the models that choose_model returns");
    } else if constexpr (linkage::is_solvable<Plain>()) {
        if constexpr (!std::is_lvalue_reference_v<Model> && std::move_constructible<Plain>) {
            const auto kept = std::make_shared<const Plain>(std::forward<Model>(model));
            return linkage::solve_kept(*kept, kept, options, callback);
        } else {
            return linkage::solve_kept<Plain>(model, nullptr, options, callback);
        }
    }
}

}  // namespace bt
