#pragma once

#include <bt/abi.h>

#include "host/model/model.hpp"

namespace bt::host {

// The SDK's kernels, built here over the plain members, for a model that brings none of its own
// (one written in C, say). Their `model` argument is the host's Model.
const bt_dive_kernel& plain_dive(const Model& model, const bt_dive_setup& setup);
void plain_expand(const void* model, bt_batch* batch, const bt_observer* observer, bt_tally* tally);

}  // namespace bt::host
