#include "host/model/assignment.hpp"

namespace bt::host {

void keep_words(void* path, const std::uint64_t* words, std::size_t count) {
    called_back([&] { static_cast<Path*>(path)->assign(words, words + count); });
}

std::vector<bt_variable> variables_of(std::span<const NamedValues> values) {
    std::vector<bt_variable> variables;
    variables.reserve(values.size());
    for (const NamedValues& each : values) {
        variables.push_back({sizeof(bt_variable), each.name.c_str(), each.values.data(),
                             each.values.size(), each.lengths.data(), each.lengths.size(),
                             each.is_boolean});
    }
    return variables;
}

Path assignment_of(const Model& model, const void* complete_state) {
    Path words;
    call_plugin(model.type().assignments->of_state, model.self(), complete_state, keep_words,
                &words);
    return words;
}

Path path_to(const Model& model, const Path& assignment) {
    Path path;
    call_plugin(model.type().assignments->path_to, model.self(), assignment.data(),
                assignment.size(), keep_words, &path);
    return path;
}

Completed complete(const Model& model, std::span<const NamedValues> values, Gain gain,
                   std::uint64_t work) {
    const std::vector<bt_variable> variables = variables_of(values);
    Completed result;
    const bt_text fault = text_into(result.fault);
    call_plugin(model.type().assignments->complete, model.self(), variables.data(),
                variables.size(), gain, work, keep_words, &result.assignment, &fault);
    return result;
}

}  // namespace bt::host
