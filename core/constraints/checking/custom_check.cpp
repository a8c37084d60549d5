#include "constraints/checking/custom_check.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "constraints/model/literal.hpp"

namespace bt::cp {
namespace {

// For each variable, some of its values in order.
using Values = std::map<std::uint32_t, std::vector<Value>>;

Value seen_through(Int x, Value value) { return x.offset + ((x.id & 1) != 0 ? -value : value); }

bool allows(const Fact& fact, Value value_of_variable) {
    const Value value = seen_through(fact.variable, value_of_variable);
    switch (fact.relation) {
        case Fact::Relation::at_least: return value >= fact.value;
        case Fact::Relation::at_most: return value <= fact.value;
        case Fact::Relation::equal: return value == fact.value;
        case Fact::Relation::not_equal: break;
    }
    return value != fact.value;
}

class TestedDomains final : public Domains {
public:
    TestedDomains(const CustomConstraint& constraint, std::span<const Range> domains,
                  Random& random)
        : constraint_(constraint),
          variables_(constraint.variables()),
          domains_(domains),
          random_(random) {}

    std::uint64_t cases = 0, work = 0;

    // A few values for each variable, all from one region so that the variables meet.
    void choose_domains() {
        const double centre = random_.below(3) == 0 ? 0 : random_.fraction();
        const std::uint64_t spread = 2ULL << random_.below(6);
        const std::uint64_t open_in_8 = 1 + random_.below(8);
        now_ = {{0, {0}}};
        for (const Int x : variables_) {
            std::vector<Value>& values = now_[x.id >> 1];
            const auto [least, most] = domains_[x.id >> 1];
            const Value near = std::clamp<Value>(0, least, most) +
                               static_cast<Value>(centre * static_cast<double>(std::min<Value>(
                                                               most - least, 10'000)));
            const std::uint64_t count = random_.below(8) < open_in_8 ? 2 + random_.below(4) : 1;
            for (std::uint64_t added = 0; added < count; ++added)
                values.push_back(value_near(x.id >> 1, near, spread));
            std::ranges::sort(values);
            values.erase(std::ranges::unique(values).begin(), values.end());
        }
        work += 100 * variables_.size() + 100;
    }

    Value min(Int x) const override {
        return seen_through(x, (x.id & 1) != 0 ? of(x).back() : of(x).front());
    }
    Value max(Int x) const override {
        return seen_through(x, (x.id & 1) != 0 ? of(x).front() : of(x).back());
    }
    bool contains(Int x, Value value) const override {
        return std::ranges::any_of(of(x), [&](Value own) { return seen_through(x, own) == value; });
    }

    bool conclude(Fact fact, const Reason& reason) override {
        ++cases;
        of(fact.variable);
        find_counterexample(now_, fact, "rules out");
        if (reason) test_reason(fact, *reason);
        std::vector<Value> left = of(fact.variable);
        std::erase_if(left, [&](Value value) { return !allows(fact, value); });
        has_failed_ |= left.empty();
        if (!left.empty()) now_[fact.variable.id >> 1] = left;
        return !left.empty();
    }

    void run() {
        has_failed_ = false;
        if (!constraint_.propagate(*this) && !has_failed_)
            find_counterexample(now_, at_least(0, 1), "returns false, and so rules out");
    }

private:
    [[noreturn]] void report(const std::string& fault) const {
        throw std::logic_error("constraint '" + constraint_.name() + "' " + fault);
    }

    const std::vector<Value>& of(Int x) const {
        const auto found = now_.find(x.id >> 1);
        if (found == now_.end()) report("uses a variable that is not among its variables()");
        return found->second;
    }

    Value value_near(std::uint32_t index, Value near, std::uint64_t spread) {
        const auto [least, most] = domains_[index];
        const auto reach = static_cast<Value>(spread);
        near = std::clamp(near, least, most);
        const Value first = std::max(least, near - reach);
        const auto width = static_cast<std::uint64_t>(std::min(most, near + reach) - first) + 1;
        return first + static_cast<Value>(random_.below(width));
    }

    // The reason must force the fact whatever else the variables are, so they get more values.
    void test_reason(const Fact& fact, const std::vector<Fact>& reason) {
        Values wider = now_;
        for (auto& [index, values] : wider) {
            for (const std::uint64_t spread : {1U, 2U, 4U, 16U, 1000U})
                values.push_back(value_near(index, values[random_.below(values.size())], spread));
            std::ranges::sort(values);
            values.erase(std::ranges::unique(values).begin(), values.end());
        }
        for (const Fact& premise : reason) {
            const auto is_ruled_out = [&](Value value) { return !allows(premise, value); };
            if (std::ranges::any_of(of(premise.variable), is_ruled_out))
                report("gives a reason that is not true");
            std::erase_if(wider[premise.variable.id >> 1], is_ruled_out);
        }
        find_counterexample(wider, fact, "gives a reason that is too weak: it rules out");
    }

    // Among all the assignments that break the fact if they are few, and else among some.
    void find_counterexample(Values values, const Fact& fact, const char* fault) {
        constexpr std::uint64_t most = 2000;
        std::erase_if(values[fact.variable.id >> 1],
                      [&](Value value) { return allows(fact, value); });
        std::uint64_t count = 1;
        for (const auto& [index, its] : values) count = std::min(count * its.size(), most + 1);
        std::map<std::uint32_t, Value> chosen;
        std::vector<Value> assignment;
        for (std::uint64_t number = 0; number < std::min(count, most); ++number) {
            std::uint64_t rest = number;
            for (const auto& [index, its] : values) {
                chosen[index] = its[count > most ? random_.below(its.size()) : rest % its.size()];
                rest /= its.size();
            }
            assignment.clear();
            for (const Int x : variables_) assignment.push_back(seen_through(x, chosen[x.id >> 1]));
            work += 20 * assignment.size() + 10;
            if (!constraint_.holds(assignment)) continue;
            std::string text;
            for (const Value value : assignment)
                text += (text.empty() ? "" : ", ") + std::to_string(value);
            report(fault + (" the values [" + text + "], for which it holds"));
        }
    }

    const CustomConstraint& constraint_;
    Ints variables_;
    std::span<const Range> domains_;
    Random& random_;
    Values now_;
    bool has_failed_ = false;
};

}  // namespace

std::uint64_t check_custom(const CustomConstraint& constraint, std::span<const Range> domains,
                           Random& random, std::uint64_t work) {
    TestedDomains tested(constraint, domains, random);
    do {
        tested.choose_domains();
        tested.run();
    } while (tested.work < work);
    return tested.cases;
}

}  // namespace bt::cp
