#include "host/input/instances.hpp"

#include "host/boundary.hpp"

namespace bt::host {

Instance::~Instance() {
    if (owned_) release(plugin_->abi().destroy_instance, self_);
}

Instances::Instances(const Plugin& plugin, const Arguments& arguments, ReadBytes read,
                     const std::string& encoding)
    : plugin_(plugin), arguments_(arguments), source_(std::move(read), encoding) {}

Instances::~Instances() {
    if (opened_) release(plugin_.abi().close, reader_);
}

std::optional<Instance> Instances::next() {
    const bt_plugin& abi = plugin_.abi();
    if (!opened_) {
        const bt_source* source = plugin_.takes_input() ? &source_.abi() : nullptr;
        if (abi.open != nullptr) {
            construct_in_plugin([&] { reader_ = abi.open(arguments_.abi(), source); },
                                [&] { release(abi.close, reader_); });
        }
        opened_ = true;
        if (abi.next == nullptr) return Instance(plugin_, reader_, false);
    }
    if (abi.next == nullptr) return std::nullopt;
    void* self = nullptr;
    bool found = false;
    // A reader that asks whether to stop is no sign that the members will.
    const bool members_ask = plugin_call.asks_to_stop;
    construct_in_plugin([&] { found = abi.next(reader_, &self); },
                        [&] {
                            if (found) release(abi.destroy_instance, self);
                        });
    plugin_call.asks_to_stop = members_ask;
    if (!found) return std::nullopt;
    return Instance(plugin_, self, true);
}

}  // namespace bt::host
