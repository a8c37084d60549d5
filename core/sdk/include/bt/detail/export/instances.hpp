// The part of a bt_plugin that takes its parameters and reads its instances.
#pragma once

#include <bt/abi.h>

#include <bt/detail/export/diagnosis.hpp>
#include <bt/detail/guard.hpp>
#include <bt/parameters.hpp>
#include <bt/reader.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace bt::detail {

template <class P>
constexpr std::span<const Parameter> parameters_of() {
    if constexpr (HasParameters<P>) return P::declared_parameters;
    return {};
}

template <class P>
struct [[gnu::visibility("hidden")]] Instances {
    Parameters parameters;
    Reader reader;
    const bt_argument* const* arguments;

    // Null at the end. A problem that takes no input has one instance.
    P* next() {
        P* instance = nullptr;
        if constexpr (HasInput<P>) {
            std::optional<P> read = P::read_instance(reader, parameters);
            if (read) instance = new P(std::move(*read));
        } else if (reader.instances_ != 0) {
            return nullptr;
        } else if constexpr (HasParameters<P> || !std::default_initializable<P>) {
            instance = new P(parameters);
        } else {
            instance = new P();
        }
        ++reader.instances_;
        return instance;
    }
};

template <class T>
std::vector<const T*> addresses(std::span<const T> items, const T* last = nullptr) {
    std::vector<const T*> result;
    for (const T& item : items) result.push_back(&item);
    if (last != nullptr) result.push_back(last);
    return result;
}

template <class P>
[[gnu::visibility("hidden")]] bool next_instance(void* reader, void** instance) {
    *instance = guarded([&] { return static_cast<Instances<P>*>(reader)->next(); });
    return *instance != nullptr;
}

// `added` is a parameter that a library puts after the problem's own.
template <class P>
[[gnu::visibility("hidden")]] bt_plugin describe_instances(const char* name, const char* summary,
                                                           const Parameter* added = nullptr) {
    static const auto parameters = addresses<Parameter>(parameters_of<P>(), added);
    bt_plugin plugin{};
    plugin.abi_version = BT_ABI_VERSION;
    plugin.size = sizeof plugin;
    plugin.name = name;
    plugin.summary = summary;
    if constexpr (HasInput<P>) plugin.input_format = P::input_format;
    plugin.parameters = parameters.data();
    plugin.parameter_count = parameters.size();
    plugin.open = [](const bt_argument* const* arguments, const bt_source* source) -> void* {
        return guarded([&] {
            return new Instances<P>{Parameters(parameters_of<P>(), arguments), Reader(source),
                                    arguments};
        });
    };
    plugin.next = next_instance<P>;
    plugin.close = [](void* reader) { delete static_cast<Instances<P>*>(reader); };
    plugin.destroy_instance = [](void* instance) { delete static_cast<P*>(instance); };
    return plugin;
}

template <class P>
[[gnu::visibility("hidden")]] const bt_argument& added_argument(void* reader) {
    return *static_cast<Instances<P>*>(reader)->arguments[parameters_of<P>().size()];
}

}  // namespace bt::detail
