// Depth-first search that learns from each subtree that it finishes. Under `count` it learns the
// count. Otherwise it learns a limit on the gain that remains, which is "none" at a dead end. What
// a bound cut goes into that limit at its ceiling, so the limit is true on any other path.
#include "search/engines/memo_search.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "search/engines/expansion.hpp"
#include "search/tables/dominance_table.hpp"
#include "search/tables/hash.hpp"
#include "search/tables/memo_table.hpp"
#include "search/tables/sharded.hpp"

namespace bt::search {

struct Memo::Tables {
    std::uint32_t shows;
    Sharded<MemoTable> memo;
    Sharded<DominanceTable> dominance;
    std::atomic<double> visits = 0, spared = 0;

    bool by_key() const { return (shows & BT_SHOW_KEY) != 0; }
    bool by_dominance() const { return (shows & BT_SHOW_GROUP) != 0; }
};

namespace {

Gain ceiling_from(Gain gain, Gain remaining) {
    return remaining == no_gain ? no_gain : gains::add_estimate(gain, remaining, false);
}

Gain remaining_from(Gain gain, Gain ceiling) {
    return ceiling == no_gain || ceiling == unlimited ? ceiling
                                                      : gains::add_estimate(ceiling, gain, true);
}

class MemoObserver : public NodeObserver {
public:
    MemoObserver(ProvingContext& context, Memo::Tables& tables)
        : context_(context),
          tables_(tables),
          counting_(context.goal() == Goal::count),
          names_share_(context.resources.memory) {}

    MemoObserver(const MemoObserver&) = delete;
    MemoObserver& operator=(const MemoObserver&) = delete;
    ~MemoObserver() override {
        tables_.visits += static_cast<double>(visits_);
        tables_.spared += spared_;
    }

    std::uint32_t shows() const override { return tables_.shows; }

    void begin(const host::Work& work) override {
        open_.assign(work.levels.size() + 1, {});
        names_.clear();
        base_depth_ = work.base_depth();
        if (watches_keys()) path_ = work.path;
        shared_frames_ = open_.size();
    }

    void split_at(std::size_t depth) override {
        shared_frames_ = std::max(shared_frames_, depth - base_depth_ + 1);
    }

    void flush(Statistics& into) override { into += std::exchange(done_, {}); }

    bool visit(const bt_node& node) override {
        ++visits_;
        if (node.kind == BT_NODE_OPEN) return enter(node);
        Open& open = open_.back();
        // Without an objective, all that matters is whether there is a solution.
        const bool found = node.kind == BT_NODE_SOLUTION;
        open.ceiling =
            std::max(open.ceiling, found && !context_.model.is_valued() ? unlimited : node.ceiling);
        if (found && counting_ && node.gain > context_.incumbent.level()) open.count += node.weight;
        if (node.kind == BT_NODE_LEFT) leave(node);
        return true;
    }

private:
    struct Open {
        std::size_t key_start = 0, key_size = 0;  // in `names_`, with the group after it
        std::uint64_t key_hash = 0, group_hash = 0;
        std::uint64_t visits_before = 0;
        Gain known_ceiling = unlimited;  // before the search
        Gain ceiling = no_gain;          // over the children so far
        Count count;
        bool is_named = true;
        Gain gain = 0;
    };

    bool enter(const bt_node& node) {
        const std::string_view key = key_of(node);
        const std::string_view group = host::view_of(node.group);
        Open open{names_.size(), key.size(), 0,  0,    visits_,
                  node.ceiling,  no_gain,    {}, true, node.gain};
        if (tables_.by_key()) {
            open.key_hash = hash_of(key);
            if (watches_keys()) look_above(key, open.key_hash, node);
            // A key that repeats may leave out a count of the moves, and would mislead the memo.
            if (!context_.cycles.has_seen_one() && recall(key, node.gain, open))
                return skip(open, done_.memo_hits);
        }
        if (tables_.by_dominance()) {
            open.group_hash = hash_of(group);
            if (dominated(group, node, open)) return skip(open, done_.dominated);
        }
        open.is_named = has_room_for_name(key.size() + group.size());
        if (open.is_named) names_.append(key).append(group);
        open_.push_back(std::move(open));
        return true;
    }

    // The job's watch sees only long paths. Short cycles show in the first nodes, and under `keep`
    // any one may be in a solution.
    bool watches_keys() const {
        return tables_.by_key() && (visits_ < 2048 || context_.resources.keep);
    }

    void look_above(std::string_view key, std::uint64_t hash, const bt_node& node) {
        constexpr std::size_t longest_cycle = 64;
        path_.resize(node.parent);
        path_.push_back(node.position);
        for (std::size_t length = 1; length <= std::min(open_.size(), longest_cycle); ++length) {
            const Open& above = open_[open_.size() - length];
            if (above.key_hash == hash && above.is_named &&
                std::string_view(names_).substr(above.key_start, above.key_size) == key)
                return context_.cycles.report(path_, length, node.gain > above.gain);
        }
    }

    // Under a cutoff, a count depends on the gain so far as well.
    std::string_view key_of(const bt_node& node) {
        if (!counting_ || !context_.model.is_valued()) return host::view_of(node.key);
        key_and_gain_ = host::view_of(node.key);
        return key_and_gain_.append(reinterpret_cast<const char*>(&node.gain), sizeof node.gain);
    }

    // Long keys on a deep path could take more memory than the dive. Nothing is learnt of a node
    // whose name is not kept.
    bool has_room_for_name(std::size_t size) {
        constexpr Bytes always = Bytes{1} << 16;
        const Bytes wanted = names_.size() + size;
        if (wanted <= std::max(always, names_share_.bytes())) return true;
        const Bytes share = names_share_.budget().limit() / 16 / context_.resources.cores.total();
        if (wanted > share || !names_share_.try_resize(std::min(2 * wanted, share))) return false;
        names_.reserve(names_share_.bytes());
        return true;
    }

    // Whether the memo settles the node.
    bool recall(std::string_view key, Gain gain, Open& open) {
        return tables_.memo.with(open.key_hash, [&](const MemoTable& table) {
            const MemoTable::Words known = table.find(key, open.key_hash);
            if (known.empty()) return false;
            if (counting_) {
                open.count = Count::from_words(known);
            } else {
                open.known_ceiling = std::min(
                    open.known_ceiling, ceiling_from(gain, std::bit_cast<Gain>(known.front())));
                if (context_.incumbent.may_improve(open.known_ceiling)) return false;
            }
            spared_ += static_cast<double>(MemoTable::effort_of(known));
            return true;
        });
    }

    bool dominated(std::string_view group, const bt_node& node, Open& open) {
        const Gain enough = remaining_from(node.gain, gains::cut_level(context_.incumbent.level()));
        const std::optional<Gain> remaining =
            tables_.dominance.with(open.group_hash, [&](const DominanceTable& table) {
                return table.find(group, open.group_hash, node.state, enough);
            });
        if (remaining)
            open.known_ceiling = std::min(open.known_ceiling, ceiling_from(node.gain, *remaining));
        return !context_.incumbent.may_improve(open.known_ceiling);
    }

    bool skip(const Open& settled, std::uint64_t& counter) {
        ++counter;
        done_.solutions += settled.count;
        tell_parent(settled.known_ceiling, settled.count);
        return false;
    }

    void leave(const bt_node& node) {
        const Open open = std::move(open_.back());
        open_.pop_back();
        const Gain ceiling = std::min(open.ceiling, open.known_ceiling);
        // Another worker holds part of a shared node, so nothing is known of the whole.
        if (open_.size() >= shared_frames_ && open.is_named)
            learn(open, node, remaining_from(node.gain, ceiling));
        shared_frames_ = std::min(shared_frames_, open_.size());
        names_.resize(open.key_start);
        tell_parent(ceiling, open.count);
    }

    void tell_parent(Gain ceiling, const Count& count) {
        open_.back().ceiling = std::max(open_.back().ceiling, ceiling);
        open_.back().count += count;
    }

    void learn(const Open& open, const bt_node& node, Gain remaining) {
        if (!counting_ && remaining == unlimited) return;
        const std::string_view names = std::string_view(names_).substr(open.key_start);
        if (tables_.by_key()) {
            const auto word = std::bit_cast<std::uint64_t>(remaining);
            const MemoTable::Words value =
                counting_ ? open.count.words() : MemoTable::Words(&word, 1);
            tables_.memo.with(open.key_hash, [&](MemoTable& table) {
                table.store(names.substr(0, open.key_size), open.key_hash, value,
                            visits_ - open.visits_before);
            });
        }
        if (tables_.by_dominance()) {
            tables_.dominance.with(open.group_hash, [&](DominanceTable& table) {
                table.store(names.substr(open.key_size), open.group_hash, node.state, remaining);
            });
        }
    }

    ProvingContext& context_;
    Memo::Tables& tables_;
    bool counting_;
    std::vector<Open> open_;  // the first ones stand for the work's own states
    std::string names_, key_and_gain_;
    Path path_;  // while it watches keys
    system::Reservation names_share_;
    std::size_t base_depth_ = 0;
    std::size_t shared_frames_ = 0;
    std::uint64_t visits_ = 0;
    double spared_ = 0;  // the visits that it took to learn what the memo has settled
    Statistics done_;
};

}  // namespace

Memo::Memo(ProvingContext& context) : context_(context) {
    const std::uint32_t shows =
        names_shown(context.model) & (enumerates(context.goal()) ? unsigned{BT_SHOW_KEY} : ~0U);
    if (shows == 0) return;
    system::MemoryBudget& memory = context.resources.memory;
    tables_ = std::make_unique<Tables>(shows, Sharded(MemoTable(memory)),
                                       Sharded(DominanceTable(context.model, memory)));
}

Memo::~Memo() = default;

double Memo::search(DepthFirst plan) {
    if (!tables_) {
        depth_first(context_, plan);
        return 1;
    }
    plan.make_observer = [this, first = true]() mutable {
        if (!std::exchange(first, false)) {
            tables_->memo.share();
            tables_->dominance.share();
        }
        return std::make_unique<MemoObserver>(context_, *tables_);
    };
    depth_first(context_, plan);
    Statistics done;
    done.memo_size = tables_->memo.size() + tables_->dominance.size();
    context_.meter.record(done);
    return 1 + tables_->spared.exchange(0) / std::max(1.0, tables_->visits.exchange(0));
}

void go_on_depth_first(ProvingContext& context) {
    if (context.is_over()) return;
    context.note("the memory budget is spent; going on depth-first, which stays exact");
    context.resources.memory.reclaim();
    Memo(context).search({.is_done = [&] { return context.cycles.has_seen_one(); }});
}

}  // namespace bt::search
