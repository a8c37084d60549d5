// The part of the SDK that a host uses. A plugin written with BT_PLUGIN needs none of it.
#pragma once

#include <bt/abi.h>

#include <bt/detail/export/plugin.hpp>
#include <bt/detail/kernels/bytes_id.hpp>
#include <bt/detail/kernels/dive_entries.hpp>
#include <bt/detail/kernels/expand.hpp>
#include <bt/detail/kernels/follow.hpp>
#include <bt/instances.hpp>

namespace bt::hosting {

// The kernels, to build over a model that the host has written itself.
using detail::Dive;
using detail::dive_kernel;
using detail::expand;
using detail::follow;
using detail::Unflattened;

using detail::Arrival;
using detail::id_of_bytes;

// What BT_PLUGIN calls.
using detail::export_plugin;

// Whether a class is a model. If not, it gives one readable compile error.
template <class M>
inline constexpr bool is_model = detail::sound_model<M, M>();

template <class M>
inline constexpr bool chooses_a_model = detail::HasModels<M>;

// A model object as the ABI sees it. The object must outlive this.
template <class M>
class ObjectModel {
public:
    explicit ObjectModel(const M& model) : self_{model, model} {
        abi_.size = sizeof abi_;
        abi_.self = &self_;
        detail::describe_output(model, abi_);
    }
    ObjectModel(const ObjectModel&) = delete;
    ObjectModel& operator=(const ObjectModel&) = delete;

    static const bt_model_type& type() {
        static constexpr bt_model_type described = detail::Plain<M, M>::describe();
        return described;
    }
    const bt_model& abi() const { return abi_; }

private:
    detail::InstanceModel<M, M> self_;
    bt_model abi_{};
};

}  // namespace bt::hosting
