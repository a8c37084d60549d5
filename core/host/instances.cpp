#include "host/instances.hpp"

#include "host/boundary.hpp"

namespace bt::host {
namespace {

std::ptrdiff_t read_for_plugin(void* context, void* buffer, std::size_t capacity) {
    const std::size_t size = called_back([&] {
        return (*static_cast<ReadBytes*>(context))({static_cast<char*>(buffer), capacity});
    });
    return crossing.failed ? -1 : static_cast<std::ptrdiff_t>(size);
}

}  // namespace

Instance::~Instance() {
    if (owned_) release(plugin_->abi().destroy_instance, self_);
}

Instances::Instances(const Plugin& plugin, const Arguments& arguments, ReadBytes read)
    : plugin_(plugin),
      arguments_(arguments),
      read_(std::move(read)),
      source_{sizeof source_, &read_, read_for_plugin} {}

Instances::~Instances() {
    if (opened_) release(plugin_.abi().close, reader_);
}

std::optional<Instance> Instances::next() {
    const bt_plugin& abi = plugin_.abi();
    if (!opened_) {
        if (abi.open != nullptr) {
            reader_ = cross(abi.open, arguments_.abi(), plugin_.takes_input() ? &source_ : nullptr);
        }
        opened_ = true;
        if (abi.next == nullptr) return Instance(plugin_, reader_, false);
    }
    void* self = nullptr;
    if (abi.next == nullptr || !cross(abi.next, reader_, &self)) return std::nullopt;
    return Instance(plugin_, self, true);
}

}  // namespace bt::host
