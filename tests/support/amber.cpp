#include "tests/support/amber.hpp"

#include <charconv>
#include <sstream>

#include "tests/support/failure.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

class AmberParser {
 public:
  explicit AmberParser(const std::string& text) : lines_(text) {}

  AmberScript parse() {
    while (next_line()) {
      const std::string command = token();
      if (command.empty()) continue;
      parse_command(command);
      if (const std::string extra = token(); !extra.empty()) fail("unexpected " + extra);
    }
    if (script_.expectations.empty()) fail("the script has no EXPECT");
    return script_;
  }

 private:
  void parse_command(const std::string& command) {
    if (command == "EXPECT") return parse_expect();
    if (has_run_) fail("unsupported command after RUN: " + command);
    if (command == "SHADER") return parse_shader();
    if (command == "BUFFER") return parse_buffer();
    if (command == "PIPELINE") return parse_pipeline();
    if (command == "RUN") return parse_run();
    fail("unsupported command " + command);
  }

  void parse_shader() {
    if (!shader_name_.empty()) fail("a second SHADER is unsupported");
    expect("compute");
    shader_name_ = token();
    expect("SPIRV-ASM");
    while (next_line() && line_ != "END") script_.assembly += line_ + '\n';
    expect("END");
  }

  void parse_buffer() {
    Words& words = buffers_[token()];
    expect("DATA_TYPE");
    expect("uint32");
    const std::string form = token();
    if (form == "DATA") {
      words = numbers_until("END");
    } else if (form == "SIZE") {
      const std::uint32_t size = number(token());
      expect("FILL");
      words.assign(size, number(token()));
    } else {
      fail("unsupported buffer initializer " + form);
    }
  }

  void parse_pipeline() {
    if (!pipeline_name_.empty()) fail("a second PIPELINE is unsupported");
    expect("compute");
    pipeline_name_ = token();
    while (next_line()) {
      const std::string command = token();
      if (command == "END") return;
      if (command == "ATTACH") {
        expect(shader_name_);
      } else if (command == "BIND") {
        parse_bind();
      } else if (!command.empty()) {
        fail("unsupported command " + command);
      }
      expect("");
    }
  }

  void parse_bind() {
    expect("BUFFER");
    const std::string name = token();
    if (!buffers_.contains(name)) fail("no buffer is named " + name);
    for (const char* keyword : {"AS", "storage", "DESCRIPTOR_SET", "0", "BINDING"}) expect(keyword);
    bindings_[name] = number(token());
    script_.dispatch.buffers[bindings_[name]] = buffers_[name];
  }

  void parse_run() {
    expect(pipeline_name_);
    for (std::uint32_t& count : script_.dispatch.workgroups) count = number(token());
    has_run_ = true;
  }

  void parse_expect() {
    if (!has_run_) fail("EXPECT before RUN is unsupported");
    const std::string name = token();
    if (!bindings_.contains(name)) fail("no bound buffer is named " + name);
    expect("IDX");
    const std::uint32_t byte_offset = number(token());
    expect("EQ");
    const AmberExpectation expectation{line_number_, bindings_[name], byte_offset / 4,
                                       numbers_until("")};
    if (byte_offset % 4 != 0 || expectation.values.empty() ||
        expectation.first_word + expectation.values.size() > buffers_[name].size()) {
      fail("the values are not words of " + name);
    }
    script_.expectations.push_back(expectation);
  }

  bool next_line() {
    if (!std::getline(lines_, line_)) return false;
    ++line_number_;
    tokens_ = std::istringstream(line_.substr(0, line_.find('#')));
    return true;
  }

  /// Empty at the end of the line.
  std::string token() {
    std::string text;
    tokens_ >> text;
    return text;
  }

  void expect(const std::string& wanted) {
    const std::string found = token();
    if (found != wanted) fail(concat("expected '", wanted, "' but found '", found, "'"));
  }

  std::uint32_t number(const std::string& text) const {
    std::uint32_t value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc{} || stop != end) fail("expected a number but found '" + text + "'");
    return value;
  }

  Words numbers_until(const std::string& last) {
    Words words;
    for (std::string text = token(); text != last; text = token()) words.push_back(number(text));
    return words;
  }

  [[noreturn]] void fail(const std::string& message) const {
    throw Failure(concat("line ", line_number_, ": ", message));
  }

  std::istringstream lines_;
  std::string line_;
  std::size_t line_number_ = 0;
  std::istringstream tokens_;

  AmberScript script_;
  std::string shader_name_;
  std::string pipeline_name_;
  std::map<std::string, Words> buffers_;
  std::map<std::string, std::uint32_t> bindings_;
  bool has_run_ = false;
};

}  // namespace

AmberScript parse_amber(const std::string& text) { return AmberParser(text).parse(); }

}  // namespace smelt::test
