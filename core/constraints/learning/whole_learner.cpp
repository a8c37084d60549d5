#include "constraints/learning/whole_learner.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "constraints/learning/restart_schedule.hpp"
#include "constraints/model/numbering.hpp"

namespace bt::cp {

WholeLearner::WholeLearner(const PlainFace& face, const bt_learner_setup& setup,
                           std::span<const std::vector<VariableValue>> known_solutions)
    : Learner(face, setup),
      // Which solution comes first depends on the order, but the best value does not.
      follows_branching_(face.model().description().follows_branching &&
                         (setup.stream == 0 || !setup.optimises)),
      hinted_{{Style::Order::hints}, {Restarts::Growth::constant, 1000}, 0} {
    if (!known_solutions.empty() && !face.lists_solutions())
        search_.audit_with(&audit_.emplace(face.model(), known_solutions));
    make_arms();
    WholeLearner::hint(face.model().description().hints);
}

void WholeLearner::make_arms() {
    using enum Style::Order;
    using Values = Style::Values;
    if (follows_branching_) {
        arms_.push_back({{model}, face_.model().description().restarts, 1});
        return;
    }
    const std::uint64_t stream = setup_.stream;
    const bool has_own_search = !face_.model().description().phases.empty();
    const auto luby_of = [](double conflicts) {
        return Restarts{Restarts::Growth::luby, static_cast<std::uint64_t>(conflicts)};
    };
    // The shares and the lengths of runs were measured on MiniZinc Challenge models, at 10 s each.
    // Every other stream leans the other way, and later ones also forget faster or more slowly.
    const bool is_odd = stream % 2 != 0;
    const double decay = stream < 2 ? 0.95 : 1 - 0.15 * std::pow(0.1, search_.random().fraction());
    const double unit = is_odd ? 30 : 100;
    arms_.push_back({{model, Values::model, always, decay},
                     luby_of(100),
                     (has_own_search ? 0.3 : 0.1) * (is_odd ? 0.3 : 1)});
    arms_.push_back(
        {{activity, Values::saved, always, decay}, luby_of(unit), 0.3 * (is_odd ? 2 : 1)});
    if (!gain_ || !setup_.optimises) return;
    arms_.push_back({{activity, Values::best, always, decay}, luby_of(unit), 0.4});
    arms_.push_back({{activity, Values::saved, always, decay},
                     {Restarts::Growth::constant, 300},
                     0.08,
                     Arm::Aim::bound});
}

void WholeLearner::hint(const std::vector<VariableValue>& hints) {
    if (hints.empty() || search_.is_refuted()) return;
    std::vector<VariableValue> resolved_hints;
    resolved_hints.reserve(hints.size());
    for (const auto& [x, value] : hints)
        resolved_hints.push_back({face_.model().resolve(x), value});
    search_.set_hints(std::move(resolved_hints));
    hinted_.share = 1;
    run_.reset();
}

Learner::Event WholeLearner::search(const Effort& limit, Gain& ceiling) {
    while (true) {
        if (run_ && level() > root_level_) end_run(Event::paused);
        if (!run_) {
            update_root(ceiling);
            if (search_.is_refuted()) return Event::refuted;
            begin_run();
        }
        const Event event =
            search_.run(run_->style, {limit.work, limit.nodes, run_->last_conflict});
        if (event == Event::refuted) return event;
        if (gain_)
            ceiling =
                std::min(ceiling, gain_->offset - search_.engine().root_bound(gain_->var ^ 1));
        if (event != Event::paused || search_.effort().conflicts >= run_->last_conflict)
            end_run(event);
        if (event == Event::solution && face_.lists_solutions() && setup_.optimises)
            block_solution();
        if (event == Event::solution) return event;
        if (is_out_of(limit)) return Event::paused;
    }
}

void WholeLearner::update_root(Gain ceiling) {
    if (search_.is_refuted()) return;
    search_.restart();
    root_level_ = level();
    search_.require(beating(root_level_));
    if (gain_ && ceiling != unlimited && !audit_) search_.require(~beating(ceiling));
    if (!blocking_.empty()) search_.add_clause(std::exchange(blocking_, {}), 0);
    for (Lesson& lesson : std::exchange(inbox_, {}))
        search_.add_clause(std::move(lesson.clause), lesson.glue);
    // An easy model is solved sooner without it.
    if (!has_relaxation_ && search_.effort().conflicts >= 20 && setup_.stream % 4 != 1) {
        has_relaxation_ = true;
        search_.use_relaxation();
    }
}

// Styles whose clauses span fewer levels are making more progress, and get more of the work.
double WholeLearner::weight_of(const Arm& arm) const {
    double least = arm.glue;
    for (const Arm& other : arms_) {
        if (other.aim == Arm::Aim::next_solution && other.glue != 0)
            least = std::min(least, other.glue);
    }
    if (arm.glue == 0 || arm.aim == Arm::Aim::bound) return arm.share;
    return arm.share * std::max(0.2, std::pow(least / arm.glue, 2));
}

void WholeLearner::begin_run() {
    Arm* arm = &hinted_;
    if (hinted_.share == 0) arm = &*std::ranges::min_element(arms_, {}, &Arm::due);
    const Effort now = search_.effort();
    run_ = {arm, arm->style, now, search_.glue_so_far(),
            now.conflicts + length_of_run(arm->restarts, arm->runs)};
    if (arm == &hinted_ || search_.is_refuted()) return;
    run_->style.assumption = aim_of(*arm);
    if (stride_ != 0 || (!has_relaxation_ && now.conflicts < 20))
        run_->last_conflict = std::min(run_->last_conflict, now.conflicts + 50);
}

Literal WholeLearner::aim_of(const Arm& arm) const {
    if (!gain_ || root_level_ == no_gain || face_.lists_solutions()) return always;
    const Value least = search_.engine().min(*gain_);
    const Value gap = search_.engine().max(*gain_) - least;
    if (stride_ != 0) return *gain_ >= least + std::min(stride_, gap / 2);
    if (arm.aim == Arm::Aim::next_solution) return always;
    return *gain_ >=
           least + gap - std::min(gap, static_cast<Value>(reach_ * static_cast<double>(gap)));
}

void WholeLearner::end_run(Event event) {
    Arm& arm = *run_->arm;
    const Effort now = search_.effort();
    const std::uint64_t conflicts = now.conflicts - run_->start.conflicts;
    const bool ran_out = now.conflicts >= run_->last_conflict;
    arm.runs += ran_out ? 1 : 0;
    if (const std::uint64_t clauses = now.clauses - run_->start.clauses) {
        const double glue = static_cast<double>(search_.glue_so_far() - run_->glue_before) /
                            static_cast<double>(clauses);
        const double rate = static_cast<double>(clauses) / static_cast<double>(clauses + 1000);
        arm.glue = arm.glue == 0 ? glue : arm.glue + rate * (glue - arm.glue);
    }
    if (&arm == &hinted_) {
        hinted_.share = 0;
    } else {
        arm.due += static_cast<double>(now.work - run_->start.work) / weight_of(arm);
    }
    if (arm.aim == Arm::Aim::bound && stride_ == 0)
        reach_ = std::clamp(event == Event::paused ? reach_ / 2 : reach_ * 2, 1e-4, 0.5);
    // While solutions come at once, each should be better by twice as much as the last.
    if (event == Event::solution && conflicts < 30 && !follows_branching_) {
        stride_ = std::min(2 * stride_ + 1, largest_value);
    } else if (event != Event::paused || ran_out) {
        stride_ /= 8;
    }
    run_.reset();
}

void WholeLearner::block_solution() {
    const Engine& engine = search_.engine();
    blocking_.assign(1, never);
    for (const Phase& phase : face_.branching().phases()) {
        for (const View x : phase.variables) {
            blocking_.push_back(x >= engine.min(x) + 1);
            blocking_.push_back(x <= engine.min(x) - 1);
        }
    }
}

std::string WholeLearner::share(bool all) {
    constexpr std::size_t most_literals = 200'000;
    constexpr std::size_t most_glue = 8;
    if (search_.is_refuted() || !blocking_.empty()) return {};
    Engine& engine = search_.engine();
    const Network& network = engine.network();
    if (!signature_) signature_ = signature_of(network);
    if (shared_bounds_.empty())
        shared_bounds_.assign(network.initial.begin(),
                              network.initial.begin() + 2 * Value{network.variables});
    Knowledge knowledge{root_level_, {}};
    for (Var var = 0; var < shared_bounds_.size(); ++var) {
        const Value bound = engine.root_bound(var);
        if (bound > (all ? network.initial[var] : std::exchange(shared_bounds_[var], bound)))
            knowledge.lessons.push_back({{{var, bound}}, 0, 1});
    }
    if (all) {
        for (std::vector<Literal>& clause : engine.clauses().best(most_glue, most_literals))
            knowledge.lessons.push_back({std::move(clause), 0, 3});
    } else {
        std::ranges::move(outbox_, std::back_inserter(knowledge.lessons));
        outbox_.clear();
        search_.export_to(&outbox_);
    }
    return knowledge.lessons.empty() ? std::string() : write_knowledge(knowledge, *signature_);
}

void WholeLearner::hear(std::string_view bytes) {
    constexpr std::size_t most_waiting = 100'000;
    if (search_.is_refuted() || inbox_.size() > most_waiting) return;
    const Network& network = search_.engine().network();
    if (!signature_) signature_ = signature_of(network);
    std::optional<Knowledge> knowledge = read_knowledge(bytes, network, *signature_);
    if (knowledge && knowledge->level <= level())
        std::ranges::move(knowledge->lessons, std::back_inserter(inbox_));
}

}  // namespace bt::cp
