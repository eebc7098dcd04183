// Runs single instructions, each written as one row of text:
//
//   OpSMod int:-7 int:3 = int:2                  a core instruction
//   Normalize float2:3,4 ~ float2:0.6,0.8        one of GLSL.std.450, compared with a tolerance
//   ModfStruct float:2.5 = float:0.5 float:2     several results are a struct
//   OpCompositeExtract float2x2:1,2,3,4 1 0 = float:3      matrices are by column; literals are
//   bare
//
// Types have Metal's names. `=` compares bits, except that any NaN matches `nan`.
#pragma once

#include <string>
#include <vector>

namespace smelt::test {

/// Checks each row twice: on constants, and on values loaded from variables.
void expect_instructions(const std::vector<std::string>& rows);

}  // namespace smelt::test
