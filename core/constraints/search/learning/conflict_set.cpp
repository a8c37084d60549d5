#include "constraints/search/learning/conflict_set.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "constraints/model/wording.hpp"

namespace bt::cp {
namespace {

using Verdict = RuleTester::Verdict;

std::vector<Rule> without_rules(std::span<const Rule> rules, std::span<const Rule> left_out) {
    std::vector<Rule> rest;
    std::ranges::set_difference(rules, left_out, std::back_inserter(rest));
    return rest;
}

// Deletion: a rule is needed if the others can hold without it. Each core drops many rules at once.
// Where cores are poor, it tries to do without twice as many after each success.
class Deletion {
public:
    Deletion(ConflictSet::Part& conflict, RuleTester& tester)
        : conflict_(conflict), tester_(tester) {}

    // A question that is hard may be easy once others have made the conflict smaller, so each
    // round leaves the hard ones to the next. The work allowed grows with each, up to a point.
    void run(std::uint64_t most_work) {
        constexpr std::uint64_t least_for_a_test = 3'000'000;
        std::uint64_t work = least_for_a_test + tester_.work_to_compile();
        open_ = conflict_.rules;
        // The whole is known to conflict. Its core is worth waiting for, and sets the scale.
        while (test_without({}, work) == Verdict::needs_work && tester_.work() < most_work)
            work *= 2;
        while (!open_.empty()) {
            const std::uint64_t most_in_round = 4 * work;
            for (std::size_t count = 1; !open_.empty();) {
                if (tester_.work() >= most_work) return;
                count = std::min(count, open_.size());
                const Verdict verdict = test_without(std::span(open_).last(count), work);
                if (verdict == Verdict::needs_work) work = std::min(2 * work, most_in_round);
                if (verdict != Verdict::conflict && count == 1) set_aside_last(verdict);
                count = verdict == Verdict::conflict ? 2 * count : (count + 1) / 2;
            }
            std::ranges::sort(hard_);
            std::swap(open_, hard_);
        }
        conflict_.is_minimal = doubtful_.empty();
    }

private:
    Verdict test_without(std::span<const Rule> left_out, std::uint64_t work) {
        std::vector<Rule> rules = without_rules(conflict_.rules, left_out);
        const Verdict verdict = tester_.test(rules, work);
        if (verdict != Verdict::conflict) return verdict;
        const std::vector<Rule> spare = without_rules(conflict_.rules, rules);
        conflict_.rules = std::move(rules);
        for (const Rule rule : spare) tester_.discard(rule);
        for (std::vector<Rule>* list : {&open_, &hard_, &doubtful_})
            std::erase_if(*list,
                          [&](Rule rule) { return std::ranges::binary_search(spare, rule); });
        return verdict;
    }

    void set_aside_last(Verdict verdict) {
        if (verdict == Verdict::needs_work) hard_.push_back(open_.back());
        if (verdict == Verdict::unprovable) doubtful_.push_back(open_.back());
        open_.pop_back();
    }

    ConflictSet::Part& conflict_;
    RuleTester& tester_;
    // The rules of the conflict that are not known to be needed.
    std::vector<Rule> open_, hard_, doubtful_;
};

// Returns the work that it did.
std::uint64_t shrink_part(ConflictSet::Part& part, const ConflictSet::Part& given,
                          const Description& description, MemoryAccount& memory,
                          std::uint64_t most_work) {
    if (part.is_minimal) return 0;
    RuleTester tester(description, given.rules, part.rules, memory);
    Deletion(part, tester).run(most_work);
    return tester.work();
}

std::string label_in_words(const Description& description, std::uint32_t label) {
    const auto first = std::ranges::find_if(description.notes, [&](const StatementNote& note) {
        return note.label == label && !note.is_declaration;
    });
    return statement_name(description, static_cast<std::size_t>(first - description.notes.begin()));
}

// Empty unless it is a variable that the model shows, or the negation of one.
std::string meaning_of(const Description& description, Bool assumption) {
    const auto is_its = [&](View x) { return x.var >> 1 == assumption.id >> 1; };
    if (assumption.id < 2 || assumption.offset != (assumption.id & 1) ||
        std::ranges::none_of(description.shown, is_its))
        return {};
    return ((assumption.id & 1) != 0 ? " (not " : " (") +
           variable_name(description, assumption.id >> 1) + ')';
}

}  // namespace

void ConflictSet::list_rules(const Description& description) {
    if (std::exchange(is_listed_, true)) return;
    for (std::uint32_t place = 0; place < description.assumptions.size(); ++place)
        named_.rules.push_back({Rule::Kind::assumption, place});
    for (Source source = 0; source < description.statements.size(); ++source) {
        if (const std::optional<Rule> rule = rule_of(description, source))
            (rule->kind == Rule::Kind::label ? named_ : unlabelled_).rules.push_back(*rule);
    }
    std::ranges::sort(named_.rules);
    named_.rules.erase(std::ranges::unique(named_.rules).begin(), named_.rules.end());
    for (Part* part : {&named_, &unlabelled_}) part->is_minimal = part->rules.empty();
}

// What has a name comes first, since that is what its author can act on. Beside such a conflict the
// other statements are a detail, which gets about as much work again.
void ConflictSet::shrink(const Description& description, MemoryAccount& memory) {
    constexpr std::uint64_t most_work = 20'000'000'000;  // about a minute
    constexpr std::uint64_t least_for_details = 100'000'000;
    list_rules(description);
    const std::uint64_t work = shrink_part(named_, unlabelled_, description, memory, most_work);
    shrink_part(unlabelled_, named_, description, memory,
                named_.rules.empty() ? most_work : std::max(work, least_for_details));
}

std::vector<ConflictSet::NamedRule> ConflictSet::named_rules(const Description& description) {
    list_rules(description);
    std::vector<NamedRule> rules;
    rules.reserve(named_.rules.size() + unlabelled_.rules.size());
    for (const auto [kind, number] : named_.rules)
        rules.push_back({kind, number,
                         kind == Rule::Kind::label ? description.labels[number]
                                                   : "assumption " + std::to_string(number + 1)});
    std::size_t constraints = 0;
    for (Source counted = 0; const auto [kind, source] : unlabelled_.rules) {
        while (counted <= source)
            constraints += description.notes[counted++].is_declaration ? 0U : 1U;
        rules.push_back({kind, source, unlabelled_name(description, source, constraints)});
    }
    return rules;
}

std::string ConflictSet::text(const Description& description) {
    constexpr std::size_t most_named = 200;
    const std::vector<NamedRule> rules = named_rules(description);
    const bool is_whole = description.explains_infeasibility;
    if (rules.empty())
        return is_whole ? "the domains and definitions of the variables cannot all hold"
                        : "there is no solution even without the assumptions";
    std::string names;
    for (const auto& [kind, number, name] :
         std::span(rules).first(std::min(rules.size(), most_named))) {
        names += names.empty() ? "" : "; ";
        names += kind == Rule::Kind::label ? label_in_words(description, number)
                 : kind == Rule::Kind::assumption
                     ? name + meaning_of(description, description.assumptions[number])
                     : name;
    }
    const char* within = is_whole ? " within the domains of the variables" : "";
    if (rules.size() == 1) return names + " cannot hold" + within;
    return "these " + std::to_string(rules.size()) + (is_whole ? " constraints" : " assumptions") +
           " cannot all hold" + within +
           (named_.is_minimal && unlabelled_.is_minimal ? ": " : ", and perhaps fewer would do: ") +
           names + (rules.size() > most_named ? "; and more" : "");
}

}  // namespace bt::cp
