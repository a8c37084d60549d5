#include "constraints/search/dive/open_work.hpp"

#include <algorithm>
#include <stdexcept>

namespace bt::cp {
namespace {

// A decision is two words: its value, and then its relation and its variable. To the host, a word
// that is more than 1 below its level's `to` has untried choices after it.
constexpr Value value_bias = Value{1} << 62;
constexpr int relation_shift = 33;

[[noreturn]] void refuse_work() {
    throw std::logic_error("the saved work does not fit this model");
}

OpenWork from_decisions(const bt_work& work, const ChoiceTree& tree) {
    if (work.depth % 2 != 0) refuse_work();
    OpenWork result{{}, work.from < work.to, work.ceiling};
    const std::size_t base = work.depth - work.level_count;
    for (std::size_t place = 1; place < work.depth; place += 2) {
        const std::uint64_t word = work.path[place];
        const std::uint64_t relation = (word ^ BT_DECISION_BIT) >> relation_shift;
        const auto var = static_cast<Var>(word >> 1);
        const Value value =
            static_cast<Value>(work.path[place - 1] & ~BT_DECISION_BIT) - value_bias;
        if (relation > Decision::not_equal || var >= tree.model().model_vars() ||
            magnitude(value) > 2 * largest_value)
            refuse_work();
        const bt_level level = place < base ? bt_level{} : work.levels[place - base];
        result.branches.push_back({{static_cast<Decision::Relation>(relation), var, value},
                                   word + 1 < level.to,
                                   level.ceiling});
    }
    return result;
}

OpenWork from_assignment(const bt_work& work, const ChoiceTree& tree) {
    const Assignment assignment = tree.model().assignment_in({work.path, work.depth});
    OpenWork result{{}, true, work.ceiling};
    const auto fix = [&](Var stated) {
        const View x = tree.model().presolved().image_of({stated & ~1U});
        result.branches.push_back(
            {{Decision::equal, x.var, assignment[stated >> 1] - x.offset}, false, work.ceiling});
    };
    for (const std::uint32_t index : tree.model().layout().shown()) fix(2 * index);
    if (const std::optional<View> gain = tree.model().description().gain) fix(gain->var);
    return result;
}

OpenWork from_positions(const bt_work& work, PathFinder& finder) {
    OpenWork result{{}, false, work.ceiling};
    const std::size_t base = work.depth - work.level_count;
    finder.restart();
    for (std::size_t depth = 0;; ++depth) {
        const DomainSplit* split = finder.split();
        if (split == nullptr) return result;
        const bool is_last = depth == work.depth;
        const std::uint64_t from = is_last ? work.from : work.path[depth];
        const bt_level level = is_last        ? bt_level{work.to, work.ceiling}
                               : depth < base ? bt_level{from + 1, no_gain}
                                              : work.levels[depth - base];
        const std::uint64_t to = std::min<std::uint64_t>(level.to, split->intervals.size());
        if (is_last && from >= to) return result;
        if (from >= split->intervals.size()) refuse_work();
        const auto add = [&](Literal literal, bool is_open) {
            result.branches.push_back({Decision::of(literal), is_open, level.ceiling});
        };
        add(split->variable >= split->intervals[from].first, false);
        add(split->variable <= split->intervals[std::max(to, from + 1) - 1].second, false);
        result.has_end = is_last;
        if (is_last) return result;
        if (from + 1 < to) add(split->variable <= split->intervals[from].second, true);
        if (!finder.take(from)) return result;
    }
}

}  // namespace

OpenWork read_work(const bt_work& work, const ChoiceTree& tree, PathFinder& finder) {
    if (tree.model().plain().failure) return {{}, false, no_gain};
    // No value of a decision is that far below the bias.
    if (work.depth != 0 && (work.path[0] ^ BT_DECISION_BIT) <= UINT32_MAX)
        return from_assignment(work, tree);
    const bool is_whole = work.depth == 0 && work.from == 0 && work.to == UINT64_MAX;
    return is_whole || (work.depth != 0 && work.path[0] >= BT_DECISION_BIT)
               ? from_decisions(work, tree)
               : from_positions(work, finder);
}

void write_work(const OpenWork& work, bt_work_sink sink, void* context) {
    std::vector<std::uint64_t> path;
    std::vector<bt_level> levels;
    for (const auto& [decision, is_open, ceiling] : work.branches) {
        path.push_back(BT_DECISION_BIT | static_cast<std::uint64_t>(decision.value + value_bias));
        path.push_back(BT_DECISION_BIT | std::uint64_t{decision.relation} << relation_shift |
                       std::uint64_t{decision.var} << 1);
        levels.push_back({0, 0});
        levels.push_back(is_open ? bt_level{path.back() + 2, ceiling} : bt_level{0, 0});
    }
    const bt_work words{sizeof words, path.data(),   path.size(),  0, work.has_end ? UINT64_MAX : 0,
                        work.ceiling, levels.data(), levels.size()};
    sink(context, &words);
}

double share_of_tree(const OpenWork& work, PathFinder& finder) {
    if (work.branches.empty()) return work.has_end ? 1 : 0;
    finder.restart();
    Engine& engine = finder.engine();
    double total = 0;
    double share = 1;
    for (const Branch& branch : work.branches) {
        const View x{branch.decision.var};
        const auto before = static_cast<double>(engine.size(x));
        if (!branch.decision.impose(engine)) return total + (branch.is_open ? share : 0);
        const double taken = share * static_cast<double>(engine.size(x)) / before;
        total += branch.is_open ? share - taken : 0;
        share = taken;
        if (share < 1e-12 || !engine.propagate()) return total;
    }
    return total + (work.has_end ? share : 0);
}

}  // namespace bt::cp
