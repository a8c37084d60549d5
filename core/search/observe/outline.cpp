#include "search/observe/outline.hpp"

#include <algorithm>
#include <new>
#include <optional>

#include "search/observe/tracer.hpp"

namespace bt::search {
namespace {

using NodeKind = Outline::Node::Kind;

constexpr std::size_t most_nodes = 400;
constexpr std::size_t deepest_shown = 64;
// Of the way to the solution below that depth, the end is shown.
constexpr std::size_t most_last_steps = 200;

class OutlineBuilder {
public:
    struct Shape {
        std::size_t depth, width;  // beyond which only the way to the solution is shown
        const host::Path* solution;
    };

    OutlineBuilder(const host::Model& model, Shape shape, Gain level, Gain best,
                   Clock::time_point deadline)
        : model_(model),
          shape_(shape),
          level_(level),
          best_(std::max(level, best)),
          deadline_(deadline) {}

    // False when it is too large.
    bool walk() {
        nodes.push_back({NodeKind::branched, {}, ""});
        if (!model_.has_starts())
            return visit(model_.origin(0).state, 0, shape_.solution != nullptr);
        const std::uint64_t shown = std::min<std::uint64_t>(model_.origin_count(), shape_.width);
        for (path_ = {0}; path_.front() < shown; ++path_.front()) {
            nodes.push_back({NodeKind::branched, path_, "start " + std::to_string(path_.front())});
            if (!visit(model_.origin(path_.front()).state, 0, false)) return false;
        }
        path_.clear();
        if (shown < model_.origin_count()) leave_out();
        return true;
    }

    std::vector<Outline::Node> nodes;
    bool is_whole = true;
    bool is_cut_short = false;  // for lack of time or memory

private:
    // Of the last node added.
    bool visit(const host::State& state, Gain gain, bool on_the_way) {
        if (is_too_large()) return false;
        Outline::Node& node = nodes.back();
        const bool optimising = model_.is_valued();
        const bool complete = model_.complete(state.get());
        const Gain ceiling =
            optimising && !complete ? model_.ceiling(state.get(), gain) : unlimited;
        if (complete) {
            mark_complete(state, gain, on_the_way);
        } else if (optimising && ceiling <= gains::cut_level(best_)) {
            node.gain = ceiling;
            node.kind = NodeKind::cut;
        } else if (on_the_way && path_.size() >= deepest_shown) {
            return follow_way(state, gain);
        } else if (is_cut_short || (!on_the_way && path_.size() >= shape_.depth)) {
            node.kind = NodeKind::unexplored;
            is_whole = false;
        } else {
            return visit_children(state, gain,
                                  on_the_way && path_.size() < shape_.solution->size());
        }
        return true;
    }

    bool visit_children(const host::State& state, Gain gain, bool on_the_way) {
        const std::size_t parent = nodes.size() - 1;
        const std::uint64_t way = on_the_way ? (*shape_.solution)[path_.size()] : 0;
        const std::size_t width = path_.size() < shape_.depth ? shape_.width : 0;
        const host::Choices choices =
            model_.choices(state.get(), std::max<std::size_t>(way + 1, width) + 1);
        nodes[parent].kind = NodeKind::dead_end;
        std::size_t shown = 0;
        for (std::uint64_t position = 0; position < choices.size() && !found_; ++position) {
            const bool is_way = on_the_way && position == way;
            if (position >= width && !is_way) continue;
            is_cut_short |= Clock::now() >= deadline_;
            if (is_cut_short) break;
            ++shown;
            path_.push_back(position);
            nodes.push_back({NodeKind::refused, path_,
                             words_for(model_, state.get(), choices[position], position)});
            if (model_.promising(state.get(), choices[position])) {
                nodes[parent].kind = nodes.back().kind = NodeKind::branched;
                if (const std::optional<host::State> child = child_of(state, choices[position])) {
                    if (!visit(*child, model_.gain_after(state.get(), choices[position], gain),
                               is_way))
                        return false;
                } else {
                    nodes.back().kind = NodeKind::unexplored;
                    is_whole = false;
                }
            }
            path_.pop_back();
        }
        if (shown < choices.size() && !found_) {
            nodes[parent].kind = NodeKind::branched;
            if (width != 0) leave_out();
            is_whole = false;
        }
        return !is_too_large();
    }

    // From the last node added. It is a loop, for the way may be very long.
    bool follow_way(const host::State& from, Gain gain) {
        const host::Path& way = *shape_.solution;
        const std::size_t first_shown =
            std::max(path_.size(), way.size() - std::min(way.size(), most_last_steps));
        const std::size_t skipped = std::max(first_shown, path_.size() + 1) - path_.size() - 1;
        is_whole = false;
        host::State state(model_, from.get());
        for (host::Path path = path_; path.size() < way.size();) {
            is_cut_short |= Clock::now() >= deadline_;
            const std::uint64_t position = way[path.size()];
            const host::Choices choices = model_.choices(state.get(), position + 1);
            if (is_cut_short || position >= choices.size()) {
                nodes.back().kind = NodeKind::unexplored;
                return true;
            }
            path.push_back(position);
            if (path.size() >= first_shown) {
                const bool sums_up = path.size() == first_shown && skipped != 0;
                nodes.push_back({NodeKind::branched, path,
                                 sums_up
                                     ? std::to_string(skipped + 1) + " choices, not shown"
                                     : words_for(model_, state.get(), choices[position], position),
                                 0, skipped});
                ++last_steps_;
            }
            gain = model_.gain_after(state.get(), choices[position], gain);
            model_.apply(state.get(), choices[position]);
        }
        mark_complete(state, gain, true);
        return true;
    }

    void mark_complete(const host::State& state, Gain gain, bool is_answer) {
        Outline::Node& node = nodes.back();
        node.gain = model_.final_gain(state.get(), gain);
        node.kind = model_.has_cutoff() && node.gain <= level_ ? NodeKind::cut : NodeKind::solution;
        if (node.kind == NodeKind::cut) return;
        const bool has_way = shape_.solution != nullptr;
        if (model_.goal() == Goal::best && !has_way) best_ = std::max(best_, node.gain);
        found_ = model_.goal() == Goal::first && (is_answer || !has_way);
    }

    bool is_too_large() const { return nodes.size() - last_steps_ > most_nodes; }

    std::optional<host::State> child_of(const host::State& state, const void* choice) {
        try {
            host::State child(model_, state.get());
            model_.apply(child.get(), choice);
            return child;
        } catch (const std::bad_alloc&) {
            is_cut_short = true;
            return std::nullopt;
        }
    }

    void leave_out() {
        nodes.push_back({NodeKind::more, path_, ""});
        is_whole = false;
    }

    const host::Model& model_;
    Shape shape_;
    Gain level_, best_;
    Clock::time_point deadline_;
    host::Path path_;
    bool found_ = false;
    std::size_t last_steps_ = 0;
};

}  // namespace

Outline outline_of(const host::Model& model, const host::Path* solution, Gain gain, Gain level,
                   Clock::time_point deadline) {
    const Clock::time_point halfway = deadline - (deadline - Clock::now()) / 2;
    if (OutlineBuilder whole(model, {deepest_shown, most_nodes, nullptr}, level, no_gain, halfway);
        whole.walk() && whole.is_whole)
        return {std::move(whole.nodes), true};
    const Gain best = solution != nullptr && model.goal() == Goal::best ? gain - 1 : no_gain;
    Outline outline;
    for (std::size_t depth = 1; depth <= 8; ++depth) {
        OutlineBuilder top(model, {depth, 12, solution}, level, best, deadline);
        if (!top.walk() || (top.is_cut_short && depth > 1)) break;
        outline.nodes = std::move(top.nodes);
        if (top.is_cut_short) break;
    }
    return outline;
}

}  // namespace bt::search
