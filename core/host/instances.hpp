#pragma once

#include <bt/abi.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "host/arguments.hpp"
#include "host/plugin.hpp"

namespace bt::host {

// Fills the start of a buffer and returns how much of it; 0 at the end. It may throw.
using ReadBytes = std::function<std::size_t(std::span<char>)>;

class Instance {
public:
    Instance(const Plugin& plugin, void* self, bool owned)
        : plugin_(&plugin), self_(self), owned_(owned) {}
    Instance(Instance&& other) noexcept
        : plugin_(other.plugin_), self_(other.self_), owned_(std::exchange(other.owned_, false)) {}
    Instance& operator=(Instance&&) = delete;
    ~Instance();

    const Plugin& plugin() const { return *plugin_; }
    void* self() const { return self_; }

private:
    const Plugin* plugin_;
    void* self_;
    bool owned_;
};

// The instances in an input, read one at a time. It must outlive them, as must its arguments.
class Instances {
public:
    Instances(const Plugin& plugin, const Arguments& arguments, ReadBytes read);
    Instances(const Instances&) = delete;
    Instances& operator=(const Instances&) = delete;
    ~Instances();

    std::optional<Instance> next();

private:
    const Plugin& plugin_;
    const Arguments& arguments_;
    ReadBytes read_;
    bt_source source_;
    void* reader_ = nullptr;
    bool opened_ = false;
};

}  // namespace bt::host
