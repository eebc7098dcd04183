/* Prints the MSL of a kernel that does nothing. */
#include <spirv_cross_c.h>
#include <stdio.h>

#define OP(name, size) ((SpvId)(size) << SpvWordCountShift | SpvOp##name)

static const SpvId words[] = {
    SpvMagicNumber, 0x10000, 0, 5, 0,
    OP(Capability, 2), SpvCapabilityShader,
    OP(MemoryModel, 3), SpvAddressingModelLogical, SpvMemoryModelGLSL450,
    OP(EntryPoint, 4), SpvExecutionModelGLCompute, 1, 'k',
    OP(ExecutionMode, 6), 1, SpvExecutionModeLocalSize, 1, 1, 1,
    OP(TypeVoid, 2), 2,
    OP(TypeFunction, 3), 3, 2,
    OP(Function, 5), 2, 1, 0, 3,
    OP(Label, 2), 4,
    OP(Return, 1),
    OP(FunctionEnd, 1),
};

int main(void) {
  spvc_context context;
  spvc_parsed_ir parsed;
  spvc_compiler compiler;
  const char* msl;
  const int has_failed =
      spvc_context_create(&context) ||
      spvc_context_parse_spirv(context, words, sizeof words / sizeof *words, &parsed) ||
      spvc_context_create_compiler(context, SPVC_BACKEND_MSL, parsed, SPVC_CAPTURE_MODE_COPY,
                                   &compiler) ||
      spvc_compiler_compile(compiler, &msl);
  puts(has_failed ? spvc_context_get_last_error_string(context) : msl);
  spvc_context_destroy(context);
  return has_failed;
}
