#include "tools/cli/manual.hpp"

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <smelt/smelt.hpp>
#include <sstream>

namespace smelt::cli {
namespace {

using Commands = std::vector<CommandHelp>;

std::string roff(const std::string& text) { return boost::replace_all_copy(text, "-", "\\-"); }

void write_man(const Commands& commands, std::ostream& out) {
  out << ".TH SMELT 1 \"\" \"smelt " << version()
      << "\"\n.SH NAME\nsmelt \\- translate SPIR\\-V shaders to Metal Shading Language\n.SH "
         "SYNOPSIS\n";
  for (const CommandHelp& command : commands)
    out << ".B smelt " << command.name << '\n' << command.operand << " [options]\n.br\n";
  const auto is_common = [&](const FlagHelp& flag) {
    return std::ranges::any_of(commands[0].flags,
                               [&](const FlagHelp& each) { return each.help == flag.help; });
  };
  for (const CommandHelp& command : commands) {
    out << ".SH " << (command.name.empty() ? "DESCRIPTION" : "\"smelt " + command.name + '"')
        << '\n'
        << roff(command.help) << '\n';
    for (const FlagHelp& flag : command.flags) {
      if (!command.name.empty() && is_common(flag)) continue;
      out << ".TP\n\\fB" << roff(boost::join(flag.names, ", ")) << "\\fR " << flag.words << '\n'
          << roff(flag.help) << '\n';
    }
  }
  out << ".SH EXIT STATUS\n0 done; 1 a shader was refused or a check failed; 2 wrong usage; 3 a "
         "fault in smelt.\n";
}

/// Sets $words to the flags of the command that `first` names.
void write_choices(const Commands& commands, const char* first, std::ostream& out) {
  out << "  local choices\n  case " << first << " in\n";
  for (auto command = commands.rbegin(); command != commands.rend(); ++command) {
    out << "    " << (command->name.empty() ? "*" : command->name) << ") choices='";
    for (const FlagHelp& flag : command->flags) out << boost::join(flag.names, " ") << ' ';
    for (const CommandHelp& other : commands)
      out << (command->name.empty() ? other.name + " " : "");
    out << "' ;;\n";
  }
  out << "  esac\n";
}

}  // namespace

std::string write_manual(const std::string& form, const Commands& commands) {
  std::ostringstream out;
  if (form == "man") {
    write_man(commands, out);
  } else if (form == "bash") {
    write_choices(commands, "${COMP_WORDS[1]}", out << "_smelt() {\n");
    out << "  [[ $2 == -* || $COMP_CWORD == 1 ]] && COMPREPLY=($(compgen -W \"$choices\" -- "
           "\"$2\"))\n"
           "}\ncomplete -o default -F _smelt smelt\n";
  } else {
    write_choices(commands, "$words[2]", out << "#compdef smelt\n");
    out << "  [[ $PREFIX == -* || $CURRENT == 2 ]] && compadd -- ${=choices}\n  _files\n";
  }
  return out.str();
}

}  // namespace smelt::cli
