#include "host/model/choice_id.hpp"

#include <bt/hosting.hpp>

namespace bt::host {

std::uint64_t masked_id(const void* choice, std::size_t size, const ByteMask& mask) {
    return hosting::id_of_bytes(choice, size, mask.data());
}

IdKind lasting_id_kind(const Model& model) {
    const bt_model_type& type = model.type();
    if (type.choice_id != nullptr) return IdKind::own;
    if (type.print_choice != nullptr) return IdKind::words;
    return type.choices_are_plain ? IdKind::bytes : IdKind::position;
}

std::uint64_t choice_id(const Model& model, IdKind kind, const void* state, const void* choice,
                        std::uint64_t position) {
    switch (kind) {
        case IdKind::own: return call_plugin(model.type().choice_id, model.self(), state, choice);
        case IdKind::words: return id_of_words(model.print_choice(state, choice));
        case IdKind::bytes: return hosting::id_of_bytes(choice, model.type().choice_size);
        default: return position;
    }
}

std::vector<std::uint64_t> ids_along(const Model& model, IdKind kind, const Path& path) {
    std::vector<std::uint64_t> ids;
    for_each_choice_on(model, path,
                       [&](const void* state, const void* choice, std::uint64_t position) {
                           ids.push_back(choice_id(model, kind, state, choice, position));
                       });
    return ids;
}

std::uint64_t id_of_words(std::string_view words) {
    return hosting::id_of_bytes(words.data(), words.size());
}

}  // namespace bt::host
