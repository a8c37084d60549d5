#include "host/model/follower.hpp"

#include <bt/hosting.hpp>
#include <ranges>

namespace bt::host {
namespace {

// A Model in the shape that the kernel expects, over a state that someone else owns.
struct FollowedModel {
    using State = void*;
    using Choice = const void*;
    static constexpr auto sense = Sense::maximize;

    const Model& model;
    Follower& follower;

    auto choices(State s) const {
        const Choices& list = follower.choices(s);
        return std::views::iota(std::size_t{0}, list.size()) |
               std::views::transform([&list](std::size_t position) { return list[position]; });
    }
    bool promising(State s, Choice choice) const { return model.promising(s, choice); }
    void apply(State& s, Choice choice) const { model.apply(s, choice); }
    bool complete(State s) const { return model.complete(s); }
    Gain value(State s, Choice choice) const { return model.gain_after(s, choice, 0); }
    Gain plain_final_gain(State s, Gain gain) const { return model.final_gain(s, gain); }
    std::uint64_t bt_choice_id(State s, Choice choice) const { return follower.id(s, choice, 0); }
};

}  // namespace

Follower::Follower(const Model& model, const IdRule& rule)
    : model_(model),
      rule_(rule),
      has_kernel_(model.kernels().follow != nullptr &&
                  (rule.kind == IdKind::position ||
                   rule.kind == (model.type().choice_id != nullptr ? IdKind::own : IdKind::bytes))),
      choices_{{}, model.type().choice_size} {}

Followed Follower::follow(bt_follow& list) {
    list.by_position = rule_.kind == IdKind::position;
    list.id_mask = rule_.mask ? rule_.mask->data() : nullptr;
    if (has_kernel_)
        return static_cast<Followed>(call_plugin(model_.kernels().follow, model_.self(), &list));
    try {
        return static_cast<Followed>(
            hosting::follow(FollowedModel{model_, *this}, list.state, list));
    } catch (const std::overflow_error& error) {
        throw PluginFailure(error.what()).caused_by(std::current_exception());
    }
}

std::string Follower::kernel_name() const {
    return "follow/" + std::string(has_kernel_ ? model_.cpu_name() : "plain");
}

const Choices& Follower::choices(const void* state) {
    // The last list's size is the guess at this one's.
    for (std::size_t room = choices_.size() + 16;;) {
        choices_.bytes.resize(room * choices_.stride);
        const std::size_t size = std::min(
            Choices::too_many,
            call_plugin(model_.type().choices, model_.self(), state, choices_.bytes.data(), room));
        if (size <= room) {
            choices_.bytes.resize(size * choices_.stride);
            return choices_;
        }
        room = size;
    }
}

}  // namespace bt::host
