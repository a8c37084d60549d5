#include "search/engines/deepening_pass.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bt/hosting.hpp>
#include <utility>

#include "search/tables/hash.hpp"

namespace bt::search {
namespace {

// About the size of a core's second-level cache.
constexpr Bytes key_cache_bytes = Bytes{1} << 20;

}  // namespace

// Keeps one worker out of the keys that the table covers.
class DeepeningPass::Observer : public NodeObserver {
public:
    explicit Observer(DeepeningPass& pass) : pass_(pass) {}

    std::uint32_t shows() const override { return BT_SHOW_KEY; }
    void begin(const host::Work& /*work*/) override { hashes_.clear(); }
    void split_at(std::size_t /*depth*/) override {}
    void flush(Statistics& into) override {
        into.memo_hits += done_.repeats;
        pass_.lookups_ += done_.all;
        pass_.repeats_ += done_.repeats;
        done_ = {};
    }

    bool visit(const bt_node& node) override {
        if (node.kind != BT_NODE_OPEN) return true;
        using Words = std::array<std::uint64_t, 2>;
        const hosting::Arrival arrival{node.gain, static_cast<std::uint32_t>(node.parent + 1),
                                       pass_.number_};
        const std::string_view key = host::view_of(node.key);
        const std::uint64_t hash = hash_of(key);
        hashes_.resize(node.parent + 1);
        hashes_.back() = hash;
        ++done_.all;
        return pass_.known_.table_.with(hash, [&](MemoTable& shard) {
            const MemoTable::Words known = shard.find(key, hash);
            if (!known.empty() &&
                std::bit_cast<hosting::Arrival>(Words{known[0], known[1]}).covers(arrival)) {
                ++done_.repeats;
                if (node.parent >= 2 && hashes_[node.parent - 2] == hash)
                    pass_.context_.cycles.tolerate_one();
                return false;
            }
            // A full table forgets the deepest first.
            shard.store(key, hash, std::bit_cast<Words>(arrival),
                        UINT64_MAX >> std::min<std::size_t>(node.parent, 63));
            return true;
        });
    }

private:
    DeepeningPass& pass_;
    std::vector<std::uint64_t> hashes_;  // along the path, to see a move that is taken back
    Lookups done_;
};

Transpositions::Transpositions(system::MemoryBudget& memory, Kind kind)
    : kind_(kind), table_(MemoTable(memory)), reservation_(memory) {}

DeepeningPass::DeepeningPass(Context& context, Transpositions& known, Gain aim,
                             std::uint64_t depth_limit)
    : aim_{aim, 0},
      context_(context),
      known_(known),
      number_(++known.passes_),
      depth_limit_(depth_limit),
      probe_(context, whole_tree(context.model)) {}

void DeepeningPass::search(std::uint64_t nodes, bool alone, bool ends_at_limit) {
    raise_aim();
    workers_ = 0;
    DepthFirst plan{.node_budget = nodes, .alone = alone, .own_level = &aim_, .pass = this};
    if (ends_at_limit) plan.is_done = [this] { return deep_ceiling_ != no_gain; };
    if (known_.kind_ == Transpositions::Kind::table) {
        plan.make_observer = [this, is_first = true]() mutable {
            if (!std::exchange(is_first, false)) known_.table_.share();
            return std::make_unique<Observer>(*this);
        };
    }
    probe_.search(plan);
    Statistics done;
    done.memo_size = known_.table_.size();
    context_.meter.record(done);
}

// A model that drops a tail of its choices does not say how near they came.
Gain DeepeningPass::cut_ceiling() const {
    if (context_.model.type().choices_to_beat != nullptr) return aim();
    return std::max(cut_ceiling_, probe_.ceiling());
}

bt_pass DeepeningPass::for_new_worker() {
    bt_pass pass{sizeof pass, number_, depth_limit_, nullptr, 0};
    if (known_.kind_ != Transpositions::Kind::cache) return pass;
    const std::scoped_lock lock(mutex_);
    if (workers_ == known_.caches_.size()) {
        const Bytes share =
            known_.reservation_.budget().limit() / 8 / context_.resources.cores.total();
        const Bytes bytes = std::clamp<Bytes>(share, 4096, key_cache_bytes);
        known_.caches_.emplace_back(bytes / sizeof(Transpositions::CacheLine));
        known_.reservation_.resize(known_.reservation_.bytes() + bytes);
    }
    const std::span cache(known_.caches_[workers_++]);
    pass.cache = cache.data();
    pass.cache_bytes = cache.size_bytes();
    return pass;
}

void DeepeningPass::hear(const bt_tally& tally) {
    const std::scoped_lock lock(mutex_);
    cut_ceiling_ = std::max(cut_ceiling_, tally.cut_ceiling);
    deep_ceiling_ = std::max(deep_ceiling_.load(), tally.deep_ceiling);
    depth_ = std::max(depth_, tally.depth);
    raise_aim();
}

void DeepeningPass::raise_aim() {
    if (const Gain level = context_.incumbent.level(); level > aim())
        __atomic_store_n(&aim_.best, level, __ATOMIC_RELAXED);
}

}  // namespace bt::search
