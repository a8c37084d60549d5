#pragma once

#include <bt/abi.h>

#include <optional>
#include <string>
#include <utility>

#include "host/input/source.hpp"
#include "host/loading/arguments.hpp"
#include "host/loading/plugin.hpp"

namespace bt::host {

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
    Instances(const Plugin& plugin, const Arguments& arguments, ReadBytes read,
              const std::string& encoding = "");
    Instances(const Instances&) = delete;
    Instances& operator=(const Instances&) = delete;
    ~Instances();

    std::optional<Instance> next();

private:
    const Plugin& plugin_;
    const Arguments& arguments_;
    Source source_;
    void* reader_ = nullptr;
    bool opened_ = false;
};

}  // namespace bt::host
