// Problems stated as variables and constraints. Link bt::constraints. docs/constraints.md shows it.
#pragma once

#include <bt/constraints/custom.hpp>
#include <bt/constraints/expressions.hpp>
#include <bt/constraints/globals.hpp>
#include <bt/constraints/model.hpp>
#include <bt/constraints/plugin.hpp>
#include <bt/constraints/routes.hpp>
#include <bt/constraints/scheduling.hpp>
