#include "constraints/model/interval_inference.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <map>

namespace bt::cp {
namespace {

constexpr Wide endless = IntervalInference::infinity;

// A product that is too large stands for an infinite one.
Wide saturated_product(Wide x, Wide y) {
    Wide product = 0;
    if (!__builtin_mul_overflow(x, y, &product) && magnitude(product) < endless &&
        (product == 0 || (magnitude(x) < endless && magnitude(y) < endless)))
        return product;
    return (x < 0) != (y < 0) ? -endless : endless;
}

}  // namespace

bool IntervalInference::understands(const Statement& statement) {
    using enum Constraint::Kind;
    const Constraint::Kind kind = statement.kind;
    return statement.is_unconditional() &&
           (kind == at_most || kind == equal || kind == member ||
            (kind >= element && kind != all_different && kind != no_overlap && kind != custom));
}

IntervalInference::IntervalInference(const Description& description,
                                     std::span<const std::uint32_t> statements)
    : description_(description),
      statements_(statements),
      rises_(2 * description.domains.size()),
      is_waiting_(statements.size(), true) {
    for (const auto& [least, most] : description.domains) {
        bounds_.push_back(least);
        bounds_.push_back(-most);
    }
    Lists<std::uint32_t>::Entries uses;
    for (std::uint32_t place = 0; place < statements.size(); ++place) {
        waiting_.push_back(place);
        for (const View x : description.terms_of(description.statements[statements[place]])) {
            if (!is_finite(description.domains[x.var >> 1])) uses.emplace_back(x.var >> 1, place);
        }
    }
    uses_ = {description.domains.size(), uses};
}

Wide IntervalInference::min(View x) const {
    return bounds_[x.var] < -largest_value ? -infinity : Wide{bounds_[x.var]} + x.offset;
}

void IntervalInference::raise(View x, Wide least) {
    constexpr std::uint8_t most_rises = 8;  // a cycle of inequalities could go on for ever
    if (least <= -infinity / 2) return;
    least -= x.offset;
    Value& bound = bounds_[x.var];
    const Value opposite = bounds_[x.var ^ 1];
    if (least <= bound && (bound != -unbounded || least == bound)) return;
    if (opposite >= -largest_value && least > -opposite) {
        is_contradictory_ = true;
        least = -opposite;
    }
    const Value old_bound = bound;
    bound = std::min(clamped(least), largest_value);
    if (bound < -largest_value) bound = std::max(bound, old_bound);
    if (bound == old_bound || (old_bound >= -largest_value && rises_[x.var] >= most_rises)) return;
    ++rises_[x.var];
    for (const std::uint32_t place : uses_[x.var >> 1]) {
        if (!is_waiting_[place]) waiting_.push_back(place);
        is_waiting_[place] = true;
    }
}

void IntervalInference::narrow(View x, Wide least, Wide most) {
    raise(x, least);
    raise(-x, -most);
}

void IntervalInference::run() {
    for (std::size_t steps = 1; !waiting_.empty(); ++steps) {
        if (steps % 4096 == 0) throw_if_stopped();
        const std::uint32_t place = waiting_.front();
        waiting_.pop_front();
        is_waiting_[place] = false;
        infer(description_.statements[statements_[place]]);
    }
}

void IntervalInference::infer(const Statement& statement) {
    using enum Constraint::Kind;
    const std::span<const View> terms = description_.terms_of(statement);
    const std::span<const Value> numbers = description_.numbers_of(statement);
    if (statement.kind == at_most || statement.kind == equal) {
        infer_at_most(terms, numbers, 1);
        if (statement.kind == equal) infer_at_most(terms, numbers, -1);
    } else if (statement.kind == member) {
        if (numbers.empty()) return narrow(constant(0), 1, 0);
        narrow(terms[0], numbers.front() < -largest_value ? -infinity : Wide{numbers.front()},
               numbers.back() > largest_value ? infinity : Wide{numbers.back()});
    } else if (statement.kind == element) {
        const std::span<const View> array = terms.subspan(2);
        narrow(terms[1], 0, Wide{std::ssize(array)} - 1);
        Wide least = infinity;
        Wide most = -infinity;
        for (const View item : array) {
            least = std::min(least, min(item));
            most = std::max(most, max(item));
        }
        narrow(terms[0], least, most);
    } else if (statement.kind == maximum) {
        Wide most = -infinity;
        for (const View item : terms.subspan(1)) {
            raise(terms[0], min(item));
            raise(-item, -max(terms[0]));
            most = std::max(most, max(item));
        }
        raise(-terms[0], -most);
        if (terms.size() == 3 && terms[1] == -terms[2]) raise(terms[0], 0);
    } else if (statement.kind <= power) {
        infer_function(statement.kind, terms[0], terms[1], terms[2]);
    } else {
        infer_global(statement.kind, terms, numbers);
    }
}

void IntervalInference::infer_global(Constraint::Kind kind, std::span<const View> terms,
                                     std::span<const Value> numbers) {
    using enum Constraint::Kind;
    const auto narrow_all = [&](std::span<const View> views, Wide least, Wide most) {
        for (const View x : views) narrow(x, least, most);
    };
    const Wide size = std::ssize(terms);
    if (kind == table) {
        for (std::size_t column = 0; column < terms.size(); ++column) {
            Wide least = infinity;
            Wide most = -infinity;
            for (std::size_t cell = column; cell + 1 < numbers.size(); cell += terms.size()) {
                least = std::min<Wide>(least, numbers[cell]);
                most = std::max<Wide>(most, numbers[cell]);
            }
            narrow(terms[column], least, most);
        }
    } else if (kind == regular) {
        narrow_all(terms, 0, Wide{numbers[1]} - 1);
    } else if (kind == circuit || kind == inverse) {
        narrow_all(terms, 0, (kind == circuit ? size : size / 2) - 1);
    } else if (kind == cardinality) {
        const std::span<const View> counts = terms.last(numbers.size());
        const std::span<const View> counted = terms.first(terms.size() - counts.size());
        narrow_all(counts, 0, std::ssize(counted));
        std::map<Value, Wide> least_counts;
        for (std::size_t index = 0; index < counts.size(); ++index)
            least_counts[numbers[index]] = min(counts[index]);
        Wide total = 0;
        for (const auto& [value, count] : least_counts) total += count;
        if (!counts.empty() && total >= std::ssize(counted))
            narrow_all(counted, least_counts.begin()->first, least_counts.rbegin()->first);
    } else if (kind == bin_packing) {
        Wide least = 0;
        Wide most = 0;
        for (const Value weight : numbers) (weight < 0 ? least : most) += weight;
        narrow_all(terms.first(numbers.size()), 0, size - std::ssize(numbers) - 1);
        narrow_all(terms.subspan(numbers.size()), least, most);
    } else if (kind == disjunctive) {
        narrow_all(terms.subspan(terms.size() / 2), 0, infinity);
    } else if (kind == cumulative && size > 1) {
        const std::size_t tasks = terms.size() / 3;
        narrow_all(terms.subspan(tasks), 0, infinity);
        for (std::size_t task = 0; task < tasks; ++task) {
            if (min(terms[tasks + task]) > 0) raise(-terms[2 * tasks + task], -max(terms.back()));
        }
    } else if (kind == lex && numbers[0] != 0 && numbers[0] != size) {
        const View other = terms[static_cast<std::size_t>(numbers[0])];
        raise(other, min(terms[0]));
        raise(-terms[0], -max(other));
    }
}

void IntervalInference::infer_at_most(std::span<const View> terms, std::span<const Value> numbers,
                                      int sign) {
    const auto signed_term = [&](std::size_t index) {
        return (numbers[index] < 0) == (sign < 0) ? terms[index] : -terms[index];
    };
    const auto least_of = [&](std::size_t index) {
        return saturated_product(magnitude(Wide{numbers[index]}), min(signed_term(index)));
    };
    Wide slack = sign * Wide{numbers.back()};
    std::size_t endless_terms = 0;
    for (std::size_t index = 0; index < terms.size(); ++index) {
        const Wide least = least_of(index);
        if (least == -infinity) {
            ++endless_terms;
        } else {
            slack -= least;
        }
    }
    if (endless_terms > 1) return;
    // Bounds are gathered first, since a variable may be in several terms.
    std::vector<std::pair<View, Wide>> found;
    for (std::size_t index = 0; index < terms.size(); ++index) {
        const Wide least = least_of(index);
        if (numbers[index] == 0 || (endless_terms == 1) != (least == -infinity)) continue;
        const Wide room = slack + (least == -infinity ? 0 : least);
        found.emplace_back(-signed_term(index),
                           -floor_quotient(room, magnitude(Wide{numbers[index]})));
    }
    for (const auto& [x, least] : found) raise(x, least);
}

void IntervalInference::infer_function(Constraint::Kind kind, View result, View x, View y) {
    if (kind == Constraint::Kind::product) {
        const auto [least, most] =
            std::minmax({saturated_product(min(x), min(y)), saturated_product(min(x), max(y)),
                         saturated_product(max(x), min(y)), saturated_product(max(x), max(y))});
        narrow(result, x == y ? std::max<Wide>(least, 0) : least, most);
        const bool is_never_zero = min(result) > 0 || max(result) < 0;
        for (const auto& [factor, other] : {std::pair(x, y), {y, x}}) {
            if (is_never_zero || x == y || min(other) > 0 || max(other) < 0)
                narrow(factor, -size(result), size(result));
        }
    } else if (kind == Constraint::Kind::quotient) {
        narrow(result, min(x) >= 0 && min(y) >= 0 ? 0 : -size(x), size(x));
    } else if (kind == Constraint::Kind::remainder) {
        const Wide most = std::min(size(x), size(y));
        narrow(result, min(x) >= 0 ? 0 : -most, max(x) <= 0 ? 0 : most);
    } else {
        Wide most = 1;
        for (Wide exponent = 0; exponent < max(y) && size(x) > 1 && most < infinity; ++exponent)
            most = saturated_product(most, size(x));
        // Of bounded operands, it is known to be large, and not merely unknown.
        if (size(x) < infinity / 2 && max(y) < infinity / 2) most = std::min(most, infinity / 4);
        narrow(result, min(x) >= 0 ? 0 : -most, most);
    }
}

}  // namespace bt::cp
