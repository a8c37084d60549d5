// Everything that a plugin needs. A model is a class with these members, const or static:
//
//   State, Choice                      any copyable type; any trivially copyable type
//   State root()
//   auto  choices(const State&)        any range of Choice
//   bool  promising(const State&, Choice)
//   void  apply(State&, Choice)
//   bool  complete(const State&)
//
// docs/sdk.md lists the optional members: an objective, bounds, keys, input and printing.
#pragma once

#include <bt/choices.hpp>
#include <bt/detail/export/plugin.hpp>
#include <bt/model.hpp>
#include <bt/parameters.hpp>
#include <bt/picture.hpp>
#include <bt/reader.hpp>
#include <bt/solution.hpp>
#include <bt/stop.hpp>

// Makes a class the problem that this shared library offers. Use it once, outside any namespace.
#define BT_PLUGIN(Problem, name, summary)                               \
    extern "C" const bt_plugin* bt_plugin_entry(const bt_host* host) {  \
        return bt::detail::export_plugin<Problem>(host, name, summary); \
    }
