// A pass must not touch a shader that has nothing for it. This one comes close for most of them, so
// that they do look at its code.
#include "msl/lower/quirks.hpp"
#include "msl/plan/survey.hpp"
#include "tests/passes/pass_test.hpp"

namespace smelt::test {
namespace {

struct NamedPass {
  const char* name;
  void (*run)(nir::Module& module, const Options& options);
};

List<nir::ValueId>& body_of(nir::Module& module) { return module.functions.back().body; }

void zero_memory(nir::Module& module) {
  nir::Builder builder(module);
  builder.body = &body_of(module);
  nir::zero_workgroup_memory(builder);
}

void simplify_entry(nir::Module& module) {
  Store<bool, nir::Node> is_later;
  nir::simplify_arms(module, body_of(module), is_later);
}

void survey_and_split(nir::Module& module) {
  const msl::Survey survey = msl::survey_code(module);
  msl::split_accesses(module, msl::Layouts(module, survey.wide_accesses), survey.wide_accesses);
}

void work_around(nir::Module& module, const Options& options) {
  const msl::Target target(options);
  msl::Requirements requirements(target);
  for (const msl::When when : {msl::When::early, msl::When::tidy, msl::When::late}) {
    msl::work_around_quirks(module, when, requirements);
  }
}

void discard(nir::Module& module, const Options& options) {
  const msl::Target target(options);
  msl::Requirements requirements(target);
  msl::lower_discards(module, requirements);
}

#define PASS(name, call)                                                              \
  NamedPass {                                                                         \
    #name, [](nir::Module& module, [[maybe_unused]] const Options& options) { call; } \
  }

const NamedPass every_pass[] = {
    PASS(make_safe, nir::make_safe(module, 10)),
    PASS(zero_workgroup_memory, zero_memory(module)),
    PASS(promote_constant_arrays, nir::promote_constant_arrays(module)),
    PASS(remove_dead_code, nir::remove_dead_code(module, body_of(module))),
    PASS(simplify_arms, simplify_entry(module)),
    PASS(shape_loops, nir::shape_loops(module, body_of(module))),
    PASS(flatten_deep_ifs, nir::flatten_deep_ifs(module, body_of(module))),
    PASS(relax_precision, nir::relax_precision(module)),
    PASS(polish, nir::polish(module)),
    PASS(apply_descriptor_counts, msl::apply_descriptor_counts(module, options, true)),
    PASS(lower_textures, msl::lower_textures(module, options)),
    PASS(lower_texel_buffers, msl::lower_texel_buffers(module, msl::Target(options))),
    PASS(lower_subgroups, msl::lower_subgroups(module, msl::Target(options))),
    PASS(lower_atomics, msl::lower_atomics(module)),
    PASS(lower_bit_reversal, msl::lower_bit_reversal(module, msl::Target(options))),
    PASS(work_around_quirks, work_around(module, options)),
    PASS(lower_discards, discard(module, options)),
    PASS(mark_aliased_accesses, msl::mark_aliased_accesses(module)),
    PASS(apply_float_controls, msl::apply_float_controls(module, msl::Target(options))),
    PASS(settle_fences, msl::settle_fences(module)),
    PASS(split_accesses, survey_and_split(module)),
    PASS(lower_barriers, msl::lower_barriers(module, msl::Target(options), msl::msl_3_2)),
};

#undef PASS

class WithNothingToDo : public PassTest, public testing::WithParamInterface<NamedPass> {};

TEST_P(WithNothingToDo, APassChangesNothing) {
  options_.msl_version = make_msl_version(2, 0);
  options_.texel_buffer_width = 512;
  options_.bindings = {{.binding = 0, .count = 2}};
  compute(R"(
    uint pair[2] = {5u, 7u};
    pair[1] = u / 4u;
    if (subgroupElect()) r = atomicAdd(b[1].n, pair[1]); else r = 2u;
    barrier();
    other.m = b[0].m;
    other.color = textureGather(t, vec2(0.5), 1) * f;)",
          R"(
    layout(binding = 0) buffer B { mat4 m; uint n; } b[2];
    layout(binding = 1) buffer Other { mat4 m; vec4 color; } other;
    layout(binding = 2) uniform sampler2D t;)");
  // What reading leaves unused would be work for one pass.
  run(nir::remove_dead_code, entry_body(), nir::TailBreaks::remove);
  const std::string code_before = code();
  const std::string globals_before = globals();
  run(GetParam().run, options_);
  EXPECT_NIR(code_before);
  EXPECT_EQ(globals(), globals_before);
}

INSTANTIATE_TEST_SUITE_P(Passes, WithNothingToDo, testing::ValuesIn(every_pass),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace
}  // namespace smelt::test
