// Prints a function's body. Every loop is spelled here.
#pragma once

#include "msl/code/schedule.hpp"
#include "msl/context.hpp"

namespace smelt::msl {

/// What is between the function's braces. `epilogue` is whole lines, printed before each return.
void print_body(Context& cx, const nir::Function& function, const Schedule& schedule,
                std::string_view epilogue);

/// Takes back the names that `print_body` gave, so that it can print another overload.
void forget_variables(Context& cx, const Schedule& schedule);

}  // namespace smelt::msl
