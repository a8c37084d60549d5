// A model on its way through presolve, with the way back from its solutions to those of the model
// as it was stated.
#pragma once

#include <functional>
#include <vector>

#include "constraints/model/formulation.hpp"

namespace bt::cp {

// A rule may change the statements and narrow the domains directly. Each domain stays finite and
// has a value; to say that there is no solution, a rule calls `refute`.
class PresolvedModel : public Formulation {
public:
    // Turns a solution of the model after a rule into one of the model before it.
    using PostsolveStep = std::function<void(Assignment&)>;

    explicit PresolvedModel(Formulation stated);

    void refute(Source source = no_source) {
        statements.push_front({AnyOrAll{{}, true}, {}, source});
    }
    // Replaces each variable by a view of the new ones, which have these domains.
    void substitute(std::vector<View> views, std::vector<Range> new_domains);
    // No statement has the variable any more. It gets its least value, until a step of postsolve
    // gives it another.
    void take_out(Var var);
    void add_postsolve_step(PostsolveStep step) { postsolve_stack_.push_back(std::move(step)); }

    // What each stated variable has become. One that was taken out is a constant of no meaning.
    const std::vector<View>& images() const { return images_; }
    View image_of(View stated) const { return substituted(stated, images_); }
    Assignment postsolve(Assignment solution) const;

private:
    std::vector<View> images_;
    std::vector<PostsolveStep> postsolve_stack_;
};

}  // namespace bt::cp
