#include "search/improve/neighbourhoods/neighbourhood.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace bt::search {
namespace {

using Pattern = Neighbourhood::Pattern;

constexpr std::size_t not_kept = 64;

}  // namespace

std::vector<Neighbourhood> neighbourhoods_for(std::size_t length) {
    std::vector<Neighbourhood> all;
    for (std::size_t freed = 4; freed == 4 || freed < std::min<std::size_t>(length, 256);
         freed *= 2) {
        for (const std::size_t width : {4U, 32U, 256U}) {
            for (const Repair repair : {Repair::replace, Repair::defer}) {
                all.push_back({Pattern::window, repair, freed, width});
                all.push_back({Pattern::scattered, repair, freed, width});
            }
            all.push_back({Pattern::scattered, Repair::any_order, freed, width});
        }
    }
    return all;
}

NeighbourhoodSearch::NeighbourhoodSearch(Context& context, PathTrial& trial, NodeLease& lease,
                                         Random& random)
    : context_(context),
      model_(context.model),
      trial_(trial),
      lease_(lease),
      random_(random),
      buffers_{ChildBuffer(model_, context.resources.memory),
               ChildBuffer(model_, context.resources.memory)},
      child_(model_.origin(0).state) {}

bool NeighbourhoodSearch::search(const Neighbourhood& neighbourhood, std::uint64_t most_nodes) {
    free_steps(neighbourhood);
    const bool has_tail = end_ < trial_.steps().size();
    std::string old_name;
    if (const void* old_end = has_tail ? trial_.begin(end_) : nullptr) old_name = name_of(old_end);
    const void* state = trial_.begin(from_);
    if (state == nullptr) return false;
    links_.assign(1, {});
    layer_.assign(1, {state, trial_.gain_so_far(), 0});
    best_complete_.reset();
    best_complete_gain_ = trial_.gain() - 1;

    const std::uint64_t give_up_at = lease_.total() + most_nodes;
    for (std::size_t depth = from_; !layer_.empty() && (!has_tail || depth < end_); ++depth) {
        ChildBuffer& children = buffers_.at(depth % 2);
        children.reset(1, neighbourhood.width);
        child_links_.clear();
        for (const Node& node : layer_) {
            if (lease_.total() >= give_up_at || !expand(node, depth, children)) return false;
        }
        select(children, neighbourhood.width);
    }
    std::vector<std::size_t> ends =
        links_worth_joining(old_name, std::max<std::size_t>(4, neighbourhood.width / 2));
    if (best_complete_) {
        ends.insert(ends.begin(), links_.size());
        links_.push_back(*best_complete_);
    }
    std::optional<std::size_t> best;
    Gain least = trial_.gain();
    for (const std::size_t link : ends) {
        const std::optional<Gain> gain = join(link, least);
        if (gain < least || (best && gain == least)) continue;
        best = link;
        least = *gain;
    }
    if (!best || join(*best, least) < least) return false;
    trial_.accept();
    return true;
}

void NeighbourhoodSearch::free_steps(const Neighbourhood& neighbourhood) {
    const std::span<const bt_step> steps = trial_.steps();
    repair_ = neighbourhood.repair;
    if (neighbourhood.pattern == Pattern::tail) {
        end_ = steps.size();
        from_ = end_ - neighbourhood.freed;
        is_free_.assign(neighbourhood.freed, true);
        return;
    }
    const std::size_t freed =
        std::min(neighbourhood.freed + random_.below(neighbourhood.freed), steps.size());
    const std::size_t spread =
        neighbourhood.pattern == Pattern::window
            ? 1
            : 2 + random_.below(std::min<std::size_t>(steps.size() / 8 + 1, 15));
    const std::size_t length =
        repair_ == Repair::any_order ? steps.size() : std::min(freed * spread, steps.size());
    // A stretch may hang over either end, so that the steps there are freed as often as the rest.
    const std::size_t start = random_.below(steps.size() - length + 1 + length / 2);
    from_ = std::min(start - std::min(start, length / 4), steps.size() - length);
    end_ = from_ + length;

    is_free_.assign(length, false);
    kept_.clear();
    freed_.clear();
    for (std::size_t at = 0; at < length; ++at) {
        is_free_[at] = random_.below(length - at) < freed - freed_.size();
        (is_free_[at] ? freed_ : kept_).push_back(steps[from_ + at].id);
    }
}

// The promising choices that the neighbourhood allows, or all of them if it allows none.
void NeighbourhoodSearch::list_options(const Node& node, std::size_t depth) {
    choices_ = &trial_.follower().choices(node.state);
    const Link& link = links_[node.link];
    const std::size_t reach =
        repair_ == Repair::replace ? 0 : std::min(not_kept, kept_.size() - link.next_kept);
    options_.clear();
    for (std::uint64_t position = 0; position < choices_->size(); ++position) {
        if (!model_.promising(node.state, (*choices_)[position])) continue;
        const std::uint64_t id = trial_.follower().id(node.state, (*choices_)[position], position);
        std::size_t rank = 0;
        while (rank < reach &&
               (kept_[link.next_kept + rank] != id || (link.taken_ahead >> rank & 1) != 0))
            ++rank;
        options_.push_back({{id, position}, rank == reach ? not_kept : rank});
    }
    trial_.add_work(2 + choices_->size() / 2);
    keep_allowed(depth);
}

void NeighbourhoodSearch::keep_allowed(std::size_t depth) {
    if (options_.empty() || depth >= end_) return;
    if (repair_ == Repair::any_order) {
        // A model that fixes an order would not offer the first kept choice after a later one.
        const auto first =
            std::ranges::find_if(options_, [](const Option& o) { return o.rank != not_kept; });
        if (first != options_.end()) options_.erase(first + 1, options_.end());
        return;
    }
    const std::size_t next = std::ranges::min(options_, {}, &Option::rank).rank;
    const auto is_barred = [&](const Option& option) {
        if (repair_ == Repair::replace)
            return !is_free_[depth - from_] && option.step.id != trial_.steps()[depth].id;
        return (next == not_kept || option.rank != next) &&
               std::ranges::find(freed_, option.step.id) == freed_.end();
    };
    if (!std::ranges::all_of(options_, is_barred)) std::erase_if(options_, is_barred);
    for (Option& option : options_) option.rank = option.rank == next ? next : not_kept;
}

// False when the job has stopped, or the memory budget is spent.
bool NeighbourhoodSearch::expand(const Node& node, std::size_t depth, ChildBuffer& children) {
    list_options(node, depth);
    for (const Option& option : options_) {
        if (lease_.available() == 0) return false;
        lease_.spend(1);
        // A bound is taken to look at the steps that are left.
        trial_.add_work(
            6 + (model_.has_guide() ? std::min<std::size_t>(trial_.steps().size() / 4, 32) : 0));
        Link link = links_[node.link];
        link.parent = node.link;
        link.step = option.step;
        if (option.rank != not_kept) link.taken_ahead |= std::uint64_t{1} << option.rank;
        for (; (link.taken_ahead & 1) != 0; link.taken_ahead >>= 1) ++link.next_kept;

        const void* choice = (*choices_)[option.step.position];
        auto child = host::sized<bt_node>();
        child.gain = model_.gain_after(node.state, choice, node.gain);
        child_.assign(node.state);
        child.state = child_.get();
        model_.apply(child_.get(), choice);
        if (model_.complete(child.state)) {
            if (const Gain gain = model_.final_gain(child.state, child.gain);
                gain > best_complete_gain_) {
                best_complete_gain_ = gain;
                best_complete_ = link;
            }
            continue;
        }
        child.ceiling = model_.ceiling(child.state, child.gain);
        if (child.ceiling <= best_complete_gain_) continue;
        child.guess = model_.has_bound() && model_.type().guide == nullptr
                          ? child.ceiling
                          : model_.guess(child.state, child.gain);
        names_.clear();
        child.key.size = model_.has_key() ? model_.append_key(child.state, names_) : 0;
        child.group.size = model_.has_dominance() ? model_.append_group(child.state, names_) : 0;
        child.key.data = names_.data();
        child.group.data = names_.data() + child.key.size;
        child.position = child_links_.size();
        child_links_.push_back(link);
        // Ties are broken by the parent's number, so that is random.
        if (!children.add(child, random_.next(), child.ceiling)) return false;
    }
    return true;
}

// The best first.
void NeighbourhoodSearch::select(const ChildBuffer& children, std::size_t width) {
    ranked_.clear();
    children.list_part(0, ranked_);
    drop_redundant(model_, ranked_);
    const std::size_t size = std::min(width, ranked_.size());
    std::ranges::partial_sort(
        ranked_, ranked_.begin() + static_cast<std::ptrdiff_t>(size), std::greater{},
        [](const Ranked& r) { return std::tie(r.child->guess, r.child->parent); });
    layer_.clear();
    for (const Ranked& ranked : std::span(ranked_).first(size)) {
        layer_.push_back({ranked.child->state, ranked.child->gain, links_.size()});
        links_.push_back(child_links_[ranked.child->position]);
    }
}

std::string NeighbourhoodSearch::name_of(const void* state) const {
    return model_.has_dominance() ? model_.group(state) : model_.has_key() ? model_.key(state) : "";
}

// The most hopeful few, and before them those like the state that the old tail starts from.
std::vector<std::size_t> NeighbourhoodSearch::links_worth_joining(const std::string& old_name,
                                                                  std::size_t few) {
    std::vector<std::size_t> alike;
    std::vector<std::size_t> others;
    for (const Node& node : layer_) {
        std::vector<std::size_t>& list = name_of(node.state) == old_name ? alike : others;
        if (list.size() < few) list.push_back(node.link);
    }
    alike.insert(alike.end(), others.begin(), others.end());
    return alike;
}

// Nothing if that gives no solution, or the current one.
std::optional<Gain> NeighbourhoodSearch::join(std::size_t link, Gain least) {
    std::vector<bt_step> stretch;
    for (; link != 0; link = links_[link].parent) stretch.push_back(links_[link].step);
    std::ranges::reverse(stretch);
    const std::span<const bt_step> old = trial_.steps().subspan(from_);
    if (std::ranges::mismatch(stretch, old, {}, &bt_step::id, &bt_step::id).in1 == stretch.end())
        return std::nullopt;
    if (trial_.begin(from_) == nullptr) return std::nullopt;

    // The tail is what is left of the old list: the rest of it, or the choices that were not taken.
    std::vector<bt_step>& wanted = trial_.wanted();
    std::size_t end = from_;
    for (std::size_t depth = from_; const bt_step& step : stretch) {
        const auto here = wanted.begin() + static_cast<std::ptrdiff_t>(depth++);
        const auto later = repair_ == Repair::replace
                               ? here
                               : std::ranges::find(here, wanted.end(), step.id, &bt_step::id);
        end = std::max(end, static_cast<std::size_t>(later - wanted.begin()) + 1);
        if (later == wanted.end()) {
            wanted.insert(here, step);
        } else {
            std::copy_backward(here, later, later + 1);
            *here = step;
        }
    }
    const std::optional<Gain> gain =
        trial_.finish(end, repair_ == Repair::replace ? Repair::replace : Repair::defer, least);
    return gain >= least && trial_.steps_changed() != 0 ? gain : std::nullopt;
}

}  // namespace bt::search
