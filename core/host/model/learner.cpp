#include "host/model/learner.hpp"

#include <vector>

#include "host/model/assignment.hpp"

namespace bt::host {

Learner::Learner(const Model& model, const bt_learner_setup& setup) : kernel_(model.constraints()) {
    construct_in_plugin([&] { learner_ = kernel_.create(model.self(), &setup); },
                        [&] { release(kernel_.destroy, learner_); });
}

DiveEvent Learner::run(bt_learning& learning, bt_tally& tally) {
    return static_cast<DiveEvent>(call_plugin(kernel_.run, learner_, &learning, &tally));
}

Path Learner::solution() {
    Path words;
    call_plugin(kernel_.solution, learner_, keep_words, &words);
    return words;
}

void Learner::guide(const Path& solution) {
    call_plugin(kernel_.guide, learner_, solution.data(), solution.size());
}

std::size_t Learner::hint(std::span<const NamedValues> values) {
    const std::vector<bt_variable> variables = variables_of(values);
    return call_plugin(kernel_.hint, learner_, variables.data(), variables.size());
}

std::string Learner::share(bool all) {
    std::string bytes;
    const bt_text out = text_into(bytes);
    call_plugin(kernel_.share, learner_, all, &out);
    return bytes;
}

void Learner::hear(std::string_view knowledge) {
    call_plugin(kernel_.hear, learner_, bt_bytes{knowledge.data(), knowledge.size()});
}

}  // namespace bt::host
