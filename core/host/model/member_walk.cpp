#include "host/model/member_walk.hpp"

#include <utility>

#include "host/model/replay.hpp"

namespace bt::host {

MemberWalk::MemberWalk(const Model& model, Announce announce, Gain level)
    : model_(model), announce_(std::move(announce)), level_(level) {}

bool MemberWalk::follow(const Path& path, std::size_t height) {
    path_.clear();
    end_.reset();
    if (model_.has_starts() && (path.empty() || path.front() >= model_.origin_count()))
        return false;
    if (model_.has_starts()) path_.push_back(path.front());
    announce_(model_.has_starts() ? "symmetry_starts" : "root", path_);
    open(end_.emplace(Node{model_.origin(path_.empty() ? 0 : path_.front()).state}));
    while (path_.size() < path.size()) {
        search(*end_, height, 0);
        path_.push_back(path[path_.size()]);
        std::optional<Node> child = child_of(*end_, path_.back());
        if (!child) {
            path_.pop_back();
            return false;
        }
        end_ = std::move(child);
    }
    announce_("complete", path_);
    if (model_.complete(end_->state.get()) && model_.goal() != Goal::count) print_solution();
    return true;
}

void MemberWalk::search_below(std::size_t height, std::uint64_t from) {
    if (end_) search(*end_, height, from);
}

void MemberWalk::open(Node& node) {
    const void* state = node.state.get();
    const auto call = [&](const char* member, bool is_there, const auto& body) {
        if (!is_there) return;
        announce_(member, path_);
        body();
    };
    announce_("complete", path_);
    if (model_.complete(state)) {
        call("objective", model_.has_total(), [&] { model_.final_gain(state, node.gain); });
        call("symmetry_weight", model_.goal() == Goal::count, [&] { model_.weight(state); });
        return;
    }
    node.ceiling = unlimited;
    call("bound", model_.has_bound(), [&] { node.ceiling = model_.ceiling(state, node.gain); });
    call("guide", model_.type().guide != nullptr, [&] { model_.guess(state, node.gain); });
    call("key", model_.has_key(), [&] { model_.key(state); });
    call("group", model_.has_dominance(), [&] { model_.group(state); });
    call("dominates", model_.has_dominance(), [&] { model_.dominates(state, state); });
    call("choices", level_ != no_gain, [&] { model_.useful_choices(state, node.gain, level_); });
    call("choices", true, [&] { node.choices = model_.choices(state, Choices::too_many); });
}

// The path already ends with the position.
std::optional<MemberWalk::Node> MemberWalk::child_of(const Node& node, std::uint64_t position) {
    if (position >= node.choices.size()) return std::nullopt;
    const void* choice = node.choices[position];
    announce_("promising", path_);
    if (!model_.promising(node.state.get(), choice)) return std::nullopt;
    announce_("value", path_);
    const Gain gain = model_.gain_after(node.state.get(), choice, node.gain);
    announce_("apply", path_);
    Node child{node.state, gain};
    model_.apply(child.state.get(), choice);
    if (model_.type().undo != nullptr) {
        announce_("undo", path_);
        model_.undo(State(child.state).get(), choice);
    }
    open(child);
    return child;
}

void MemberWalk::search(const Node& node, std::size_t height, std::uint64_t from) {
    for (std::uint64_t position = from; height != 0 && position < node.choices.size(); ++position) {
        path_.push_back(position);
        const std::optional<Node> child = child_of(node, position);
        if (child && child->ceiling > gains::cut_level(level_)) search(*child, height - 1, 0);
        path_.pop_back();
    }
}

void MemberWalk::print_solution() {
    announce_("print_choice", path_);
    const Replay solution(model_, path_);
    solution.words();
    announce_("print_solution", path_);
    solution.text();
}

const char* member_that_throws(const Model& model, const Path& path, std::string_view message) {
    const char* last = nullptr;
    try {
        MemberWalk(model, [&](const char* member, const Path& /*path*/) {
            last = member;
        }).follow(path);
    } catch (const PluginFailure& failure) {
        if (failure.what() == message) return last;
    }
    return nullptr;
}

}  // namespace bt::host
