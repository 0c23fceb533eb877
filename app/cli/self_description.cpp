#include "app/cli/self_description.hpp"

#include <CLI/CLI.hpp>
#include <format>

namespace tenon::cli {
namespace {

using CLI::detail::find_and_replace;
using CLI::detail::join;

std::vector<const CLI::App*> commandsOf(const CLI::App& program) {
  return program.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
}

std::vector<const CLI::Option*> optionsOf(const CLI::App& command) {
  return command.get_options([](const CLI::Option* option) { return option->nonpositional(); });
}

std::vector<const CLI::Option*> operandsOf(const CLI::App& command) {
  return command.get_options([](const CLI::Option* option) { return !option->nonpositional(); });
}

std::vector<std::string> namesOf(const CLI::Option& option) {
  std::vector<std::string> names;
  for (const std::string& name : option.get_snames()) names.push_back('-' + name);
  for (const std::string& name : option.get_lnames()) names.push_back("--" + name);
  return names;
}

/// Such as `FILE` or `csv|jsonl`, and empty for a flag.
std::string valueOf(const CLI::Option& option) {
  return option.get_items_expected_max() == 0 ? "" : option.get_type_name();
}

bool isChoice(const std::string& value) { return value.contains('|'); }
bool isPath(const std::string& value) { return value == "FILE" || value == "DIR" || value == "PATH"; }

/// One line, which cannot be taken for a request.
std::string roff(const std::string& text) {
  return "\\&" + find_and_replace(find_and_replace(text, "\\", "\\e"), "-", "\\-") + '\n';
}

std::string manDetails(const CLI::App& command) {
  std::string page = roff(command.get_description());
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr()) continue;
    const std::string term = option->nonpositional() ? join(namesOf(*option), ", ") : option->get_name();
    page += ".TP\n.B " + roff(term + ' ' + valueOf(*option)) + roff(option->get_description());
  }
  return page;
}

std::string manPage(const CLI::App& program) {
  std::string synopsis;
  std::string commands;
  for (const CLI::App* command : commandsOf(program)) {
    std::string usage = command->get_name() + " [OPTIONS]";
    for (const CLI::Option* operand : operandsOf(*command)) usage += ' ' + operand->get_name();
    synopsis += ".B tenon\n" + roff(usage) + ".br\n";
    commands += ".SS " + roff(command->get_name()) + manDetails(*command);
    if (command->get_footer() != program.get_footer()) commands += ".PP\n" + roff(command->get_footer());
  }
  return ".TH TENON 1 \"\" \"" + program.version() + "\"\n" +
         ".SH NAME\ntenon, tenon-editor \\- join and reshape data files\n" + ".SH SYNOPSIS\n" + synopsis +
         ".B tenon\\-editor\n[FILE | DATA_FILE...]\n" + ".SH DESCRIPTION\n" + manDetails(program) +
         ".PP\n.B tenon\\-editor\nopens a pipeline in a window, or starts one from data files.\n" +
         ".SH COMMANDS\n" + commands + ".SH \"EXIT STATUS\"\n" + roff(program.get_footer()) +
         ".SH \"SEE ALSO\"\nThe manual starts at\n.IR /usr/share/doc/tenon/README.md .\n";
}

// Where there are no words, Bash completes the names of files.
std::string bashCompletion(const CLI::App& program) {
  std::string names;
  std::string cases;
  for (const CLI::App* command : commandsOf(program)) {
    const std::string& name = command->get_name();
    names += name + ' ';
    std::string options;
    for (const CLI::Option* option : optionsOf(*command))
      for (const std::string& spelling : namesOf(*option)) {
        options += spelling + ' ';
        if (const std::string value = valueOf(*option); isChoice(value))
          cases += std::format("    '{} {} '*) words='{}' ;;\n", name, spelling,
                               find_and_replace(value, "|", " "));
      }
    cases += std::format("    '{} '*' -'*) words='{}' ;;\n", name, options);
  }
  return "_tenon() {\n  local words=\n  case \"${COMP_WORDS[1]} $3 $2\" in\n" + cases +
         "  esac\n  ((COMP_CWORD > 1)) || words='" + names + "--help --version'\n" +
         "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\ncomplete -o default -F _tenon "
         "tenon\n";
}

std::string shellQuoted(const std::string& text) {
  return '\'' + find_and_replace(text, "'", "'\\''") + '\'';
}

std::string zshOption(const std::string& spelling, const CLI::Option& option) {
  const std::string value = valueOf(option);
  std::string spec = '*' + spelling + '[' + find_and_replace(option.get_description(), "]", "\\]") + ']';
  if (isChoice(value))
    spec += ":choice:(" + find_and_replace(value, "|", " ") + ')';
  else if (!value.empty())
    spec += ':' + value + (isPath(value) ? ":_files" : ": ");
  return shellQuoted(spec);
}

std::string zshCompletion(const CLI::App& program) {
  std::string summaries;
  std::string cases;
  for (const CLI::App* command : commandsOf(program)) {
    summaries += "  " + shellQuoted(command->get_name() + ':' + command->get_description()) + '\n';
    cases += "  " + command->get_name() + ") _arguments";
    for (const CLI::Option* option : optionsOf(*command))
      for (const std::string& spelling : namesOf(*option))
        cases += " \\\n    " + zshOption(spelling, *option);
    cases += operandsOf(*command).empty() ? " ;;\n" : " '*:file:_files' ;;\n";
  }
  return "#compdef tenon\nlocal -a subcommands=(\n" + summaries +
         ")\nif ((CURRENT == 2)); then\n  _describe command subcommands\n  return\nfi\n" +
         "shift words\n((CURRENT--))\ncase $words[1] in\n" + cases + "esac\n";
}

}  // namespace

std::string describeProgram(const CLI::App& program, const std::string& form) {
  if (form == "man") return manPage(program);
  return form == "bash" ? bashCompletion(program) : zshCompletion(program);
}

}  // namespace tenon::cli
