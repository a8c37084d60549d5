#include "host/model/model_search.hpp"

#include <vector>

#include "host/model/assignment.hpp"

namespace bt::host {

ModelSearch::ModelSearch(const Model& model, const bt_search_kernel& kernel,
                         const bt_search_setup& setup)
    : kernel_(kernel) {
    construct_in_plugin([&] { search_ = kernel_.create(model.self(), &setup); },
                        [&] { release(kernel_.destroy, search_); });
}

DiveEvent ModelSearch::run(bt_slice& slice, bt_tally& tally) {
    return static_cast<DiveEvent>(call_plugin(kernel_.run, search_, &slice, &tally));
}

Path ModelSearch::solution() {
    Path words;
    call_plugin(kernel_.solution, search_, keep_words, &words);
    return words;
}

void ModelSearch::guide(const Path& solution) {
    call_plugin(kernel_.guide, search_, solution.data(), solution.size());
}

std::size_t ModelSearch::hint(std::span<const NamedValues> values) {
    const std::vector<bt_variable> variables = variables_of(values);
    return call_plugin(kernel_.hint, search_, variables.data(), variables.size());
}

std::string ModelSearch::share(bool all) {
    std::string bytes;
    const bt_text out = text_into(bytes);
    call_plugin(kernel_.share, search_, all, &out);
    return bytes;
}

void ModelSearch::hear(std::string_view clauses) {
    call_plugin(kernel_.hear, search_, bt_bytes{clauses.data(), clauses.size()});
}

}  // namespace bt::host
