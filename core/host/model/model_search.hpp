// A search that a model brings of its own, behind safe calls.
#pragma once

#include <bt/abi.h>

#include <bt/named_values.hpp>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "host/model/kernels.hpp"

namespace bt::host {

// Each member means what its namesake in bt_search_kernel does.
class ModelSearch {
public:
    ModelSearch(const Model& model, const bt_search_kernel& kernel, const bt_search_setup& setup);
    ModelSearch(const ModelSearch&) = delete;
    ModelSearch& operator=(const ModelSearch&) = delete;
    ~ModelSearch() { release(kernel_.destroy, search_); }

    DiveEvent run(bt_slice& slice, bt_tally& tally);
    Path solution();
    void guide(const Path& solution);
    std::size_t hint(std::span<const NamedValues> values);
    std::string share(bool all);
    void hear(std::string_view clauses);

private:
    const bt_search_kernel& kernel_;
    void* search_ = nullptr;
};

}  // namespace bt::host
