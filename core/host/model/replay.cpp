#include "host/model/replay.hpp"

#include <fmt/format.h>

#include <vector>

#include "host/model/choice_id.hpp"
#include "host/model/member_walk.hpp"
#include "host/model/whereabouts.hpp"

namespace bt::host {
namespace {

constexpr std::size_t at_each_end = 30;  // of a path in a message

// The plugin's words for each choice, stopping short where it fails.
std::vector<std::string> words_along(const Model& model, const Path& path) {
    std::vector<std::string> words;
    const bool has_words =
        model.type().print_choice != nullptr || model.type().spell_choice != nullptr;
    if (!has_words || path.empty() || is_assignment(path)) return words;
    try {
        State state = model.origin(model.has_starts() ? path.front() : 0).state;
        if (model.has_starts()) words.push_back(fmt::format("start {}", path.front()));
        while (words.size() < path.size()) {
            const std::uint64_t position = path[words.size()];
            const Choices choices = model.choices(state.get(), position + 1);
            if (position >= choices.size()) break;
            words.push_back(model.words_for(state.get(), choices[position]));
            if (words.size() < path.size()) model.apply(state.get(), choices[position]);
        }
    } catch (const PluginFailure&) {
        return words;
    }
    return words;
}

std::vector<std::string> numbers(const Path& path) {
    std::vector<std::string> result;
    for (const std::uint64_t position : path) result.push_back(std::to_string(position));
    return result;
}

std::string joined(const std::vector<std::string>& items, std::size_t shown) {
    std::string text;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index != 0) text += ", ";
        if (index == shown && items.size() - index > shown) {
            text += fmt::format("... {} more ..., ", items.size() - 2 * shown);
            index = items.size() - shown;
        }
        text += items[index];
    }
    return text;
}

}  // namespace

Replay::Replay(const Model& model, Path path, Words words)
    : Replay(model, std::move(path), SoFar{}, words) {
    bool complete = false;
    try {
        complete = model.complete(state_.get());
        if (complete) gain_ = model.final_gain(state_.get(), gain_);
    } catch (const PluginFailure& failure) {
        throw failure.at(path_);
    }
    if (!complete) throw NotASolution("the state is not complete", path_);
    if (model.has_assignments() && !is_assignment())
        *this = Replay(model, assignment_of(model, state_.get()));
}

Replay::Replay(const Model& model, Path path, SoFar /*so_far*/, Words words)
    : model_(&model),
      path_(std::move(path)),
      state_(is_assignment() ? model.state_of(path_) : model.origin(0).state) {
    if (is_assignment()) return;
    if (words == Words::likely && lasting_id_kind(model) == IdKind::words && !model.has_starts())
        words_.emplace().reserve(path_.size());
    auto next = path_.begin();
    const char* fault = nullptr;
    try {
        while (fault == nullptr && next != path_.end()) fault = take(*next++);
    } catch (const PluginFailure& failure) {
        throw failure.at(Path(path_.begin(), next));
    }
    if (fault != nullptr) throw NotASolution(fault, Path(path_.begin(), next));
}

const char* Replay::take(std::uint64_t position) {
    if (model_->complete(state_.get())) return "the path goes on past a complete state";
    const Choices choices = model_->choices(state_.get(), position + 1);
    if (position >= choices.size()) return "the last choice is not offered";
    const void* choice = choices[position];
    if (!model_->promising(state_.get(), choice)) return "the last choice is not promising";
    if (const IdKind kind = lasting_id_kind(*model_); kind != IdKind::words)
        ids_.push_back(choice_id(*model_, kind, state_.get(), choice, position));
    if (words_) keep_words(choice);
    gain_ = model_->gain_after(state_.get(), choice, gain_);
    model_->apply(state_.get(), choice);
    choices_.append(static_cast<const char*>(choice), choices.stride);
    return nullptr;
}

// A solution is no less one because the plugin fails to name a choice.
void Replay::keep_words(const void* choice) {
    try {
        words_->push_back(model_->print_choice(state_.get(), choice));
    } catch (const PluginFailure&) {
        words_.reset();
    }
}

std::optional<Decimal> Replay::objective() const {
    if (!model_->has_objective()) return std::nullopt;
    return model_->stage() == 0 ? model_->value_of(gain_) : model_->settled_objectives().front();
}

std::vector<Decimal> Replay::objectives() const {
    if (model_->objective_count() > 1) return model_->objectives_in(state_.get());
    return model_->has_objective() ? std::vector{model_->value_of(gain_)} : std::vector<Decimal>();
}

bt_solution Replay::abi() const {
    return {sizeof(bt_solution), state_.get(), choices_.data(),
            choices_.size() / model_->type().choice_size};
}

std::vector<std::string> Replay::words() const {
    if (model_->type().print_choice == nullptr) return {};
    return words_ ? *words_ : words_along(*model_, path_);
}

std::vector<NamedValues> Replay::values() const {
    std::vector<NamedValues> values;
    if (!model_->has_assignments()) return values;
    const bt_variable_sink keep = [](void* into, const bt_variable* variable) {
        called_back([&] {
            static_cast<std::vector<NamedValues>*>(into)->push_back(
                {variable->name,
                 {variable->values, variable->values + variable->count},
                 {variable->lengths, variable->lengths + variable->dimensions},
                 variable->is_boolean});
        });
    };
    const bt_solution solution = abi();
    call_plugin(model_->type().assignments->values, model_->self(), &solution, keep, &values);
    return values;
}

std::string Replay::text() const {
    const WhereaboutsQuery whereabouts = [this] { return Whereabouts{model_, path_}; };
    const WhereaboutsScope scope(&whereabouts);
    std::string text;
    if (model_->type().print_solution != nullptr) {
        const bt_solution solution = abi();
        const bt_text out = text_into(text);
        call_plugin(model_->type().print_solution, model_->self(), &solution, &out);
    } else if (const auto words = words_along(*model_, path_);
               !words.empty() && words.size() == path_.size()) {
        text = joined(words, SIZE_MAX);
        if (model_->type().print_choice == nullptr) text = "choices [" + text + "]";
    } else {
        text = "path [" + joined(numbers(path_), SIZE_MAX) + "]";
    }
    if (!text.ends_with('\n')) text += '\n';
    return text;
}

void Replay::write_data(const bt_data& out) const {
    const bt_solution solution = abi();
    if (model_->type().solution_data != nullptr)
        call_plugin(model_->type().solution_data, model_->self(), &solution, &out);
}

void Replay::draw(const bt_picture& out) const {
    const bt_solution so_far = abi();
    if (model_->type().draw != nullptr)
        call_plugin(model_->type().draw, model_->self(), &so_far, &out);
}

std::string describe_path(const Path& path) {
    return path.empty() ? "the root" : "path [" + joined(numbers(path), at_each_end) + "]";
}

std::string describe_path(const Model& model, const Path& path) {
    const std::vector<std::string> words = words_along(model, path);
    return describe_path(path) +
           (words.empty() || words == numbers(path) ? "" : ": " + joined(words, at_each_end));
}

void rethrow_with_path(const Model& model) {
    try {
        throw;
    } catch (const PluginFailure& failure) {
        const std::optional<Path>& path = failure.path();
        if (!path || is_assignment(*path)) throw;
        // The exception of a model in the caller's own program says where it came from.
        const char* member =
            failure.cause() ? nullptr : member_that_throws(model, *path, failure.what());
        throw DescribedFailure(
            fmt::format("{}{}; at {}", member == nullptr ? "" : fmt::format("{} threw: ", member),
                        failure.what(), describe_path(model, *path)),
            failure.cause(), member == nullptr ? std::nullopt : path);
    }
}

}  // namespace bt::host
