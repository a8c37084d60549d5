#include "host/model/learner.hpp"

#include <vector>

namespace bt::host {

Learner::Learner(const Model& model, const bt_learner_setup& setup) : kernel_(model.constraints()) {
    construct_in_plugin([&] { learner_ = kernel_.create(model.self(), &setup); },
                        [&] { release(kernel_.destroy, learner_); });
}

DiveEvent Learner::run(bt_learning& learning, bt_tally& tally) {
    return static_cast<DiveEvent>(call_plugin(kernel_.run, learner_, &learning, &tally));
}

Path Learner::path() {
    const bt_work_sink keep = [](void* into, const bt_work* work) {
        called_back(
            [&] { static_cast<Path*>(into)->assign(work->path, work->path + work->depth); });
    };
    Path path;
    call_plugin(kernel_.path, learner_, keep, &path);
    return path;
}

void Learner::guide(const Path& path) {
    call_plugin(kernel_.guide, learner_, path.data(), path.size());
}

std::size_t Learner::hint(std::span<const NamedValues> values) {
    std::vector<bt_variable> variables;
    variables.reserve(values.size());
    for (const NamedValues& each : values) {
        variables.push_back({sizeof(bt_variable), each.name.c_str(), each.values.data(),
                             each.values.size(), each.lengths.data(), each.lengths.size(),
                             each.is_boolean});
    }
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
