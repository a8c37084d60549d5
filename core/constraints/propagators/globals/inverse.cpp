// f[i] is j exactly when g[j] is i, counting from 0. The terms are f and then g, and the number is
// the length of f. One Boolean stands for both of those facts.
#include "constraints/propagators/globals/all_different.hpp"
#include "constraints/propagators/kinds.hpp"

namespace bt::cp {

void post_inverse(Builder& builder, const Posting& posting) {
    const std::span<const View> f = posting.terms.first(as_index(posting.numbers[0]));
    const std::span<const View> g = posting.terms.subspan(f.size());
    if (f.size() != g.size()) throw Contradiction{};
    for (const View x : posting.terms) builder.require_between(x, 0, std::ssize(f) - 1);
    for (std::size_t i = 0; i < f.size(); ++i) {
        for (std::size_t j = 0; j < g.size(); ++j)
            builder.define_equality(g[j], as_value(i), builder.equals(f[i], as_value(j)));
    }
    post_hall_sets(builder, f, posting.by_values);
}

}  // namespace bt::cp
